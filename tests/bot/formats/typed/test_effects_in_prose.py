"""Descriptions as players write them, and the effects that are recognised in each."""

import pytest

from sidespeak.formats.characters import gear_and_stunt_entries, sheets
from sidespeak.formats.stat_blocks import reader as stat_block_reader
from sidespeak.formats.typed import effects_in_prose, gear_and_stunts
from sidespeak.formats.typed.plain_data import Reader
from sidespeak_rules.effect_notation import writing
from sidespeak_rules.rulesets import ISLANDS, SOTC
from sidespeak_rules.state.sheet import Gear, Sheet, Stunt


def recognised(text, rules=ISLANDS):
    return "; ".join(writing.phrases(effects_in_prose.effects_in(rules, text)))


@pytest.mark.parametrize(
    ("text", "effects"),
    [
        ("+2 to Tinkerer when blowing things up", "+2 Tinkerer when blowing things up"),
        ("gives me +1 to Sailing in storms", "+1 Sailing when in storms"),
        ("A brass spyglass that gives +2 on Alertness rolls at sea.", "+2 Alertness when at sea"),
        ("Sticky boots. They give a +2 bonus to Athletics for climbing!", "+2 Athletics when climbing"),
        ("When I'm outnumbered, I get +1 to Fists.", "+1 Fists when I'm outnumbered"),
        ("while underwater you gain +2 Stealth", "+2 Stealth when underwater"),
        ("Because I grew up on the docks, I get +2 to Contacting when in port.", "+2 Contacting when in port"),
        ("+2 to attack with Guns when I have the high ground", "+2 Guns when attacking and I have the high ground"),
        ("+2 to create an advantage with Deceit", "+2 Deceit when creating an advantage"),
        ("+1 to Guns, Archery and Weapons vs. minions", "+1 Guns or Archery or Weapons against minions"),
        ("+2 Athletics when climbing, jumping or swimming", "+2 Athletics when climbing or jumping or swimming"),
        ("+2 Burglary to pick locks", "+2 Burglary when trying to pick locks"),
        ("Stealth +2, but only at night", "+2 Stealth when at night"),
        ("+2 to Stealth. Only works in the dark.", "+2 Stealth when in the dark"),
        ("+1 Guns within 2 zones", "+1 Guns when within two zones"),
        ("+1 Guns and +1 Fists while aboard ship", "+1 Guns when aboard ship; +1 Fists when aboard ship"),
        ("+2 Might when lifting and +1 Endurance", "+2 Might when lifting; +1 Endurance"),
        ("+2 to Might but -1 to Stealth", "+2 Might; -1 Stealth"),
        (
            "I can use Might instead of Intimidation if they can see me",
            "Might instead of Intimidation when they can see me",
        ),
        ("Once per session, I can use Art in place of Rapport.", "Art instead of Rapport; once per session"),
        ("Spend a fate point to get +3 Resolve against fear", "+3 Resolve against fear; 1 fate point"),
        ("+2 Guns (one time per scene)", "+2 Guns; once per scene"),
        ("A tonic that heals a mild consequence. Three doses.", "clears a mild consequence; 3 uses"),
        ("does 2 extra damage against sea monsters", "+2 stress against sea monsters"),
        ("A drill that ignores armor", "ignores armor when using it"),
        ("no penalty from darkness when shooting", "ignores darkness when shooting"),
        ("Padded coat. Gives me an extra Health box.", "+1 Health box"),
        ("+1 to Sailing and lets me talk to gulls", "+1 Sailing"),
        ("+1 when attacking; ranged weapons alone", "+1 when attacking and its description allows"),
        ("Adds 2 to my Guns rolls when sniping", "+2 Guns when sniping"),
        ("Wearer gets +2 to Empathy, usable twice per session", "+2 Empathy; twice per session"),
        ("A hat that gives me +1 to Rapport with nobles", "+1 Rapport when it is with nobles"),
        ("+1 when I defend", "+1 when defending"),
        ("+1 Guns when aiming. Once a scene, +2 Fists.", "+1 Guns when aiming; +2 Fists once per scene"),
        ("+1 Guns when aiming. +2 to Shoot at night.", "+1 Guns when aiming"),
        ("Spend 1 FP to get +2 Might. You also ignore armor.", "+2 Might; 1 fate point"),
        (
            "lets me see through fog and spot reefs at night",
            "ignores fog when trying to see through fog and spot reefs at night",
        ),
    ],
)
def test_an_effect_is_recognised_with_all_that_limits_it(text, effects):
    assert recognised(text) == effects


