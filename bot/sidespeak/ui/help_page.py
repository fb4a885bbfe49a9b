"""A page of /help. Every name and number on one comes from the campaign's ruleset."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from sidespeak.english import series
from sidespeak.ui.panel import Command, Row, line
from sidespeak_rules.state.ruleset import Feature, Ruleset, Use


@dataclass(frozen=True)
class Page:
    rows: Callable[[Ruleset], Iterable[Row]]
    words: str  # what else people call it, split by commas
    settings: Sequence[str] = ()  # those that bear on it
    needs: Feature | None = None


def to_try(command: str, does: str) -> Row:
    return line(Command(command), f" {does}")


def skills_or_dice(rules: Ruleset, use: Use) -> str:
    return series(rules.skills_for(use), "or") or "the dice alone"
