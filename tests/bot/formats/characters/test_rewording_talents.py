"""What becomes of a Wild Talent when the GM types a character's aspects again."""

import pytest

from sidespeak.errors import Explained
from sidespeak.formats.characters import corrections
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.sheet import Sheet

POWER = "The dead answer."


def corrected(aspects, talents=None):
    sheet = Sheet(
        "Mira",
        aspects={"other": ["Temple Chorister", "Speaks to Ghosts"]},
        wild_talents=["Speaks to Ghosts"],
        powers={"Speaks to Ghosts": POWER},
    )
    return corrections.corrected(ISLANDS, Character(0, sheet), {"aspects": aspects, "wild-talents": talents}).sheet


OTHER_WORDS = pytest.mark.parametrize(
    "aspects", ["Temple Chorister; Medium", "Medium; Choir Girl", "Temple Chorister; Choir Girl; Medium"]
)


@OTHER_WORDS
def test_with_quite_other_words_the_gm_is_asked_what_becomes_of_the_power(aspects):
    with pytest.raises(Explained) as refusal:
        corrected(aspects)
    assert "wild-talents" in refusal.value.details[0]


@OTHER_WORDS
@pytest.mark.parametrize("talent", ["Medium", "medium", "Med"])
def test_the_power_goes_to_the_new_aspect_that_is_named_as_the_wild_talent(aspects, talent):
    assert corrected(aspects, talent).powers == {"Medium": POWER}


@pytest.mark.parametrize(("aspects", "talents"), [("Temple Chorister", None), ("Temple Chorister; Medium", "none")])
def test_a_wild_talent_can_still_be_taken_away(aspects, talents):
    assert corrected(aspects, talents).wild_talents == []
