"""Exact probabilities, found by counting the ways that dice can fall."""

from collections import Counter
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb

from sidespeak_rules.maths.dice import POOL, total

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
    """Count the ways to each outcome of two independent rolls."""
    ways: Counter[int] = Counter()
    for one, one_ways in first.items():
        for other, other_ways in second.items():
            ways[outcome(one, other)] += one_ways * other_ways
    return dict(sorted(ways.items()))


def chance(ways: Ways, happens: Callable[[int], bool]) -> Fraction:
    """Return the probability of a result for which `happens` is true."""
    return Fraction(sum(number for result, number in ways.items() if happens(result)), sum(ways.values()))