@pytest.mark.parametrize(
    "text",
    [
        "shoots a grappling hook up to 30 feet",
        "A clockwork crab that fetches things (slowly), and bites.",
        "good for nothing",
        "I ignore my critics",
        "My allies get +2 to Guns",
        "gives an ally +2 to Guns",
        "When I shout at my crew, they get +1 to Sailing",
        "Enemies take -2 to Alertness",
        "A flash bomb that gives -2 to Alertness",
        "+2 to my friend's Guns",
        "+2 to Shoot when aiming",
        "+2",
        "gives +1 Alertness to everyone on my ship",
        "+2 to Art for singing, +1 for dancing",
        "+2 to Guns damage",
        "+2 to Stealth and Sneaking at night",
        "+2 Guns once a day",
        "+1 Health box; at sea",
        "On land. +2 initiative",
        "+2 Guns the first time I fire in a scene",
        "+2 Guns when I fire for the first time",
        "+2 Guns unless it is raining",
        "+2 Weapons when on foot, but not when attacking",
        "+2 to Guns or +2 to Fists",
        "I never get +2 to Guns",
        "I hide behind a barrel and get +2 to Guns",
        "+1 when defending. Doesn't work against magic.",
        "+1 when defending. Needs an hour to wind up.",
        "When the moon is full I turn into a wolf. I get +2 to Fists when attacking.",
        "When I spend a fate point to invoke an aspect, I get +3 Guns",
        "I take +1 stress from fire",
        "I get +1 stress when hit",
        "heals a mild consequence on an ally",
        "+1 Guns when aiming, and once per session +2 Fists",
        "+99 to Guns",
        "",
    ],
)
def test_nothing_is_applied_where_it_might_go_further_than_the_text(text):
    assert recognised(text) == ""


@pytest.mark.parametrize("rules", [ISLANDS, SOTC], ids=["islands", "sotc"])
def test_the_librarys_own_descriptions_hold_no_effects(rules):
    assert [stunt.name for stunt in rules.stunts if recognised(stunt.text, rules)] == []


LINE = "Demolitions: +2 to Tinkerer when blowing things up"
NAME, TEXT = LINE.split(": ")


def stunts_read(typed):
    return sheets.sheet(Reader(), ISLANDS, {"stunts": [typed]}, Sheet("Ada"), saved=True).stunts


@pytest.mark.parametrize("typed", [LINE, {NAME: TEXT}, {"name": NAME, "text": TEXT}])
def test_a_stunt_with_no_brackets_keeps_its_text_and_gets_its_effects(typed):
    assert stunts_read(typed) == [Stunt(NAME, TEXT, effects_in_prose.effects_in(ISLANDS, TEXT))]


def test_a_pasted_stunt_gets_its_effects():
    (stunt,) = stat_block_reader.read(ISLANDS, f"Ada\nStunts:\n- {LINE}").sheet.stunts
    assert gear_and_stunts.stunt_effects(stunt) == ["+2 Tinkerer when blowing things up"]


@pytest.mark.parametrize("typed", [f"{LINE} []", gear_and_stunt_entries.write_stunt(Stunt(NAME, TEXT))])
def test_a_stunt_that_is_said_to_have_no_effects_gets_none(typed):
    assert stunts_read(typed) == [Stunt(NAME, TEXT)]


def test_brackets_take_the_place_of_what_the_text_says():
    assert gear_and_stunts.stunt_effects(gear_and_stunts.read_stunt(ISLANDS, f"{LINE} [+1 Guns]")) == ["+1 Guns"]


@pytest.mark.parametrize(
    ("description", "traits", "is_kept"),
    [
        ("+1 Sailing, can dive", ["+1 Sailing", "can dive"], False),
        ("2 dice\nWeapons", ["2 dice", "Weapons", "range 0"], False),
        ("2 dice, Weapons, hums a sea shanty", ["2 dice", "Weapons", "range 0"], True),
        ("2 dice, Weapons, but only at night", [], True),
        ("2 dice, and it sparkles", [], True),
        ("ignores armor, can only be used at night", [], True),
        ("+2 to my friend's Guns", [], True),
        ("gives +2 languages when I am drunk", [], True),
        ("+1 Alertness to everyone on my ship", [], True),
        ("+1 Endurance against poison. Tastes awful.", ["+1 Endurance against poison"], True),
        ("Ignores armor the first time it hits", [], True),
        ("ignores fog for the whole crew", [], True),
        ("ignores thick fog", ["ignores thick fog"], False),
        ("2 dice with Burglary on simple locks", ["2 dice with Burglary when on simple locks"], True),
        ("deals 2 extra stress to undead", ["+2 stress against undead"], True),
        ("(((", [], True),
    ],
)
def test_an_items_description_is_kept_unless_its_traits_say_it_all(description, traits, is_kept):
    item = gear_and_stunts.described_gear(ISLANDS, Gear("Gizmo"), description)
    assert gear_and_stunts.gear_traits(item) == traits
    assert item.text == (description if is_kept else "")
