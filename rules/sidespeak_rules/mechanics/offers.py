"""Who answers an offer, and how one ends."""

from sidespeak_rules import limits
from sidespeak_rules.character import UNTOLD, Character, Consequence
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import people
from sidespeak_rules.offer import Compel, Concession, Offer
from sidespeak_rules.text import quote, room_for


def decider(game: Game, offer: Offer) -> Character | None:
    """Return the character whose answer it is, or None if it is the GM's."""
    match offer.terms:
        case Compel(stage="offered"):
            return game.character(offer.character)
        case Concession(refused=False, opponent=int(opponent)):
            return game.character(opponent)
    return None


def waits(offer: Offer) -> bool:
    """A refused compel is over unless the GM chooses to raise it."""
    return not (isinstance(offer.terms, Compel) and offer.terms.stage == "refused")


def waits_on(game: Game, offer: Offer) -> int:
    character = decider(game, offer)
    return people.answerer(game, character) if character else game.campaign.gm


def wording(game: Game, offer: Offer, consequence: Consequence) -> str:
    shown = game.character(offer.character).shows(consequence.name, offer.room)
    return quote(consequence.name if shown else UNTOLD)


def put(game: Game, offer: Offer, news: str) -> None:
    room_for(len(game.docs.ids(Offer)), "offers waiting", limits.WAITING_OFFERS)
    game.docs.add(offer)
    game.post(offer, map(game.character, offer.parties))
    offer.called = waits_on(game, offer)
    game.tell(news, offer)


def end(game: Game, offer: Offer, outcome: str, *, big: bool = False) -> None:
    offer.outcome = outcome
    game.tell(outcome, offer, big=big, befell=[offer.character])
    game.docs.drop(offer)


def lapse(game: Game, offer: Offer) -> None:
    offer.outcome = "This offer has lapsed" if waits(offer) else "The refusal stands"
    game.docs.drop(offer)


def let_refusals_stand(game: Game, character: Character | None = None) -> None:
    """The GM's chance to raise a refused compel passes once play has moved on."""
    for offer in game.docs.every(Offer):
        if not waits(offer) and (character is None or offer.character == character.id):
            lapse(game, offer)
