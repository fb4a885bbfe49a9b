"""Reading a number as people type it in a form."""

import pytest

from sidespeak.errors import Explained
from sidespeak.features.counters import commands
from sidespeak.slash.declaring import declared


def read(text):
    return declared(commands.set_).options["by"].read(text)


@pytest.mark.parametrize(
    ("text", "number"),
    [("3", 3), ("+3", 3), ("−3", -3), ("3 days", 3), ("Two", 2), ("ten boxes", 10), ("1,200 gold", 1200)],
)
def test_a_number_may_be_a_word_or_say_what_it_counts(text, number):
    assert read(text) == number


@pytest.mark.parametrize(
    "text",
    ["1.5", "1,5", "0,500", "2d6", "2 k", "2 dozen", "two thirds", "3 or 4", "15 less", "spent 15", "9" * 5000],
    ids=lambda text: text[:12],
)
def test_text_that_may_mean_another_number_is_refused(text):
    with pytest.raises(Explained):
        read(text)
