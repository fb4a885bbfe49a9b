"""Cleaning the text that people type, and comparing names as a person would."""

import re
import unicodedata
import zlib
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import count
from typing import TypeVar

from sidespeak_rules.facts import Refused

T = TypeVar("T")
Key = int  # stands for a name, where an action must carry no words

_LONGEST_NAME = 400  # longer than any that can be saved, and it keeps whole files out of the cache
_QUOTES = str.maketrans("‘’‚“”„", "'''\"\"\"")
# Control characters, and the marks that would reverse the text around them.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff\ufffe\uffff]")


class Blank(Refused):
    what: str


class TooLong(Refused):
    what: str
    text: str
    limit: int


class NotThere(Refused):
    """What the action refers to is gone, or never was."""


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
        raise Blank(what)
    if len(tidied) > limit:
        raise TooLong(what, tidied, limit)
    return tidied


def clean_if_any(text: str, what: str, limit: int) -> str:
    """Tidy and check text as `clean` does, but allow it to be empty."""
    return clean(text, what, limit) if text else ""


def clean_lines(text: str, what: str, limit: int) -> str:
    """Tidy a longer text, keeping its line breaks, and refuse it if it is too long.

    It may be empty.

    >>> clean_lines(" One \\r\\n\\n\\n Two ", "note", 20)
    'One\\n\\nTwo'
    """
    tidied = re.sub(r"\n{3,}", "\n\n", "\n".join(map(tidy, text.splitlines()))).strip()
    if len(tidied) > limit:
        raise TooLong(what, tidied, limit)
    return tidied


def fold(text: str) -> str:
    """Return what is left of a name when case, accents, spacing and punctuation are ignored.

    >>> fold("Dr. Von Násty") == fold("dr vonnasty")
    True
    """
    return _fold(text[:_LONGEST_NAME])


@lru_cache(maxsize=4096)
def _fold(text: str) -> str:
    """Reduce text to a form for comparing names, without case, accents, spaces or punctuation."""
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(char for char in letters if _tells_apart(char)) or tidy(text)


def _tells_apart(char: str) -> bool:
    """Say whether a character counts in comparing names: a letter, digit, symbol or mark, but not an accent."""
    return char.isalnum() or (unicodedata.category(char) in ("Mn", "Mc", "So") and char > "\u036f")


def among(name: str, names: Iterable[str]) -> bool:
    """Say whether a name is in a list, ignoring case, accents, spacing and punctuation."""
    return fold(name) in map(fold, names)


def meant(name: str, things: Iterable[T], name_of: Callable[[T], str]) -> T | None:
    """Return the thing of this name, or else the only one whose name has "The", "A" or "An" added or left off.

    >>> meant("belfry", ["The Belfry", "The Nave"], str)
    'The Belfry'
    """
    alike = []
    for thing in things:
        if fold(name_of(thing)) == fold(name):
            return thing
        if fold(without_article(name_of(thing))) == fold(name) or fold(name_of(thing)) == fold(without_article(name)):
            alike.append(thing)
    return alike[0] if len(alike) == 1 else None


def without_article(name: str) -> str:
    """Return a name without a leading "the", "a" or "an"."""
    return re.sub(r"(?i)^(the|an?) ", "", tidy(name))


def numbered(name: str, names: Iterable[str], limit: int) -> str:
    """Return a name with a number that tells it from all of these, in at most `limit` characters.

    >>> [numbered(name, ["Guard", "Guard 2", "Unit 731"], 60) for name in ("Guard", "Guard 2", "Unit 731")]
    ['Guard 3', 'Guard 3', 'Unit 731 (2)']
    """
    taken = set(map(fold, names))
    stem, pattern, first = name, " {}", 2
    if bracketed := re.fullmatch(r"(.+) \(\d+\)", name):
        stem, pattern = bracketed[1], " ({})"
    elif ending := re.fullmatch(r"(.+) (\d{1,9})", name):
        base, number = ending[1], int(ending[2])
        if number <= 2 or fold(base) in taken or fold(f"{base} {number - 1}") in taken:
            stem, first = base, number + 1  # the number counts copies
        else:
            pattern = " ({})"  # the number is a part of the name
    stem = stem[: limit - len(pattern.format(first + 500))].rstrip()  # with room for the number to grow
    tried = (stem + pattern.format(number) for number in count(first))
    return next(each for each in tried if fold(each) not in taken)


def key(name: str) -> Key:
    """Return the number that stands for a stunt, item, zone or anything else that has a name and no id."""
    return zlib.crc32(fold(name).encode())


def keyed(wanted: Key | None, things: Iterable[T], name: Callable[[T], str]) -> T:
    """Return the thing whose name has this key, or refuse with `NotThere`."""
    for thing in things:
        if key(name(thing)) == wanted:
            return thing
    raise NotThere
