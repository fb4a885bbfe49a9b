"""Steps on the ladder of time, as people name them."""

import re
from bisect import bisect_right

from sidespeak.english import quote
from sidespeak.errors import Explained
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.recovery import LENGTHS
from sidespeak_rules.text import fold, tidy

_OTHER_NAMES = {
    "quarter of an hour": "15 minutes",
    "fifteen minutes": "15 minutes",
    "moments": "a few moments",
    "minutes": "a few minutes",
    "hours": "a few hours",
    "days": "a few days",
    "weeks": "a few weeks",
    "months": "a few months",
    "years": "a few years",
}
_MINUTE, _HOUR, _DAY = 60, 60 * 60, 24 * 60 * 60
_UNITS = {
    "second": 1,
    "minute": _MINUTE,
    "hour": _HOUR,
    "day": _DAY,
    "week": 7 * _DAY,
    "month": 30 * _DAY,
    "year": 360 * _DAY,
}
# The second at which each step begins. A few is two or more.
_BEGINS = (
    *(0, 2, 30),
    *(each * _MINUTE for each in (1, 2, 15, 30)),
    *(each * _HOUR for each in (1, 2, 6)),
    *(each * _DAY for each in (1, 2, 7, 14, 30, 60, 90, 180, 360, 720, 3600, 18000)),
)


def _bare(words: str) -> str:
    return fold(re.sub(r"(?i)^(an?|one|1) ", "", tidy(words)))


def read(typed: str) -> int:
    """Return a step of time.

    >>> [ladder.TIME[read(each)] for each in ("1 Day", "few hours", "30 minutes")]
    ['a day', 'a few hours', 'half an hour']
    >>> [ladder.TIME[read(each)] for each in ("8 hours", "2 hours", "3 days", "24 hours", "6 months", "10 years")]
    ['an afternoon', 'a few hours', 'a few days', 'a day', 'half a year', 'a decade']
    """
    if counted := re.fullmatch(rf"([0-9]{{1,6}}) ?({'|'.join(_UNITS)})s?", tidy(typed).lower()):
        return bisect_right(_BEGINS, int(counted[1]) * _UNITS[counted[2]]) - 1
    steps = {_bare(name): at for at, name in enumerate(ladder.TIME)}
    steps |= {_bare(other): ladder.TIME.index(name) for other, name in _OTHER_NAMES.items()}
    if _bare(typed) not in steps:
        raise Explained(f"{quote(typed)} is no step of time. The steps are: {', '.join(ladder.TIME)}.")
    return steps[_bare(typed)]


def rest(typed: str) -> int:
    named = {fold(name): step for name, step in LENGTHS.items()}
    return named[_bare(typed)] if _bare(typed) in named else read(typed)
