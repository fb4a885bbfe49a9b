"""Shortens names for the board's picture and for buttons.

The picture's font has Latin, Greek and Cyrillic letters, and little else.
"""

import re
from collections.abc import Sequence

from sidespeak_rules.text import fold

LETTERS = (
    " -~\u00a1-\u00ac\u00ae-\u017f\u01a0\u01a1\u01af\u01b0\u0218-\u021b\u1ea0-\u1ef9"
    "\u0386\u0388-\u038a\u038c\u038e-\u03a1\u03a3-\u03ce\u0400-\u045f\u0490\u0491"
    "\u2013\u2014\u2018\u2019\u201c\u201d\u2026"
)
_NOT_IN_FONT = re.compile(f"[^{LETTERS}]")
_SMALL_WORDS = {"the", "a", "an", "of"}


def drawable(text: str) -> str:
    """Remove the symbols that the font lacks from a text. Return nothing if it lacks a letter or a digit."""
    if any(each.isalnum() for each in _NOT_IN_FONT.findall(text)):
        return ""
    return " ".join(_NOT_IN_FONT.sub("", text).split())


def _words(name: str) -> list[str]:
    """Split a name into words, leaving out "the", "of" and the like."""
    words = re.findall(r"\w[\w'’-]*", name)
    return [word for word in words if word.lower() not in _SMALL_WORDS] or words or [name]


def initials(name: str) -> str:
    """Abbreviate a name to two letters, or to a letter and its number.

    >>> initials("Cog the Brass Gull"), initials("Ogre"), initials("Gunner 12")
    ('CG', 'Og', 'G12')
    """
    first, *rest = _words(name)
    if rest and rest[-1].isdigit():
        return first[0].upper() + rest[-1][:3]
    return first[0].upper() + (rest[-1][0].upper() if rest else first[1:2])


def shortened(name: str, others: Sequence[str], *, familiar: bool) -> tuple[str, ...]:
    """Return a name, followed by its one-word form if nobody else's name has that word.

    The word is the first one if `familiar` is set, and otherwise the last.
    """
    words = _words(name)
    word = words[0] if familiar else words[-1]
    shared = sum(1 for other in others if fold(word) in map(fold, _words(other))) > 1
    return (name,) if shared or words[-1].isdigit() or word == name else (name, word)
