from itertools import product

import icepool
import pytest

from sidespeak_rules.maths import dice, dice_probabilities, ladder
from sidespeak_rules.maths.dice import Throw

FUDGE = icepool.Die([-1, 0, 1])


@pytest.mark.parametrize(
    ("bonus", "ways"),
    [
        (0, "1 4 10 16 19 16 10 4 1"),
        (1, "1 5 15 30 46 55 50 30 11"),
        (2, "1 6 21 50 97 156 185 140 73"),
        (3, "1 7 28 77 190 399 581 525 379"),
    ],
)
def test_a_pool_falls_in_these_ways_from_minus_four_to_four(bonus, ways):
    assert list(dice_probabilities.pool(4 + bonus).items()) == list(
        zip(range(-4, 5), map(int, ways.split()), strict=True)
    )


@pytest.mark.parametrize("size", [1, 2, 5, 9, 14])
def test_every_pool_agrees_with_icepool(size):
    for keep in range(1, size + 1):
        assert dice_probabilities.pool(size, keep) == dict(FUDGE.pool(size).highest(keep).sum().items())
        assert dice_probabilities.pool(size, keep, lowest=True) == dict(FUDGE.pool(size).lowest(keep).sum().items())


@pytest.mark.parametrize(("ours", "theirs"), [(4, 4), (7, 4), (5, 6)])
def test_a_contest_agrees_with_icepool(ours, theirs):
    expected = FUDGE.pool(ours).highest(4).sum() - FUDGE.pool(theirs).highest(4).sum()
    margins = dice_probabilities.combine(dice_probabilities.pool(ours), dice_probabilities.pool(theirs), int.__sub__)
    for needed in range(-9, 10):
        assert dice_probabilities.chance(margins, needed.__le__) == (expected >= needed).probability(True)


def test_the_dice_shown_as_kept_add_up_to_the_total():
    for faces, lowest in product(product(dice.FACES, repeat=6), (False, True)):
        shown = [face for face, kept in zip(faces, dice.kept(faces, lowest=lowest), strict=True) if kept]
        assert (len(shown), sum(shown)) == (4, dice.total(faces, lowest=lowest))


def test_the_best_four_count_unless_the_roll_says_otherwise():
    faces = [-1, 1, 0, 1, -1, 1]
    assert (dice.total(faces), dice.kept(faces)) == (3, [False, True, True, True, False, True])
    assert (dice.total(faces, 2, lowest=True), dice.BLANK.fudge(), dice.BLANK.numbered(6)) == (-2, 0, 1)


def test_a_roll_is_written_as_it_could_be_typed():
    throws = [Throw(), Throw(6), Throw(2, 20, 1, lowest=True), Throw(1, 6, 1, sign=-1)]
    assert dice.written(throws, "Stealth", [2, -1]) == "4dF + 6dFk4 + 2d20kl1 - 1d6 + Stealth + 2 - 1"
    assert dice.written([Throw()], None, []) == "4dF"


def test_the_ladder_runs_from_abysmal_to_legendary_and_totals_go_on_past_either_end():
    assert [ladder.word(rank) for rank in range(-4, 10)] == [
        *("Abysmal -1", "Abysmal", "Terrible", "Poor", "Mediocre", "Average", "Fair", "Good", "Great", "Superb"),
        *("Fantastic", "Epic", "Legendary", "Legendary +1"),
    ]
    assert (ladder.rung(3), ladder.rung(-1), ladder.RANKS["Fair"]) == ("Good (+3)", "Poor (-1)", 2)
