"""Lengths of time, as people type them."""

import pytest

from sidespeak.errors import Explained
from sidespeak.formats.typed import times
from sidespeak_rules.maths import ladder


@pytest.mark.parametrize("step", range(len(ladder.TIME)))
def test_each_step_is_read_by_its_own_name(step):
    assert times.read(ladder.TIME[step]) == step
    assert times.own_words(ladder.TIME[step]) == ""


@pytest.mark.parametrize(
    ("typed", "step"),
    [
        ("two days", "a few days"),
        ("a couple of days", "a few days"),
        ("Three nights", "a few days"),
        ("2-3 weeks", "a few weeks"),
        ("one or two hours", "an hour"),
        ("twenty-four hours", "a day"),
        ("forty five minutes", "half an hour"),
        ("fifteen minutes", "15 minutes"),
        ("quarter of an hour", "15 minutes"),
        ("half a day", "an afternoon"),
        ("an hour and a half", "an hour"),
        ("two and a half hours", "a few hours"),
        ("1 hour and 60 minutes", "a few hours"),
        ("1h30m", "an hour"),
        ("0.5 hours", "half an hour"),
        ("10 mins", "a few minutes"),
        ("8 hrs", "an afternoon"),
        ("a fortnight", "a few weeks"),
        ("all day", "a day"),
        ("hours", "a few hours"),
        ("moments", "a few moments"),
        ("0 days", "instant"),
        ("999999 years", "a lifetime"),
    ],
)
def test_a_time_is_the_longest_step_that_it_reaches(typed, step):
    assert ladder.TIME[times.read(typed)] == step


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "a jiffy",
        "the rest of the day",
        "2",
        "-2 days",
        "two three days",
        "2 days late",
        "1,5 hours",
        "9" * 400 + " days",
    ],
)
def test_a_time_that_cannot_be_read_whole_is_refused(typed):
    with pytest.raises(Explained):
        times.read(typed)


@pytest.mark.parametrize("typed", ["night", "a night", "Overnight", "one night", "a good night's sleep", "the night"])
def test_a_nights_rest_is_known_by_its_usual_names(typed):
    assert times.rest(typed) == "night"
