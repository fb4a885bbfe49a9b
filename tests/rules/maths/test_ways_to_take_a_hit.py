"""The arithmetic of stress and minions, against a player with a pencil."""

from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sidespeak_rules.maths import minions, ways_to_take_a_hit
from sidespeak_rules.maths.ways_to_take_a_hit import Slot, Track, Way

MILD, MODERATE, SEVERE = Slot(2, "mild"), Slot(4, "moderate"), Slot(6, "severe")
tracks = st.integers(1, 8).flatmap(
    lambda size: st.builds(Track, st.just(size), st.sets(st.integers(1, size)).map(tuple))
)
slots = st.lists(st.sampled_from([MILD, MODERATE, SEVERE]), max_size=5)
quickly = settings(max_examples=60, derandomize=True, deadline=None)


def by_hand(track, hit, taking):
    """Return the box marked, 0 for none, or "out"."""
    for slot in taking:
        hit -= slot.absorbs
    if hit <= 0:
        return 0
    while hit in track.marked:
        hit += 1
    return hit if hit <= track.size else "out"


@quickly
@given(tracks, st.integers(1, 25), slots)
def test_a_hit_lands_where_a_pencil_would_put_it(track, hit, taking):
    way = ways_to_take_a_hit.absorb(track, hit, taking)
    assert ((way.box or 0) if way else "out") == by_hand(track, hit, taking)


@quickly
@given(tracks, st.integers(1, 25), slots, st.booleans())
def test_the_ways_offered_are_every_survivable_one_in_which_each_consequence_helps(track, hit, empty, stack):
    sizes = range(len(empty) + 1 if stack else 2)
    every = {tuple(sorted(taking)) for size in sizes for taking in combinations(empty, size)}

    def helps(taking, at):
        return by_hand(track, hit, taking[:at] + taking[at + 1 :]) != by_hand(track, hit, taking)

    survivable = {taking for taking in every if by_hand(track, hit, taking) != "out"}
    useful = {taking for taking in survivable if all(helps(taking, at) for at in range(len(taking)))}
    offered = [way.taking for way in ways_to_take_a_hit.ways(track, hit, empty, stack=stack)]
    assert sorted(offered) == sorted(useful)
    assert bool(offered) == bool(survivable)
    prices = [(sum(slot.absorbs for slot in taking), len(taking)) for taking in offered]
    assert prices == sorted(prices)


def test_of_two_wasted_consequences_the_dearer_is_named():
    assert ways_to_take_a_hit.wasted(Track(3), 1, Way((MILD, MODERATE), None)) == MODERATE


@pytest.mark.parametrize(("shifts", "box"), [(0, None), (1, 1), (2, 1), (3, 2), (4, 2), (5, 3), (9, 3)])
def test_first_aid_reaches_half_its_shifts_rounded_up(shifts, box):
    assert ways_to_take_a_hit.first_aid(Track(5, (1, 2, 3)), shifts) == box


def test_minions_get_one_from_two_two_from_four_three_from_seven_and_four_from_ten():
    assert [minions.group_bonus(size) for size in range(14)] == [0, 0, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4]


@quickly
@given(st.integers(1, 20), st.integers(1, 3), st.lists(st.integers(1, 15), max_size=6))
def test_minions_fall_as_they_would_box_by_box(count, quality, hits):
    group, taken = [quality] * count, 0
    for hit in hits:
        spill, before, left = minions.spill(count, quality, taken, hit), len(group), hit
        while left and group:
            left, group[0] = left - 1, group[0] - 1
            group = [boxes for boxes in group if boxes]
        taken += spill.soaked
        assert (spill.felled, spill.overflow) == (before - len(group), left)
        assert minions.standing(count, quality, taken) == len(group)
