from dataclasses import replace

import pytest

from sidespeak.formats.characters import builder_fields, sheet_warnings
from sidespeak.formats.typed import catalog
from sidespeak_rules.characters import creation
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.approval_request import Draft
from sidespeak_rules.state.sheet import Gear, Sheet, Stunt
from tests.support.rules import stunt

AWKWARD = Sheet(
    "Pell",
    aspects={"other": ["None", "- Dash", "1. First", "Act first; think later", "Trailing,"]},
    wild_talents=["Act first; think later"],
    skills={"Art": 7, "Guns": 5, "Might": -1},
    gear=[Gear("Rope, 50 feet"), catalog.gear(ISLANDS, "Sword"), Gear("Net (2 dice)"), catalog.gear(ISLANDS, "Dagger")],
    languages=["Elvish, High"],
    stunts=[Stunt("Motto: Never", "as in [+1 stress] tales"), stunt("* Star", "+1 stress")],
)


def built(base=None, **typed):
    typed = {key.replace("_", "-"): text for key, text in typed.items()}
    sheet, errors = builder_fields.sheet_of(
        ISLANDS, Draft(id=1, author=1, player=1, base=base or Sheet("Pell"), typed=typed)
    )
    assert errors == []
    return sheet


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Act first; think later", "Act first; think later"),
        ("*Very* Tall", "*Very* Tall"),
        ("**Very** Tall", "**Very** Tall"),
        ("* *Very* Tall", "*Very* Tall"),
        ("*Tall", "Tall"),
        ("- “Never again”", '"Never again"'),
        ('-"Never again"', '"Never again"'),
        ("• 'Tis Nothing", "'Tis Nothing"),
        ("- 9 Lives", "9 Lives"),
        ("2) Tall,", "Tall"),
        ("-40 and Smiling", "-40 and Smiling"),
        ("1.5 Legs", "1.5 Legs"),
    ],
)
def test_a_line_of_a_form_is_one_entry(typed, read):
    sheet = built(other_aspects=typed, gear=typed, stunts=typed)
    assert (sheet.all_aspects, sheet.gear, sheet.stunts) == ([read], [Gear(read)], [Stunt(read)])


def test_a_sheet_saved_untouched_does_not_change():
    assert built(AWKWARD, **builder_fields.fields_of(ISLANDS, AWKWARD) | {"catalog": "Sword\nDagger"}) == AWKWARD


def test_adding_a_line_leaves_the_other_lines_as_they_were():
    was = builder_fields.fields_of(ISLANDS, AWKWARD)
    added = {"other-aspects": "New", "gear": "New", "stunts": "New", "languages": "New", "good": "Fists"}
    sheet = built(AWKWARD, **{key: f"{was[key]}\n{text}" for key, text in added.items()})
    assert sorted(sheet.gear, key=str) == sorted([*AWKWARD.gear, Gear("New")], key=str)
    assert replace(sheet, gear=AWKWARD.gear) == replace(
        AWKWARD,
        aspects={"other": [*AWKWARD.all_aspects, "New"]},
        stunts=[*AWKWARD.stunts, Stunt("New")],
        languages=["Elvish, High", "New"],
        skills=AWKWARD.skills | {"Fists": 3},
    )


def test_breaking_a_line_in_two_is_a_change():
    base = Sheet("Pell", gear=[Gear("Rope Spyglass")])
    assert built(base, gear="Rope\nSpyglass").gear == [Gear("Rope"), Gear("Spyglass")]


def test_a_draft_typed_with_separators_is_read_as_before_or_remarked_on():
    sheet = built(AWKWARD, languages="Elvish, High, Reef Cant")
    assert sheet.languages == ["Elvish, High", "Reef Cant"]
    sheet = built(gear="Spyglass, Compass", other_aspects="Brave; Loyal\nLate, but Thorough")
    (warning,) = sheet_warnings.find(ISLANDS, sheet)
    assert "“Spyglass, Compass” and “Brave; Loyal”" in warning
    assert "Thorough" not in warning


@pytest.mark.parametrize("name", ISLANDS.spreads)
def test_every_ready_spread_is_legal_and_spends_every_point(name):
    spread, errors = builder_fields.sheet_of(
        ISLANDS, Draft(author=1, player=1, typed={"name": "Pell"} | builder_fields.spread(ISLANDS, name))
    )
    assert (errors, creation.problems(ISLANDS, spread), spread.points) == ([], [], 35)
