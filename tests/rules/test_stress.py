from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st
from sidespeak_rules.stress import Severity, Track

from sidespeak_rules import minions, stress

tracks = st.integers(1, 8).flatmap(
    lambda size: st.builds(Track, st.just(size), st.sets(st.integers(1, size)).map(tuple))
)
slots = st.lists(st.sampled_from(Severity), max_size=5)


def by_hand(track, hit, taking):
    """Do as a player with a pencil would, and return the box marked, 0 for none, or "out"."""
    for severity in taking:
        hit -= {"mild": 2, "moderate": 4, "severe": 6}[severity.word]
    if hit <= 0:
        return 0
    while hit in track.marked:
        hit += 1
    return hit if hit <= track.size else "out"


@given(tracks, st.integers(1, 25), slots)
def test_a_hit_lands_where_a_pencil_would_put_it(track, hit, taking):
    way = stress.absorb(track, hit, taking)
    assert ((way.box or 0) if way else "out") == by_hand(track, hit, taking)


@given(tracks, st.integers(1, 25), slots, st.booleans())
def test_the_ways_offered_are_every_survivable_one_in_which_each_consequence_helps(track, hit, empty, stack):
    every = {
        tuple(sorted(taking))
        for size in range(len(empty) + 1)
        for taking in combinations(empty, size)
        if stack or size < 2
    }
    survivable = {taking for taking in every if by_hand(track, hit, taking) != "out"}
    wasteful = {
        taking
        for taking in survivable
        if any(by_hand(track, hit, taking[:at] + taking[at + 1 :]) == 0 for at in range(len(taking)))
    }
    offered = [way.taking for way in stress.ways(track, hit, empty, stack=stack)]
    assert sorted(offered) == sorted(survivable - wasteful)
    assert bool(offered) == bool(survivable)
    assert list(map(sum, offered)) == sorted(map(sum, offered))


@given(st.integers(1, 20), st.integers(1, 3), st.lists(st.integers(1, 15), max_size=6))
def test_minions_fall_as_they_would_box_by_box(count, quality, hits):
    group, taken = [quality] * count, 0
    for hit in hits:
        spill, before, left = minions.spill(count, quality, taken, hit), len(group), hit
        while left and group:
            left, group[0] = left - 1, group[0] - 1
            group = [boxes for boxes in group if boxes]
        taken += spill.soaked
        assert (spill.felled, spill.overflow, minions.standing(count, quality, taken)) == (
            before - len(group),
            left,
            len(group),
        )
