"""Settling a card: accepting it, refusing it, taking consequences, and taking a settlement back."""

from collections.abc import Sequence

from sidespeak_rules import limits
from sidespeak_rules.character import Character, Consequence
from sidespeak_rules.contest import Assessment, Attack, Casting, Contest
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import cards, people, stakes, waiting
from sidespeak_rules.mechanics.stakes.aspect import ManeuverStakes
from sidespeak_rules.mechanics.stakes.attack import AttackStakes, is_open_hit, suffer
from sidespeak_rules.mechanics.stakes.base import Answer
from sidespeak_rules.moves import bargaining
from sidespeak_rules.offer import Concession, Guess, Offer
from sidespeak_rules.panel import Panel
from sidespeak_rules.request import Request
from sidespeak_rules.stress import Severity
from sidespeak_rules.text import clean, count, quote, series, split
from sidespeak_rules.views import answers
from sidespeak_rules.views import contest as contest_view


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
    elif (taken_out or companion) and (hit := _struck(game, card, as_)[1]):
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
        cards.changed(game, contest, f"{caster} makes it last {count(rolls, 'roll')}")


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


def consequence(
    game: Game,
    mild: str | None = None,
    moderate: str | None = None,
    severe: str | None = None,
    *,
    forced: bool = False,
    card: str | None = None,
    as_: str | None = None,
) -> Panel | None:
    character, hit = _struck(game, card, as_)
    worded = [
        Consequence(severity, clean(name, f"{severity.word} consequence", limits.ASPECT))
        for severity, typed in zip(Severity, (mild, moderate, severe), strict=True)
        if typed is not None
        # With a second slot from a stunt, two can be worded at once.
        for name in (split(typed) or [""] if character.empty_slots.count(severity) > 1 else [typed])
    ]
    if not worded:
        return contest_view.card(game, hit) if hit else answers.consequences(character)
    if hit and not forced:
        absorb(game, hit, worded)
    else:
        _record(game, character, worded, hit, forced=forced)
    return None


def _struck(game: Game, card: str | None, as_: str | None) -> tuple[Character, Contest | None]:
    if card is not None:
        contest = cards.require_open(waiting.numbered(game, card))
        return _struck_on(game, contest), contest
    hits = [
        wait for wait in waiting.waits(game) if isinstance(wait.card, Contest) and isinstance(wait.card.stake, Attack)
    ]
    struck = [stakes.of(game, wait.card).victim for wait in hits if isinstance(wait.card, Contest)]
    mine = [one for one in struck if one and people.plays(game, one)]
    mine += [one for one in struck if one and game.is_gm]
    character = game.character(mine[0].id) if mine and as_ is None else waiting.acting(game, as_)
    oldest = next((one for one in cards.of(game, character) if is_open_hit(one, character)), None)
    if oldest:
        waiting.take_up(game, oldest)
    return character, oldest


def _struck_on(game: Game, contest: Contest) -> Character:
    now = stakes.of(game, contest)
    if not (isinstance(now, AttackStakes) and now.waits):
        raise Refused(f"Card {contest.number} is not a hit, so there is nothing to absorb.")
    return people.require_control(game, now.defender)


def absorb(game: Game, contest: Contest, worded: Sequence[Consequence]) -> None:
    _struck_on(game, contest)
    cards.settle(game, contest, Answer(worded))


def _record(
    game: Game, character: Character, worded: Sequence[Consequence], hit: Contest | None, *, forced: bool
) -> None:
    now = stakes.of(game, hit) if hit else None
    character.shown.tracks |= not character.hidden and not game.private_thread
    if (
        forced
        and not character.empty_slots
        and character.role != "minions"
        and not (hit and getattr(hit.stake, "forced", None))
    ):
        character.wounds.taken_out = True
        game.tell(f"{character} has no slot left for a forced consequence, and is taken out", big=True)
        cards.refresh(game, character)
        return
    for each in worded:
        if isinstance(now, AttackStakes) and now.hit.forced and not now.stake.forced:
            now.require_oldest()
            now.take_forced(each)
        else:
            suffer(character, each)
    taken = series(f"{quote(each.name)} ({each.severity.word})" for each in worded)
    game.tell_of(
        character, f"{character} takes {taken}" + ". It absorbs nothing, and the hit is still open" * bool(hit)
    )
    cards.refresh(game, character)


def take_back(game: Game, *, card: str | None = None, as_: str | None = None) -> None:
    who = waiting.acting(game, as_) if as_ else None
    settled = [one for one in game.docs.every(Contest) if one.verdict and game.sees(one)]
    mine = [
        one
        for one in settled
        if any(party is who if who else people.controls(game, party) for party in map(game.character, one.parties))
    ]
    if card is None and not mine:
        raise Refused("There is nothing to take back. A settlement stands once either character acts or is hit.")
    contest = waiting.take_up(game, mine[-1]) if card is None else waiting.numbered(game, card)
    if not isinstance(contest, Contest) or not contest.verdict:
        raise Refused(f"Card {contest.number} is still open, so there is nothing to take back.")
    _require_party(game, contest)
    game.tell(f"Card {contest.number} is taken back, and is open for invokes again", contest)
    cards.take_back(game, contest)
