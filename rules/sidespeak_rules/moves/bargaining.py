"""Compels and concessions, and the answers to every kind of offer."""

from sidespeak_rules import limits
from sidespeak_rules.character import Character
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import aspects, cards, fate, offers, people, stakes, waiting
from sidespeak_rules.mechanics.stakes.attack import is_open_hit
from sidespeak_rules.offer import HIGHEST_STAKE, Compel, Concession, Guess, Offer, Recovery
from sidespeak_rules.text import clean, count, quote
from sidespeak_rules.views import offer as offer_view


def compel(game: Game, character: str, aspect: str, complication: str | None = None) -> None:
    target = people.find(game, character)
    if not game.is_gm and not people.own(game):
        raise Refused("Only the GM and the players can propose a compel. Join with /character create.")
    found = aspects.find(game, aspect, aspects.known(game, [target, game.scene]))
    words = clean(complication, "complication", limits.SENTENCE) if complication else ""
    for earlier in game.docs.every(Offer):
        here = (earlier.character, earlier.venue) == (target.id, game.venue)
        if here and isinstance(terms := earlier.terms, Compel) and terms.key == found.key:
            if not game.is_gm or terms.stage == "offered":
                raise Refused(
                    f"That compel is already on card {earlier.number}. It is answered with /accept or /refuse."
                )
            terms.complication = words or terms.complication
            waiting.take_up(game, earlier)
            accept(game, earlier)
            return
    terms = Compel(
        aspect=found.name_for(game.room),
        key=found.key,
        complication=words,
        stage="offered" if game.is_gm else "proposed",
    )
    opening = "The GM compels" if game.is_gm else "A compel is proposed on"
    news = f"{opening} {game.name(target)} with {terms.aspect}" + (f": {words}" if words else "")
    offers.put(game, Offer(id=game.new_id(), character=target.id, terms=terms), news)


def concede(game: Game, terms: str, *, to: str | None = None, as_: str | None = None) -> None:
    opponent = people.find(game, to) if to is not None else None
    struck = [wait.character for wait in waiting.on_me(game) if wait.character and wait.character.role == "companion"]
    loser = people.ready(struck[0] if struck and as_ is None else waiting.acting(game, as_, other_than=opponent))
    if hit := next((card for card in cards.of(game, loser) if is_open_hit(card, loser)), None):
        opponent = opponent or stakes.of(game, hit).actor
        if hit.venue and game.venue is None:
            game.concern(hit)
    if opponent is loser or (not opponent and loser.player is None):
        raise Refused(f"Say whom {loser.name} concedes to, with the option to.")
    for earlier in game.docs.every(Offer):
        if earlier.character == loser.id and isinstance(earlier.terms, Concession):
            raise Refused(f"{loser.name}'s offer on card {earlier.number} has yet to be answered.")
    offered = Concession(terms=clean(terms, "offer", limits.SENTENCE), opponent=opponent.id if opponent else None)
    offers.put(
        game,
        Offer(id=game.new_id(), character=loser.id, terms=offered),
        f"{game.name(loser)} offers to concede: {offered.terms}",
    )


def _require_say(game: Game, offer: Offer) -> Character:
    if decider := offers.decider(game, offer):
        people.require_control(game, decider)
    else:
        game.require_gm(f"answer card {offer.number} now")
    return game.character(offer.character)


