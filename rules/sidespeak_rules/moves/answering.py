"""Settling a card by accepting or refusing it, and taking a settlement back."""

from sidespeak_rules.character import Character
from sidespeak_rules.contest import Assessment, Casting, Contest
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import cards, people, stakes, waiting
from sidespeak_rules.mechanics.stakes.aspect import ManeuverStakes
from sidespeak_rules.mechanics.stakes.base import Answer
from sidespeak_rules.moves import bargaining, consequences
from sidespeak_rules.offer import Concession, Guess, Offer
from sidespeak_rules.panel import Step
from sidespeak_rules.request import Request
from sidespeak_rules.text import count, series


def accept(
    game: Game,
    *,
    card: str | None = None,
    rolls: int | None = None,
    taken_out: bool = False,
    companion: bool = False,
    aspect: str | None = None,
    as_: str | None = None,
) -> None:
    if card is None and rolls is not None:
        found: Contest | Offer = _own_spell(game, as_)
    elif (taken_out or companion) and (hit := consequences.oldest_hit(game, card, as_)[1]):
        found = hit
    elif taken_out or companion:
        raise Refused("The options taken-out and companion answer a hit, and none waits on you. Leave them out.")
    else:
        found = _answerable(game, card, as_, "accept")
    if aspect is not None and not isinstance(
        found.terms if isinstance(found, Offer) else found.stake, Assessment | Guess
    ):
        raise Refused(f"Card {found.number} brings no aspect to light. Leave aspect out, or did you mean /invoke?")
    if isinstance(found, Offer):
        bargaining.accept(game, found, aspect)
        return
    contest = cards.require_open(found)
    now = stakes.of(game, contest)
    if rolls is not None:
        stretch(game, contest, rolls, announce=not now.may_settle() or not people.plays(game, now.settler))
        if now.settler is not now.actor and not people.plays(game, now.settler):
            return
    if now.waits and not now.may_settle():
        whose = "the GM" if now.waits_on == game.campaign.gm else f"{now.settler}'s player, or the GM"
        raise Refused(f"Card {contest.number} is for {whose} to settle. Until then you can /invoke on your own roll.")
    if not now.waits:
        _require_party(game, contest)
    game.names_a_secret |= aspect is not None
    cards.settle(game, contest, Answer((), taken_out, companion, aspect))


def _require_party(game: Game, contest: Contest) -> None:
    if not any(people.controls(game, game.character(side.character or 0)) for side in contest.sides):
        raise Refused(f"Card {contest.number} is for {series(side.name for side in contest.sides)}, or the GM.")


def _answerable(game: Game, card: str | None, as_: str | None, verb: str) -> Contest | Offer:
    """Return the oldest card that waits on the user; failing that, their latest miss, or for the GM anyone's."""
    who = waiting.acting(game, as_) if as_ else None
    if card is not None:
        return waiting.numbered(game, card)
    refusing = verb == "refuse"
    everyone = [wait for wait in waiting.waits(game) if not isinstance(wait.card, Request) and game.sees(wait.card)]
    everyone = [wait for wait in everyone if who in (None, wait.character)]
    mine = {wait.card.id for wait in waiting.on_me(game)}
    found = [wait.card for wait in everyone if who or wait.card.id in mine]
    found.sort(key=lambda each: each.venue != game.private_thread)
    # An offer to concede is answered before the hit that it is meant to head off.
    found.sort(key=lambda each: not (isinstance(each, Offer) and isinstance(each.terms, Concession)))
    if refusing:
        found.sort(key=lambda each: not _refusable(game, each))
    if not found:
        idle = [] if refusing else _idle(game, who)
        # Spending someone's fate point, or answering their offer, takes naming them.
        others = [wait.card for wait in everyone if game.is_gm and not refusing and isinstance(wait.card, Contest)]
        newer = idle and not any(each.id > idle[0].id for each in others)
        found += idle if newer else others
    if not found:
        pending = next((wait for wait in everyone if wait.character), None)
        other = f" Card {pending.card.number} waits on {pending.character}." if pending else ""
        raise Refused(
            f"Nothing waits on {who.name if who else 'you'} to {verb}.{other} /status shows where things stand."
        )
    assert not isinstance(found[0], Request)
    return waiting.take_up(game, found[0])


