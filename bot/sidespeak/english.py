"""Small helpers for writing sentences."""

from collections.abc import Iterable

from sidespeak_rules import limits
from sidespeak_rules.text import tidy


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quote(text: str) -> str:
    """Put text in quotes. There is room for the longest comment that a roll can have."""
    return f"“{shorten(tidy(text), limits.NOTATION)}”"


def count(number: int, thing: str, things: str = "") -> str:
    return f"{number} {thing if abs(number) == 1 else things or thing + 's'}"


def series(items: Iterable[object], last: str = "and") -> str:
    """Join items as a sentence would.

    >>> series(["Anne", "Brian", "Charlie"], "or")
    'Anne, Brian or Charlie'
    """
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def possessive(owner: object) -> str:
    return f"{owner}'" if str(owner).endswith("s") else f"{owner}'s"


def sentence(text: str) -> str:
    return text if text.rstrip("”").endswith((".", "!", "?")) else f"{text}."