def accept(game: Game, offer: Offer, aspect: str | None = None) -> None:
    character = _require_say(game, offer)
    who = game.name(character)
    match offer.terms:
        case Compel(stage="offered") as terms:
            fate.refund(game, character, terms.paid)  # the final stake replaces the earlier ones
            fate.give(game, character, terms.stake)
            gain = f" and gains {count(terms.stake, 'fate point')}" * (character.role != "minions")
            offers.end(game, offer, f"{who} accepts the compel on {terms.aspect}{gain}", big=terms.stake > 1)
        case Compel() as terms:
            terms.stake += terms.stage == "refused"
            terms.stage, terms.tagged = "offered", None
            game.tell(f"The GM compels {who} with {terms.aspect}, for {count(terms.stake, 'fate point')}", offer)
            cards.call(game, offer, offers.waits_on(game, offer), f"The stake is {terms.stake}: accept or refuse.")
        case Concession(refused=False, terms=words):
            character.wounds.taken_out = True
            offers.end(game, offer, f"{who} concedes, and is out on their own terms: {words}", big=True)
            cards.refresh(game, character)
        case Concession(opponent=opponent):
            refuser = fate.purse(game, game.character(opponent)) if opponent else None
            fate.give(game, character, 1)
            if refuser and refuser.fate_points:
                fate.give(game, refuser, -1)
            loss = f", and {game.name(refuser)} loses one" if refuser and refuser.role != "minions" else ""
            offers.end(game, offer, f"The offer was reasonable: {who} gains a fate point{loss}")
        case Guess() as guess:
            _confirm(game, offer, guess, aspect)
        case Recovery(consequence=consequence):
            wording = offers.wording(game, offer, consequence)
            if consequence in character.wounds.consequences:
                character.clear(consequence)
            offers.end(game, offer, f"{who} recovers from {wording}")
            cards.refresh(game, character)


def _confirm(game: Game, offer: Offer, guess: Guess, aspect: str | None) -> None:
    bearer = game.bearer(guess.bearer)
    hidden = aspects.unknown_to(game.room, bearer)
    if aspect is None:
        raise Refused("Pick the aspect that the guess comes close to.", showing=offer_view.matches(game, offer, guess))
    found = next((one for one in hidden if one.key == aspect), None) or aspects.find(game, aspect, hidden)
    aspects.uncover(game, found)
    who = game.name(game.character(offer.character))
    what, where = aspects.as_uncovered(found, game.room), aspects.place_name(bearer, game.room)
    offers.end(game, offer, f"{who} guesses right: {where} has {what}, to tag for a fate point")


def refuse(game: Game, offer: Offer) -> None:
    character = _require_say(game, offer)
    who = game.name(character)
    match offer.terms:
        case Compel(stage="offered") as terms:
            fate.refund(game, character, terms.paid)
            fate.spend(game, character, terms.stake, "refusing this compel")
            terms.stage, terms.paid = "refused", terms.stake
            price = count(terms.stake, "fate point") + fate.balance(game, character)
            news = f"{who} pays {price} to refuse {terms.aspect}"
            if terms.stake == HIGHEST_STAKE:
                offers.end(game, offer, news)
            else:
                offer.called = None
                game.tell(news, offer)
        case Compel(stage="proposed") as terms:
            _refund(game, character, terms)
            offers.end(game, offer, f"The GM does not compel {who}" + "; the tag is given back" * bool(terms.tagged))
        case Compel(paid=paid, aspect=aspect):
            offers.end(game, offer, f"{who}'s refusal of {aspect} stands, at {count(paid, 'fate point')}")
        case Concession(refused=False) as terms:
            terms.refused = True
            game.tell(f"{who}'s concession is refused. The GM says whether it was reasonable", offer)
            cards.call(game, offer, game.campaign.gm, "Was the refused concession reasonable?")
        case Concession():
            offers.end(game, offer, f"{who}'s concession is refused, and the fight goes on")
        case Guess(aspect=aspect):
            offers.end(game, offer, f"{who}'s guess of {quote(aspect)} is wide of the mark")
        case Recovery(consequence=consequence):
            offers.end(game, offer, f"{who} has yet to recover from {offers.wording(game, offer, consequence)}")


def _refund(game: Game, bearer: Character, terms: Compel) -> None:
    if not (tagged := terms.tagged):
        return
    if tagged.placed and tagged.placed.fragile:
        aspects.place(game, bearer, tagged.placed)
    if not tagged.tag:
        fate.refund(game, game.character(tagged.by), 1)
    elif game.docs.peek(tagged.tag.maker):
        bearer.aspects.tags.append(tagged.tag)
