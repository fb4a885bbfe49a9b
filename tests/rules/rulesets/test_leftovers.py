"""Rules with room for what a sheet has kept from earlier ones."""

from dataclasses import replace

import pytest

from sidespeak_rules.rulesets import ISLANDS, SOTC, leftovers
from sidespeak_rules.state.character import Character, Consequence, Wounds
from sidespeak_rules.state.ruleset import TrackRule
from sidespeak_rules.state.sheet import Frame, Gear, Sheet, Stunt
from tests.support.rules import item, stunt
from tests.support.rulesets import VOID


def holding(**parts):
    return Character(0, Sheet("Ada", **parts))


def hurt(marks, *consequences, role="player"):
    return Character(0, Sheet("Ada"), role, wounds=Wounds(marks, list(consequences)))


ART = {"skills": {**VOID.skills, "Art": ""}}
MILD = {"consequences": {"mild": 0, **VOID.consequences}}


@pytest.mark.parametrize(
    ("character", "more"),
    [
        (holding(skills={"Art": 1}), ART),
        (holding(gear=[Gear("Brush", skill="Art")]), ART),
        (holding(gear=[item("Brush", "+1 Art")]), ART),
        (holding(stunts=[Stunt("A", skill="Art")]), ART),
        (holding(stunts=[stunt("A", "+1 against Art")]), ART),
        (holding(frame=Frame(steering="Art")), ART),
        (
            holding(stunts=[stunt("A", "+1 Health box; +1 Body box")]),
            {"tracks": {**VOID.tracks, "Health": TrackRule(1)}},
        ),
        (hurt({"Luck": [1]}), {"tracks": {**VOID.tracks, "Luck": TrackRule(1)}}),
        (hurt({"Body": [2, 3, 5]}), {"tracks": {**VOID.tracks, "Body": replace(VOID.tracks["Body"], boxes=5)}}),
        (hurt({"Hull": [9]}, role="vehicle"), {}),
        (hurt({}, Consequence("mild", "Cut")), MILD),
        (holding(stunts=[stunt("A", "forces a consequence")]), MILD),
        (holding(talents=["physical magus"]), {"features": ("gear-dice", "magic", "counterattack")}),
        (holding(talents=["tinkerer"]), {"features": ("gear-dice", "toys", "counterattack")}),
        (holding(wild_talents=["Lucky"]), {"features": ("gear-dice", "wild-talents", "counterattack")}),
        (replace(holding(), advances=1), {"features": ("advances", "gear-dice", "counterattack")}),
    ],
)
def test_the_rules_are_widened_by_just_what_a_character_holds(character, more):
    assert leftovers.widened(VOID, holding(), character).is_same_as(replace(VOID, **more))


def test_only_a_companions_marks_bring_back_the_rules_that_gave_it_boxes():
    characters = (
        hurt({"Health": [1]}, role="companion"),
        hurt({"Luck": [1]}),
        replace(holding(skills={"X": 1}), role="companion"),
    )
    assert [leftovers.widened(SOTC, one).companions for one in characters] == ["reloaded", "classic", "classic"]


def test_dice_are_left_over_only_where_gear_has_none():
    armed = holding(gear=[ISLANDS.item("Sword"), Gear("Rope")])
    assert [leftovers.find(rules, armed).gear for rules in (ISLANDS, SOTC)] == [[], [ISLANDS.item("Sword")]]
