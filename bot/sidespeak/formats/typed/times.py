"""Parsing typed lengths of time into steps on the ladder of time."""

import re
from bisect import bisect_right

from sidespeak.english import quote
from sidespeak.errors import Explained
from sidespeak_rules.fate3.resting import Length
from sidespeak_rules.maths import ladder
from sidespeak_rules.text import tidy

_LONGEST = 60  # characters
_MINUTE, _HOUR, _DAY = 60, 60 * 60, 24 * 60 * 60
_SPELLINGS = {
    "s sec second moment": 1,
    "m min minute": _MINUTE,
    "h hr hour": _HOUR,
    "morning afternoon evening": 6 * _HOUR,
    "night overnight tonight": 8 * _HOUR,
    "d day": _DAY,
    "weekend": 2 * _DAY,
    "w wk week": 7 * _DAY,
    "fortnight": 14 * _DAY,
    "mo month": 30 * _DAY,
    "season": 90 * _DAY,
    "y yr year": 360 * _DAY,
    "decade": 3600 * _DAY,
}
_UNITS = {word: seconds for words, seconds in _SPELLINGS.items() for word in words.split()}
# The number of seconds at which each step of the ladder begins. "A few" means two or more.
_STEP_STARTS = (
    *(0, 2, 30),
    *(each * _MINUTE for each in (1, 2, 15, 30)),
    *(each * _HOUR for each in (1, 2, 6)),
    *(each * _DAY for each in (1, 2, 7, 14, 30, 60, 90, 180, 360, 720, 3600, 18000)),
)

_ONES = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = {
    **{word: number for number, word in enumerate(f"{_ONES} {_TEENS}".split(), start=1)},
    **{word: 10 * number for number, word in enumerate(_TENS.split(), start=2)},
    **dict.fromkeys(("couple", "few", "several", "some"), 2),
    "dozen": 12,
    "hundred": 100,
    "half": 0.5,
    "quarter": 0.25,
}
_IGNORED = {"a", "an", "the", "of", "for", "about", "around", "all", "whole", "full", "good"}
_RESTS: dict[str, Length] = {
    "breather": "breather",
    "night": "night",
    "overnight": "night",
    "tonight": "night",
    "days": "days",
}


def _words(typed: str) -> list[str]:
    """Split a time into its numbers and words, leaving out those that add nothing.

    >>> _words("a good night's sleep"), _words("1.5h"), _words("Twenty-four hours")
    (['night'], ['1.5', 'h'], ['twenty', 'four', 'hours'])
    """
    text = re.sub(r"['’]s?(?!\w)|(?<=[a-z])-(?=[a-z])|,(?= )| (rest|sleep)$", " ", typed.lower())
    return [word for word in re.findall(r"[0-9]+(?:\.[0-9]+)?|[a-z]+|\S", text) if word not in _IGNORED]


def _name(words: list[str]) -> str:
    """Join words for comparison with a step's name, leaving out a leading "one"."""
    return " ".join(words[1:] if words[:1] in (["one"], ["1"]) else words)


_STEPS = {_name(_words(name)): step for step, name in enumerate(ladder.TIME)}


def _amount(words: list[str]) -> float | None:
    """Return the number that some words before a unit give, or None if they are not a number.

    For a range such as 2-3, it is the smaller number.
    """
    numbers = [_NUMBERS.get(word) or (float(word) if re.match("[0-9]", word) else word) for word in words]
    match numbers:
        case [int() | float() as number]:
            return number
        case [int() | float() as one, "-" | "to" | "or", int() | float() as other]:
            return min(one, other)
        case [int() | float() as whole, "and", 0.5]:
            return whole + 0.5
        case [int() as tens, int() as ones] if words[0] in _TENS.split() and ones < 10:
            return tens + ones
    return None


def _seconds(words: list[str]) -> float | None:
    """Return the seconds in a time such as "1 hour and 20 minutes", or None if any of it cannot be read."""
    total, unit = 0.0, 0
    before: list[str] = []
    for word in words:
        name = word if word in _UNITS else word.removesuffix("s")
        if name not in _UNITS or word == "ms":
            before.append(word)
            continue
        before = before[1:] if unit and before[:1] == ["and"] else before
        amount = _amount(before) if before else 1 if name == word else _NUMBERS["few"]
        if amount is None:
            return None
        unit = _DAY if name == "night" and amount > 1 else _UNITS[name]  # two nights have a day between them
        total, before = total + amount * unit, []
    if before == ["and", "half"]:
        total, before = total + unit / 2, []
    return total if unit and not before else None


def read(typed: str) -> int:
    """Return the longest step of time that a typed time reaches.

    >>> [ladder.TIME[read(each)] for each in ("1 Day", "few hours", "30 minutes")]
    ['a day', 'a few hours', 'half an hour']
    >>> [ladder.TIME[read(each)] for each in ("8 hours", "2 hours", "two days", "24 hours", "6 months", "10 years")]
    ['an afternoon', 'a few hours', 'a few days', 'a day', 'half a year', 'a decade']
    """
    words = _words(typed) if len(typed) <= _LONGEST else []
    if _name(words) in _STEPS:
        return _STEPS[_name(words)]
    seconds = _seconds(words)
    if seconds is None:
        raise Explained(
            f"I can't read {quote(typed)} as a length of time. "
            "Write it like a few moments, 30 minutes, 8 hours or two days."
        )
    return bisect_right(_STEP_STARTS, seconds) - 1


def rest(typed: str) -> Length | int:
    """Read the length of a rest: one of the usual rests if it is named, or else a step of time."""
    return _RESTS.get(_name(_words(typed))) or read(typed)


def own_words(typed: str) -> str:
    """Return a time as it was typed, or "" if it is just the name of a step.

    >>> own_words("two  days"), own_words("1 Day")
    ('two days', '')
    """
    return "" if _name(_words(typed)) in _STEPS else tidy(typed)
