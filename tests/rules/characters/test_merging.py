from dataclasses import replace

from sidespeak_rules.characters.merging import Merged, merge
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.sheet import Gear, Sheet, Stunt
from tests.support.rules import stunt

DAGGER, ROPE, NET = Gear("Dagger", 1), Gear("Rope"), Gear("Net")
BASE = Sheet("Ada", skills={"Art": 2, "Guns": 1}, gear=[DAGGER, DAGGER], aspects={"other": ["Bold", "Tall"]})


def merged(edit, meanwhile, base=BASE):
    return merge(ISLANDS, base, replace(base, **edit), replace(base, **meanwhile))


def test_an_edit_to_an_unchanged_sheet_is_taken_whole_and_in_its_own_order():
    edit = {"name": "Eve", "people": "Merrow", "homeland": "Reef", "gear": [ROPE, DAGGER], "raised_to": [2]}
    assert merged(edit, {}) == Merged(replace(BASE, **edit))


def test_an_edit_keeps_whatever_else_has_changed_meanwhile():
    edit = {"skills": {"Art": 2, "Might": 1}, "languages": ["Old"], "talents": ["tinkerer"], "stunts": [Stunt("A")]}
    meanwhile = {"skills": {"Art": 3, "Guns": 1}, "languages": ["Older"], "talents": ["somatic magus"]}
    meanwhile |= {"people": "Merrow", "raised_to": [3], "stunts": [Stunt("B")]}
    both = {"skills": {"Art": 3, "Might": 1}, "languages": ["Older", "Old"], "stunts": [Stunt("B"), Stunt("A")]}
    both |= {"talents": ["somatic magus", "tinkerer"]}
    assert merged(edit, meanwhile) == Merged(replace(BASE, **(meanwhile | both)))


def test_where_both_changed_one_thing_differently_the_edit_wins_and_the_clash_is_named():
    edit = {"name": "Eve", "people": "Merrow", "skills": {"Art": 1}, "gear": [Gear("Net", 2)], "languages": ["OLD"]}
    meanwhile = {"name": "Ida", "people": "Merrow", "skills": {"Art": 3}, "gear": [NET], "languages": ["Old"]}
    edit, meanwhile = edit | {"stunts": [stunt("A", "1 fp")]}, meanwhile | {"stunts": [Stunt("A")]}
    assert merged(edit, meanwhile) == Merged(replace(BASE, **edit), ["name", "Art", "OLD", "Net", "A"])


def test_two_daggers_less_one_is_one_and_the_same_gift_twice_is_one():
    result = merged({"gear": [DAGGER, ROPE]}, {"gear": [DAGGER, DAGGER, NET, ROPE]})
    assert result == Merged(replace(BASE, gear=[DAGGER, NET, ROPE]))


def test_another_of_an_item_already_held_is_no_clash():
    assert merged({"gear": [DAGGER] * 3}, {"gear": [DAGGER, DAGGER, NET]}).sheet.gear == [DAGGER, DAGGER, NET, DAGGER]


def test_an_aspect_is_in_one_phase_only_and_a_wild_talent_goes_with_its_aspect():
    edit = {"aspects": {"homeland": ["Lucky"], "other": ["Bold", "Tall"]}, "wild_talents": ["Lucky", "Tall"]}
    result = merged(edit, {"aspects": {"other": ["Bold"], "bought": ["LUCKY"]}, "wild_talents": ["Bold"]})
    assert result.sheet.aspects == {"homeland": ["Lucky"], "other": ["Bold"]}
    assert (result.sheet.wild_talents, result.clashes) == (["Bold", "Lucky"], [])


def test_two_spellings_of_one_new_aspect_clash():
    result = merged({"aspects": {"other": ["Lucky"]}}, {"aspects": {"other": ["LUCKY"]}})
    assert result == Merged(replace(BASE, aspects={"other": ["Lucky"]}), ["Lucky"])
