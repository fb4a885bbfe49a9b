"""Small helpers for writing sentences."""

from collections.abc import Iterable
from fractions import Fraction

from sidespeak_rules import limits
from sidespeak_rules.text import tidy


def shorten(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def quote(text: str) -> str:
    """Put text in quotes, shortened if it is longer than a roll's comment can be."""
    return f"“{shorten(tidy(text), limits.NOTATION)}”"


def count(number: int, thing: str, things: str = "") -> str:
    """Write a number with its noun, as in "1 box" or "2 boxes". `things` is the plural, if adding s is wrong."""
    return f"{number} {thing if abs(number) == 1 else things or thing + 's'}"


def series(items: Iterable[object], last: str = "and") -> str:
    """Join items as a sentence would.

    >>> series(["Anne", "Brian", "Charlie"], "or")
    'Anne, Brian or Charlie'
    """
    words = [str(item) for item in items]
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)


def with_article(words: str) -> str:
    return f"{'an' if words[0] in 'aeiou' else 'a'} {words}"


def possessive(owner: object) -> str:
    return f"{owner}'" if str(owner).endswith("s") else f"{owner}'s"


def sentence(text: str) -> str:
    """Add a full stop, unless the text already ends a sentence."""
    return text if text.rstrip("”").endswith((".", "!", "?")) else f"{text}."


def percent(share: Fraction, places: int = 1) -> str:
    """Write a chance as a percentage, which is 0% or 100% only if the chance is exactly that.

    >>> percent(Fraction(50, 81)), percent(Fraction(1, 6561)), percent(Fraction(1))
    ('61.7%', '<0.1%', '100%')
    >>> [percent(Fraction(each, 1000), places=0) for each in (0, 1, 617, 999, 1000)]
    ['0%', '<1%', '62%', '>99%', '100%']
    """
    if share in (0, 1):
        return f"{share * 100}%"
    text = f"{float(share):.{places}%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%", "0%": "<1%", "100%": ">99%"}.get(text, text)


def dotted(*parts: str | None) -> str:
    """Join the parts that are not empty with " · ", as on a card."""
    return " · ".join(filter(None, parts))
