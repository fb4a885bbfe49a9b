"""The type of a /help page, and helpers for writing one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from sidespeak.english import series
from sidespeak.ui.panel import Command, Row, line
from sidespeak_rules.state.ruleset import Feature, Ruleset, Use


@dataclass(frozen=True)
class Page:
    """One topic of /help. Every name and number on it comes from the campaign's ruleset."""

    rows: Callable[[Ruleset], Iterable[Row]]
    words: str  # other search terms for it, separated by commas
    settings: Sequence[str] = ()  # the campaign settings that affect this topic
    needs: Feature | None = None


def to_try(command: str, does: str) -> Row:
    """Return a row that shows a command and says what it does."""
    return line(Command(command), f" {does}")


def skills_or_dice(rules: Ruleset, use: Use) -> str:
    """Name the skills that the rules have for a use, or "the dice alone" if they have none."""
    return series(rules.skills_for(use), "or") or "the dice alone"
