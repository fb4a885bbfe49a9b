"""People's text, tidied once on its way in, and small helpers for writing sentences."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from sidespeak_rules import limits
from sidespeak_rules.errors import Refused

_LONGEST_NAME = 400  # longer than any that can be saved, and it keeps whole files out of the cache
_QUOTES = str.maketrans("‘’‚“”„", "'''\"\"\"")
DASHES = str.maketrans(dict.fromkeys("−–—‐‑‒﹣－", "-") | {"＋": "+"})
# Control characters, and the marks that would reverse the text around them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")


def tidy(text: str) -> str:
    """Return one line of printable text with straight quotes.

    >>> tidy("  Ship’s \\n Cantor")
    "Ship's Cantor"
    """
    whole = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return " ".join(unicodedata.normalize("NFC", _UNPRINTABLE.sub("", whole)).translate(_QUOTES).split())


def clean(text: str, what: str, limit: int) -> str:
    """Tidy text that is about to be saved, and refuse it if it is empty or too long."""
    tidied = tidy(text)
    if not tidied:
        raise Refused(f"The {what} is empty. Write a few words for it.")
    if len(tidied) > limit:
        raise Refused(f"The {what} {quote(tidied)} has {len(tidied)} characters. Shorten it to {limit}.")
    return tidied


def fold(text: str) -> str:
    """Return what is left of a name when case, accents, spacing and punctuation are ignored.

    >>> fold("Dr. Von Násty") == fold("dr vonnasty")
    True
    """
    return _fold(text[:_LONGEST_NAME])


@lru_cache(maxsize=4096)
def _fold(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(char for char in letters if _tells_apart(char)) or tidy(text)


def _tells_apart(char: str) -> bool:
    return char.isalnum() or (unicodedata.category(char) in ("Mn", "Mc", "So") and char > "\u036f")


def split(text: str, separators: str = ";", *, whole: Iterable[str] = ()) -> list[str]:
    """Split at line ends and separators, but not inside brackets, a number or a text that must stay whole.

    >>> split("Harpoon (2 dice, Weapons), 1,000 nails, Rope, tarred", ",;", whole=["Rope, tarred"])
    ['Harpoon (2 dice, Weapons)', '1,000 nails', 'Rope, tarred']
    """
    item = ".+"
    if separators:
        marks = re.escape(separators)
        item = rf"(?:\([^()]*\)|\[[^][]*\]|(?<=\d),(?=\d{{3}}\b)|[^{marks}])+"
        if cut := sorted((each for each in whole if set(each) & set(separators)), key=len, reverse=True):
            item = rf" ?(?:{'|'.join(map(re.escape, cut))})(?= ?(?:[{marks}]|$))|{item}"
    return [found for typed in text.splitlines() for raw in re.findall(item, typed) if (found := tidy(raw))]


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


def within(number: int, what: str, low: int, high: int) -> int:
    if not low <= number <= high:
        raise Refused(f"The {what} must be from {low} to {high}, not {number}.")
    return number


def room_for(held: int, things: str, limit: int) -> None:
    if held >= limit:
        raise Refused(f"The limit is {limit} {things}. Clear one away first.")