def _refusable(game: Game, card: object) -> bool:
    return not isinstance(card, Contest) or isinstance(stakes.of(game, card), ManeuverStakes)


def _idle(game: Game, who: Character | None) -> list[Contest]:
    """List the user's misses and plain rolls, latest first."""

    def theirs(key: int | None) -> bool:
        character = game.docs.peek(key or 0)
        return isinstance(character, Character) and (character is who if who else people.plays(game, character))

    contests = [one for one in reversed(game.docs.every(Contest)) if not one.verdict and game.sees(one)]
    return [
        one for one in contests if any(theirs(side.character) for side in one.sides) and not stakes.of(game, one).waits
    ]


def _own_spell(game: Game, as_: str | None) -> Contest:
    who = waiting.acting(game, as_) if as_ else None
    for wait in waiting.waits(game):
        if isinstance(contest := wait.card, Contest) and isinstance(contest.stake, Casting):
            now = stakes.of(game, contest)
            if who in (None, now.actor, now.settler) and people.controls(game, now.actor):
                waiting.take_up(game, contest)
                return contest
    raise Refused("The option rolls is the caster's choice, and you have no spell open. Leave it out to accept a card.")


def stretch(game: Game, contest: Contest, rolls: int, *, announce: bool = True) -> None:
    spell = contest.stake
    if not isinstance(spell, Casting) or spell.place:
        raise Refused("Only a spell on a person trades size for duration. Leave rolls out.")
    caster = stakes.of(game, contest).actor
    if not people.controls(game, caster):
        raise Refused(f"The duration is {caster}'s choice. Leave rolls out to accept the spell as it is.")
    if not 1 <= rolls <= contest.shifts:
        raise Refused(
            f"A result of {contest.shifts} lasts {count(max(contest.shifts, 0), 'roll')} at most, not {rolls}."
        )
    spell.rolls = rolls
    if announce:
        cards.changed(game, contest, f"{game.name(caster)} makes it last {count(rolls, 'roll')}")


def refuse(game: Game, *, card: str | None = None, as_: str | None = None) -> None:
    found = _answerable(game, card, as_, "refuse")
    if isinstance(found, Offer):
        bargaining.refuse(game, found)
        return
    now = stakes.of(game, cards.require_open(found))
    if not (isinstance(now, ManeuverStakes) and now.waits and now.avoidable):
        raise Refused(f"Card {found.number} can't be bought off. Answer it with /invoke, /accept or /concede.")
    people.require_control(game, now.settler)
    now.stake.avoided = True
    cards.settle(game, found, Answer())


def take_back(game: Game, *, card: str | None = None, as_: str | None = None) -> None:
    who = waiting.acting(game, as_) if as_ else None
    contest = _just_settled(game, who) if card is None else waiting.numbered(game, card)
    if not isinstance(contest, Contest) or not contest.verdict:
        raise Refused(f"Card {contest.number} is still open, so there is nothing to take back.")
    if contest.verdict.final:
        raise Refused(f"Play has moved on from card {contest.number}, so it stands.")
    _require_party(game, contest)
    cards.take_back(game, contest, contest.verdict)


def _just_settled(game: Game, who: Character | None) -> Contest:
    """Return the latest settlement that is the user's to reopen. If they made an earlier one themself, ask."""
    settled = [
        (one.verdict, one)
        for one in game.docs.every(Contest)
        if one.verdict and cards.can_be_taken_back(one) and game.sees(one)
        if any(party is who if who else people.controls(game, party) for party in map(game.character, one.parties))
    ]
    if not settled:
        raise Refused("There is nothing to take back. A settlement stands once either character acts or is hit.")
    settled.sort(key=lambda each: (each[0].entry, not each[0].automatic), reverse=True)
    latest = settled[0][1]
    own = next((one for verdict, one in settled if verdict.by == game.user), latest)
    if own is not latest:
        raise Refused(
            f"Which one? You settled card {own.number}, and card {latest.number} has been settled since.",
            *(Step(f"Take back card {one.number}", "take-back", one.id) for one in (own, latest)),
            details=[f"Card {one.number}: {verdict.outcome}" for verdict, one in settled if one in (own, latest)],
        )
    waiting.take_up(game, latest)
    return latest
