"""The ladder of adjectives, and the ladder of time."""

import re

from sidespeak_rules import limits
from sidespeak_rules.errors import Refused
from sidespeak_rules.names import match
from sidespeak_rules.text import DASHES, quote, tidy, within

_WORDS = "Abysmal Terrible Poor Mediocre Average Fair Good Great Superb Fantastic Epic Legendary"
RANKS = {word: rank for rank, word in enumerate(_WORDS.split(), start=-3)}
WORDS = {rank: word for word, rank in RANKS.items()}
ABYSMAL, MEDIOCRE, AVERAGE, FAIR, GOOD, GREAT, SUPERB, LEGENDARY = -3, 0, 1, 2, 3, 4, 5, 8
SPIN = 3

TIME = (
    *("instant", "a few moments", "half a minute", "a minute", "a few minutes", "15 minutes", "half an hour"),
    *("an hour", "a few hours", "an afternoon", "a day", "a few days", "a week", "a few weeks", "a month"),
    *("a few months", "a season", "half a year", "a year", "a few years", "a decade", "a lifetime"),
)

_NUMBER_FIRST = re.compile(r"(?P<number>[+-]?\d{1,9})\(?(?P<word>[^\W\d]+)\)?")
_RUNG = re.compile(r"(?P<word>[^\W\d]+)?(?P<number>[+-]?\d{1,9})?(?:\((?P<echo>[+-]?\d{1,9})\))?")


def word(rank: int) -> str:
    """Name a rung; totals past the ends are never clamped.

    >>> word(3), word(10), word(-4)
    ('Good', 'Legendary +2', 'Abysmal -1')
    """
    nearest = min(max(rank, ABYSMAL), LEGENDARY)
    return WORDS[nearest] + (f" {rank - nearest:+}" if rank != nearest else "")


def rung(rank: int) -> str:
    return f"{word(rank)} ({rank:+})"


def read(text: str, what: str = "difficulty", limit: int = limits.NUMBER) -> int:
    """Read a rung written as a word, a number or both.

    >>> read("fair"), read("+2"), read("Good (+3)"), read("Good +3"), read("Legendary +2")
    (2, 2, 3, 3, 10)
    >>> read("(+3)"), read("+3 (Good)")
    (3, 3)
    """
    typed = tidy(text).translate(DASHES)
    packed = typed.replace(" ", "")
    if packed.startswith("(") and packed.endswith(")"):
        packed = packed[1:-1]
    if turned := _NUMBER_FIRST.fullmatch(packed):
        packed = f"{turned['word']}({turned['number']})"
    found = None if re.search(r"\d \d", typed) else _RUNG.fullmatch(packed)
    if not found or not (found["word"] or found["number"]):
        raise Refused(f"I can't read the {what} {quote(text)}. Use a word like Fair or a number like +2.")
    rank = int(found["number"] or 0)
    stated = found["echo"]
    if found["word"]:
        base = RANKS[match(found["word"], list(RANKS), "rung of the ladder", hint="Try Average, Fair or Good.")]
        # "Legendary +8" alone is the word with its number, as "Good +3" is.
        if base in (ABYSMAL, LEGENDARY) and (rank != base or stated):
            rank += base
        else:
            rank, stated = base, found["number"] or stated
    if stated and int(stated) != rank:
        raise Refused(f"The {what} {quote(text)} says two things: {word(rank)} is {rank:+}. Give one of them.")
    return within(rank, what, -limit, limit)
