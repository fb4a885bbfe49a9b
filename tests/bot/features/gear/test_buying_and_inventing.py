"""Buying and inventing, through the real bot."""

import pytest

from sidespeak_rules.characters.inventing import OnlyOrdinaryItems
from sidespeak_rules.characters.new_items import NameIsCarried
from tests.support.worded import worded


async def test_a_purchase_shows_the_gm_all_that_the_item_does(table):
    await table.gm.does("character set", character="Bran", skills="Resources 2", exception=True)
    card = await table.bran("buy", item="Harpoon (2 dice, Weapons)", cost="Average")
    assert "Harpoon (2 dice, Weapons, range 0)" in card.text
    await table.gm.press(card, "GM: allow it")
    assert "Harpoon" in (await table.bran("sheet")).text
    card = await table.bran("buy", item="Spyglass", cost="Fair")
    assert (await table.bran.press(card, "GM: allow it")).refusal
    await table.gm.press(card, "GM: no")
    assert "does not allow Bran to have Spyglass" in card.text


async def test_a_tinkerer_sees_the_odds_then_rolls_and_has_the_device_working(table):
    await table.gm.does("character set", character="Bran", talents="tinkerer", skills="Tinkerer 3", exception=True)
    form = await table.bran("invent", name="Storm Compass", cost="Average")
    told = await table.bran.fill(form, effects="+1 Sailing\ncan dive")
    assert "61.7% to succeed" in told.all_text
    assert all(each in told.news for each in ("Good (+3)", "a day"))
    rolled = await table.bran.does("accept")
    assert "Bran can build Storm Compass" in rolled.news
    await table.gm.does("accept")
    assert "Storm Compass +1" in (await table.bran("roll", what="Sailing", stunt="Storm Compass")).text


async def test_what_cannot_be_invented_is_refused_with_the_cause(table):
    assert await worded(OnlyOrdinaryItems, table.bran.is_refused("invent", name="Kite", effects="can fly"))
    assert "Bran can build Kite" in (await table.bran("invent", name="Kite", effects="none")).text
    assert "the GM" in await table.bran.is_refused("accept")
    assert await worded(NameIsCarried, table.bran.is_refused("buy", item="Sword (3 dice, Weapons)", cost="Fair"))


async def test_a_count_of_improvements_that_is_not_the_bots_is_marked(table):
    await table.gm.does("character set", character="Bran", talents="tinkerer", exception=True)
    assert "by hand" in (await table.bran("invent", name="Kite", effects="can fly", improvements=0)).text


@pytest.fixture
async def tinkerer(table):
    await table.gm.does("character set", character="Bran", talents="tinkerer", skills="Tinkerer 3", exception=True)


async def test_a_description_is_kept_and_the_card_says_which_effects_are_applied(table, tinkerer):
    description = "A brass tube (very shiny). It gives me +1 to Sailing in storms"
    told = await table.bran.fill(await table.bran("invent", name="Storm Glass"), effects=description)
    assert "applies “+1 Sailing when in storms”" in told.news
    await table.bran.does("accept")
    await table.gm.does("accept")
    assert description in (await table.bran("sheet")).text
    roll = await table.bran("roll", what="Sailing")
    assert "Storm Glass +1" not in roll.text
    await table.bran.press(roll, "+1 when in storms")
    assert "Storm Glass +1" in roll.text


async def test_a_description_with_no_effect_in_it_counts_as_one_improvement(table, tinkerer):
    card = await table.bran.does("invent", name="Hook Gun", effects="shoots a hook up to 30 feet, then winds it in")
    assert "then winds it in" in card.text
    assert "no effect" in card.text
    assert "Average (+1)" in card.text


async def test_anyone_may_describe_an_ordinary_item(table):
    assert "Bran can build Kite" in (await table.bran.does("invent", name="Kite", effects="flies very high")).text


async def test_a_description_outlasts_a_file_and_a_new_name(table, tinkerer):
    await table.bran.does("invent", name="Hook Gun", effects="shoots a hook: far, and fast")
    await table.gm.does("accept")
    file = await (await table.bran("character export")).file()
    assert "nothing to change" in await table.bran.is_refused("character import", file=file)
    await table.gm.does("character set", character="Bran", gear="Sword, Old Faithful (toy, gift)")
    assert (await table.sheet("Bran")).sheet.gear[1].text == "shoots a hook: far, and fast"


async def test_a_refused_form_opens_again_with_its_text(table, tinkerer):
    form = await table.bran("invent", name="Fog Lens")
    refused = await table.bran.fill(form, effects="lets me see through fog", cost="Fair", improvements="many")
    assert refused.refusal

    await table.bran.press(refused, "Open the form again")  # and it is closed unsent
    again = await table.bran.press(refused, "Open the form again")

    assert again.fields["effects"]["value"] == "lets me see through fog"
    assert [each["value"] for each in again.fields["cost"]["options"] if each.get("default")] == ["Fair"]
    assert "Bran designs Fog Lens" in (await table.bran.fill(again, improvements="")).news


@pytest.mark.parametrize(
    ("typed", "steps"), [("", range(-4, 5)), ("1", [1]), ("+1", [1]), ("-1", [-1]), ("0", [0]), ("rush", range(-4, 0))]
)
async def test_the_pace_of_an_invention_is_offered_by_name_and_by_number(table, typed, steps):
    assert [each["value"] for each in await table.bran.suggestions("invent", "steps", typed)] == list(steps)


async def test_a_typed_number_of_steps_is_added_to_the_roll(table):
    assert "+2" in (await table.bran("invent", name="Kite", effects="none", steps=2)).text


@pytest.mark.parametrize(("cost", "is_money"), [("5 crowns", True), ("$5", True), ("Goood", False)])
async def test_a_price_in_money_is_answered_with_ranks_and_a_typo_with_its_rank(table, cost, is_money):
    refusal = await table.bran.is_refused("buy", item="Rope", cost=cost)
    assert ("Good" in refusal, "Average" in refusal) == (True, is_money)
