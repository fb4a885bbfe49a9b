"""Taking consequences: to absorb a hit, because one is forced, or only for the record."""

from collections.abc import Sequence

from sidespeak_rules import limits
from sidespeak_rules.character import Character, Consequence
from sidespeak_rules.contest import Attack, Contest
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.mechanics import cards, people, stakes, waiting
from sidespeak_rules.mechanics.stakes.attack import AttackStakes, is_open_hit, suffer
from sidespeak_rules.mechanics.stakes.base import Answer
from sidespeak_rules.panel import Panel, Step
from sidespeak_rules.stress import Severity
from sidespeak_rules.text import clean, quote, series, split
from sidespeak_rules.views import answers
from sidespeak_rules.views import contest as contest_view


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
    character, hit = oldest_hit(game, card, as_)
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
        if not forced:
            _require_no_settled_hit(game, character)
        _record(game, character, worded, hit, forced=forced)
    return None


def _require_no_settled_hit(game: Game, character: Character) -> None:
    """Someone who marks a box and then words a consequence has changed their mind, and wants no second wound."""
    for card in cards.of(game, character):
        struck = card.verdict and any(change.bearer == character.id for change in card.verdict.changes)
        if isinstance(card.stake, Attack) and struck and cards.can_be_taken_back(card) and game.sees(card):
            raise Refused(
                f"The hit on card {card.number} is settled, so this would absorb nothing. Take the hit back first, "
                "or add forced:true to take the consequence as well.",
                Step(f"Take back card {card.number}", "take-back", card.id, weight="main"),
            )


def oldest_hit(game: Game, card: str | None, as_: str | None) -> tuple[Character, Contest | None]:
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
    character.shown.tracks |= not character.hidden and game.audience is None
    if (
        forced
        and not character.empty_slots
        and character.role != "minions"
        and not (hit and getattr(hit.stake, "forced", None))
    ):
        character.wounds.taken_out = True
        game.tell(f"{game.name(character)} has no slot left for a forced consequence, and is taken out", big=True)
        cards.refresh(game, character)
        return
    for each in worded:
        if isinstance(now, AttackStakes) and now.hit.forced and not now.stake.forced:
            now.require_oldest()
            now.take_forced(each)
        else:
            suffer(game, character, each)
    taken = series(f"{quote(each.name)} ({each.severity.word})" for each in worded)
    why = "It absorbs nothing, and the hit is still open" if hit else "No hit is open, so it absorbs nothing"
    game.tell_of(character, f"{character} takes {taken}. {why}")
    cards.refresh(game, character)
