from dataclasses import replace
from functools import partial

import pytest

from sidespeak.reading import catalog, drafts, lists, phrases, remarks
from sidespeak_rules import Refused
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.request import Draft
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
    sheet, errors = drafts.sheet_of(ISLANDS, Draft(id=1, author=1, player=1, base=base or Sheet("Pell"), typed=typed))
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


def test_none_empties_a_list_only_when_it_is_alone():
    assert lists.lines("- none\n") == []
    assert lists.lines("Nothing\n-\nTall") == ["Nothing", "Tall"]


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("A; B", ["A", "B"]),
        ("Late, but Thorough;", ["Late, but Thorough"]),
        ("Late, but Thorough; B", ["Late, but Thorough", "B"]),
        ("1,000 Cuts", ["1,000 Cuts"]),
        ("Motto: Rum, then Guns", ["Motto: Rum, then Guns"]),
        ("Old, Known", ["Old, Known"]),
        ("B; Act first; think later", ["B", "Act first; think later"]),
        ("Act first; think later", ["Act first; think later"]),
    ],
)
def test_an_options_aspects(typed, read):
    assert lists.worded(typed, "aspect", known=["Old, Known", "Act first; think later"]) == read


@pytest.mark.parametrize(("typed", "on"), [("A, B", ";"), ("A | B", ";"), ("A; B", "|"), ("A: one, B: two", "|")])
def test_a_doubtful_option_is_refused_with_a_way_to_say_either(typed, on):
    with pytest.raises(Refused) as refused:
        lists.worded(typed, "thing", on)
    assert f"For several, put {on} between them. For one, put {on} at its end" in str(refused.value)
    assert lists.worded(typed + on, "thing", on) == [typed]


@pytest.mark.parametrize(
    ("reading", "typed"),
    [
        (partial(phrases.read_stunt, ISLANDS), "A [+1 stress]; B [+1 Health box]"),
        (partial(phrases.read_stunt, ISLANDS), "A [+1 Wepons], B [+1 Health box]"),
        (partial(phrases.read_stunt, ISLANDS), "A [+1 stress]: hits hard"),
        (partial(phrases.read_stunt, ISLANDS), "A [+1 stress"),
        (partial(phrases.read_gear, ISLANDS), "Harpoon (2 dice, Weapons), Net (1 die, Fists)"),
        (partial(phrases.read_gear, ISLANDS), "Harpoon (2 dice), Net"),
    ],
)
def test_numbers_in_the_middle_of_a_line_are_not_lost(reading, typed):
    with pytest.raises(Refused, match="For several"):
        reading(typed)


def test_other_brackets_in_a_stunt_are_text():
    assert phrases.read_stunt(ISLANDS, "A: [good for nothing] else [+1 stress]") == stunt(
        "A", "+1 stress", "[good for nothing] else"
    )


def test_a_sheet_saved_untouched_does_not_change():
    assert built(AWKWARD, **drafts.fields_of(ISLANDS, AWKWARD) | {"catalog": "Sword\nDagger"}) == AWKWARD


def test_adding_a_line_leaves_the_other_lines_as_they_were():
    was = drafts.fields_of(ISLANDS, AWKWARD)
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
    assert remarks.on(ISLANDS, sheet) == [
        "Read as one entry each: “Spyglass, Compass” and “Brave; Loyal”. If you meant several, give each its own line."
    ]


@pytest.mark.parametrize(("name", "remark"), [("50 feet", "an item by itself"), ("Net [2 dice]", "only text")])
def test_an_item_that_looks_cut_or_unread_is_remarked_on(name, remark):
    assert remark in remarks.on(ISLANDS, Sheet("Pell", gear=[Gear(name)]))[0]
