"""Steps on the ladder of time, as people name them."""

import re

from sidespeak.english import quote
from sidespeak.errors import Explained
from sidespeak_rules.maths import ladder
from sidespeak_rules.moves.recovery import LENGTHS
from sidespeak_rules.text import fold, tidy

_OTHER_NAMES = {
    "30 seconds": "half a minute",
    "quarter of an hour": "15 minutes",
    "fifteen minutes": "15 minutes",
    "30 minutes": "half an hour",
    "6 hours": "an afternoon",
    "24 hours": "a day",
    "6 months": "half a year",
    "10 years": "a decade",
    "moments": "a few moments",
    "minutes": "a few minutes",
    "hours": "a few hours",
    "days": "a few days",
    "weeks": "a few weeks",
    "months": "a few months",
    "years": "a few years",
}


def _bare(words: str) -> str:
    return fold(re.sub(r"(?i)^(an?|one|1) ", "", tidy(words)))


def read(typed: str) -> int:
    """Return a step of time.

    >>> [ladder.TIME[read(each)] for each in ("1 Day", "few hours", "30 minutes")]
    ['a day', 'a few hours', 'half an hour']
    """
    steps = {_bare(name): at for at, name in enumerate(ladder.TIME)}
    steps |= {_bare(other): ladder.TIME.index(name) for other, name in _OTHER_NAMES.items()}
    if _bare(typed) not in steps:
        raise Explained(f"{quote(typed)} is no step of time. The steps are: {', '.join(ladder.TIME)}.")
    return steps[_bare(typed)]


def rest(typed: str) -> int:
    named = {fold(name): step for name, step in LENGTHS.items()}
    return named[_bare(typed)] if _bare(typed) in named else read(typed)
