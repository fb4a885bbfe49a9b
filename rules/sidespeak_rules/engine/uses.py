"""Counting the uses of whatever has a limit."""

from sidespeak_rules.state.character import Character
from sidespeak_rules.state.effects import Limit, Per, Used
from sidespeak_rules.state.sheet import Gear, Stunt


def use_of(name: str, clause: int | None, limit: Limit, opponent: int | None, exchange: int | None) -> Used:
    """Return a use, with only what its limit is counted by."""
    return Used(
        name, clause, opponent if limit.per == "opponent" else None, exchange if limit.per == "exchange" else None
    )


def left(character: Character, limit: Limit, use: Used) -> int:
    """Several of one item each have their charges."""
    copies = sum(1 for item in character.sheet.gear if item.name == use.name) if limit.per == "renewal" else 1
    return max(0, limit.times * max(1, copies) - character.stunts_used.count(use))


def charges_left(character: Character, source: Stunt | Gear) -> int | None:
    limit = source.effects.limit
    return left(character, limit, Used(source.name)) if limit and limit.per == "renewal" else None


def renew(character: Character, *periods: Per) -> None:
    """A new session also forgets the uses of what is no longer on the sheet."""
    sources = {source.name: source.effects for source in reversed(character.sheet.sources)}

    def per(use: Used) -> Per:
        limit = sources[use.name].limit_of(use.clause) if use.name in sources else None
        return limit.per if limit else "session"

    character.stunts_used = [use for use in character.stunts_used if per(use) not in periods]
