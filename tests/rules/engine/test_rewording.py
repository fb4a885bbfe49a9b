"""What refers to an aspect, a stunt or an item by its name follows when that is reworded."""

from dataclasses import replace

import pytest

from sidespeak_rules.characters.managing import Correct
from sidespeak_rules.characters.merging import merge
from sidespeak_rules.engine import rewording
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.aspects import Aspects, Dropped, FreeTag, Placed, Spell
from sidespeak_rules.state.audience import EVERYONE
from sidespeak_rules.state.sheet import Gear, Sheet
from tests.support.rules import BRAN, GM, OGRE, THREAD


def having(*aspects, **parts):
    return Sheet("Ada", aspects={"other": list(aspects)}, **parts)


def correct(table, who, **parts):
    table.play(GM, Correct(who, replace(table[who], sheet=replace(table[who].sheet, **parts)), exception=True))


@pytest.mark.parametrize(
    ("now", "wordings"),
    [
        (["Tall", "Gills"], {}),
        (["Tall", "Born with Gills", "Rich"], {"Gills": "Born with Gills"}),
        (["Fish Blood", "Tall"], {"Gills": "Fish Blood"}),
        (["Fish Blood", "Tall", "Rich"], {}),
        (["Tall"], {}),
    ],
)
def test_an_aspect_is_paired_with_one_like_it_or_with_the_one_in_its_place(now, wordings):
    assert rewording.of_aspects(having("Gills", "Tall"), having(*now)) == wordings


def test_a_power_that_one_change_rewrites_follows_the_wording_from_another():
    base = having("Gills", wild_talents=["Gills"], powers={"Gills": "Swims"})
    reworded = having("Fish Blood", wild_talents=["Fish Blood"], powers={"Fish Blood": "Swims"})
    rewritten = replace(base, powers={"Gills": "Dives"})
    assert merge(ISLANDS, base, reworded, rewritten).sheet.powers == {"Fish Blood": "Dives"}
    assert merge(ISLANDS, base, rewritten, reworded).sheet.powers == {"Fish Blood": "Dives"}


def test_a_secret_aspect_stays_secret_when_it_is_reworded(table):
    correct(table, BRAN, aspects={"other": ["The Lost Heir"]})
    table.arrange(BRAN, private={"The Lost Heir": [THREAD]})
    correct(table, BRAN, aspects={"other": ["Son of the King"]})
    assert table[BRAN].as_seen_by(EVERYONE).sheet.all_aspects == []


@pytest.mark.parametrize(("who", "tagged"), [(BRAN, ["Slow Witted"]), (OGRE, [])])
def test_a_free_tag_follows_a_corrected_aspect_unless_the_sheet_is_secret(table, who, tagged):
    correct(table, who, aspects={"other": ["Slow Wited"]})
    table.arrange(who, aspects=Aspects(tags=[FreeTag(aspect="Slow Wited", maker=BRAN, contributor="", known_to=None)]))
    correct(table, who, aspects={"other": ["Slow Witted"]})
    assert [tag.aspect for tag in table[who].aspects.tags] == tagged


def test_a_renamed_weapon_keeps_its_spell_and_stays_where_it_was_dropped(table):
    dropped = Placed(name="Disarmed", known_to=None, dropped=Dropped("Axe", 1))
    spell = Spell(card=0, caster=BRAN, size=2, skill=None, known_to=None, rolls=1, item="Axe")
    table.arrange(BRAN, gear=[Gear("Axe", 1, "Weapons")], aspects=Aspects([dropped]), spells=[spell])
    correct(table, BRAN, gear=[Gear("Biter", 1, "Weapons")])
    assert table[BRAN].spells[0].item == "Biter"
    assert table[BRAN].aspects.dropping("Biter")
