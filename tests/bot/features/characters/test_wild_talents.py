"""Wild Talents' powers and spells on items, through the real bot."""

import pytest

from sidespeak.errors import Explained
from sidespeak.formats.characters import wild_talents
from sidespeak_rules.state.sheet import Sheet

POWER = "He breathes water, and dries out on land"


def gifted(name, kind=""):
    return (
        "sheet.yaml",
        f"name: {name}\n{kind}aspects: [Gills]\nwild-talents: [Gills]\npowers:\n  gills: {POWER}\n".encode(),
    )


async def test_a_power_shows_on_the_sheet_and_when_it_is_invoked_or_compelled(table):
    await table.gm.does("character import", file=gifted("Bran"))
    assert POWER in (await table.bran("sheet")).text
    assert POWER in (await table.bran("invoke", aspect="Gills", effect="story")).text
    assert POWER in (await table.gm.does("compel", character="Bran", aspect="Gills")).news
    exported = await (await table.gm("character export", character="Bran")).file()
    assert "nothing to change" in await table.gm.is_refused("character import", file=exported)
    await table.gm.does("character set", character="Bran", aspects="Landlubber", wild_talents="none")
    assert POWER not in (await table.bran("sheet")).text


async def test_an_npcs_power_stays_the_gms(table):
    await table.gm.does("character import", file=gifted("Ogre", "kind: npc\n"))
    await table.gm.does("npc reveal", name="Ogre", aspect="Gills")
    news = (await table.gm.does("compel", character="Ogre", aspect="Gills")).news
    assert "Gills" in news
    assert POWER not in news


def test_a_forms_line_is_cut_after_the_aspect_even_if_that_has_a_colon():
    sheet = Sheet("Bran", wild_talents=["Gift: Gills", "Second Sight"])
    assert wild_talents.read_powers(sheet, "Gift: Gills: swims: fast\nsecond: sees") == {
        "Gift: Gills": "swims: fast",
        "Second Sight": "sees",
    }
    for bad in ("Second Sight", "Wings: flies", "Second: one\nSecond Sight: two"):
        with pytest.raises(Explained):
            wild_talents.read_powers(sheet, bad)


async def test_a_spell_on_a_sword(table):
    card = await table.mira("cast", target="Bran", item="sword", modifier=2)
    assert "would give Bran's Sword +" in card.text
    await table.mira.does("accept")
    assert "with Sword for 1 roll" in (await table.bran("sheet")).text
    assert "Mira's spell +" in await (await table.bran("attack", target="Ogre")).sums()
    assert "nothing" in await table.mira.is_refused("cast", target="Ogre", item="Club"), "no item of his is known"
