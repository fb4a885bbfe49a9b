"""Exact chances, by counting."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb

from sidespeak_rules.dice import POOL, total

Ways = Mapping[int, int]  # each total, and how many ways it can fall


@lru_cache(maxsize=64)
def pool(dice: int = POOL, keep: int = POOL, *, lowest: bool = False) -> Ways:
    """Count the ways a pool of Fudge dice can fall.

    >>> list(pool().values())
    [1, 4, 10, 16, 19, 16, 10, 4, 1]
    """
    ways: Counter[int] = Counter()
    for plus in range(dice + 1):
        for minus in range(dice - plus + 1):
            faces = [1] * plus + [-1] * minus + [0] * (dice - plus - minus)
            ways[total(faces, keep, lowest=lowest)] += comb(dice, plus) * comb(dice - plus, minus)
    return dict(sorted(ways.items()))


def combine(first: Ways, second: Ways, outcome: Callable[[int, int], int]) -> Ways:
    ways: Counter[int] = Counter()
    for one, one_ways in first.items():
        for other, other_ways in second.items():
            ways[outcome(one, other)] += one_ways * other_ways
    return dict(sorted(ways.items()))


def chance(ways: Ways, happens: Callable[[int], bool]) -> Fraction:
    return Fraction(sum(number for result, number in ways.items() if happens(result)), sum(ways.values()))


def percent(share: Fraction) -> str:
    """Write a chance so that the possible never reads as 0% nor the doubtful as 100%.

    >>> percent(Fraction(50, 81)), percent(Fraction(1, 6561)), percent(Fraction(1))
    ('61.7%', '<0.1%', '100%')
    """
    if share in (0, 1):
        return f"{share * 100}%"
    text = f"{float(share):.1%}"
    return {"0.0%": "<0.1%", "100.0%": ">99.9%"}.get(text, text)
