"""Odds as icepool counts them, to check the bot's against."""

import icepool

from sidespeak.english import percent

FUDGE = icepool.Die([-1, 0, 1])


def pool(bonus=0):
    return FUDGE.pool(4 + bonus).highest(4).sum()


def chance(event):
    return percent(event.probability(True))
