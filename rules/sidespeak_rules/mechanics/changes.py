"""What a settlement changed, recorded so that it can be taken back."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from sidespeak_rules.character import Character
from sidespeak_rules.contest import Change, Condition, Contest
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.scene import Scene

_BUILT_ON = "Play has built on that result since, so it stands. The GM can /undo step by step."
_PARTS = ("wounds", "aspects", "spells")
Before = list[tuple[Character | Scene, Condition]]


def before(game: Game, contest: Contest) -> Before:
    return [(bearer, _condition(bearer)) for bearer in _bearers(game, contest)]


def since(then: Before) -> list[Change]:
    return [change for bearer, was in then if (change := _change(bearer, was))]


def _bearers(game: Game, contest: Contest) -> Iterable[Character | Scene]:
    yield game.scene
    for party in map(game.character, contest.parties):
        yield party
        yield from (one for one in map(game.character, party.followers) if one.id not in contest.parties)


def _condition(bearer: Character | Scene) -> Condition:
    return deepcopy(Condition(getattr(bearer, "wounds", None), bearer.aspects, bearer.spells))


def _change(bearer: Character | Scene, before: Condition) -> Change | None:
    after = _condition(bearer)
    for part in _PARTS:
        if getattr(before, part) == getattr(after, part):
            setattr(before, part, None)
            setattr(after, part, None)
    return None if before == after else Change(bearer.id if isinstance(bearer, Character) else None, before, after)


def _reverse(held: list[Any], before: list[Any], after: list[Any]) -> None:
    """Take out what a settlement added and put back what it removed, leaving what others have done since."""
    for added in (item for item in after if item not in before):
        if added not in held:
            raise Refused(_BUILT_ON)
        held.remove(added)
    held += [deepcopy(item) for item in before if item not in after and item not in held]


def reverse(game: Game, changes: Iterable[Change]) -> None:
    for change in changes:
        bearer, before, after = game.bearer(change.bearer), change.before, change.after
        if isinstance(bearer, Character) and before.wounds:
            if bearer.wounds != after.wounds:
                raise Refused(_BUILT_ON)
            bearer.wounds = deepcopy(before.wounds)
            bearer.take_sheet(bearer.sheet)  # its tracks may have shrunk since
        if before.aspects and after.aspects:
            for part in ("placed", "tags", "uncovered", "learned"):
                _reverse(*(getattr(each, part) for each in (bearer.aspects, before.aspects, after.aspects)))
        _reverse(bearer.spells, before.spells or [], after.spells or [])
