"""Time, treatment and the smaller rules, through the real bot."""

import pytest


async def test_a_task_shows_its_fastest_time_or_how_long_a_miss_would_take(table):
    card = await table.bran("roll", what="Weapons", time="1 day")
    assert "Time usually a day, and an hour at the fastest" in card.text
    card = await table.bran("roll", what="Might vs Good", time="an hour")
    assert (await table.bran.press(card, "GM: let it take an afternoon")).refusal
    await table.gm.press(card, "GM: let it take")
    assert "Bran succeeds by taking an afternoon" in card.text
    assert "usually an hour, and it took an afternoon" in card.text
    assert "a few moments" in await table.bran.is_refused("roll", time="a jiffy")


async def test_a_friend_treats_a_consequence_and_a_shorter_rest_clears_it(table):
    await table.gm.does("character set", character="Bran", moderate="Cracked Ribs")
    card = await table.mira("recover", character="Bran", consequence="ribs", modifier=4)
    await table.mira.press(card, "Accept")
    assert "an hour" in card.text
    assert "treated: rest for an hour" in (await table.bran("sheet")).text
    exported = await (await table.gm("character export", character="Bran")).file()
    assert "nothing to change" in await table.gm.is_refused("character import", file=exported)
    assert "Cracked Ribs" in (await table.gm.does("scene rest", length="an hour")).news


@pytest.mark.parametrize(
    ("typed", "said"),
    [({}, "a night's rest"), ({"length": "two days"}, "two days"), ({"length": "8 hours"}, "8 hours")],
)
async def test_a_rest_is_called_what_the_gm_called_it(table, typed, said):
    news = (await table.gm.does("scene rest", **typed)).news
    assert said in news
    assert "afternoon" not in news


async def test_a_card_says_which_step_a_typed_time_counts_as(table):
    card = await table.bran("roll", what="Weapons", time="8 hours")
    assert "“8 hours” counts as an afternoon" in card.text


async def test_disarming_command_and_grit(table):
    await table.gm.does("npc add", name="Vane", skills="Leadership 4", grit=1)
    await table.gm.does("npc minions", name="Crew", count=3, quality="Good", leader="Vane", gear="Dagger")
    card = await table.gm("attack", target="Mira", as_="Vane", command=True)
    assert "Crew's Weapons +3 · group of 3 +1 · Leadership modifies +1" in await card.sums()
    await table.gm.does("npc detach", name="Crew")
    await table.gm("maneuver", as_="Ogre", aspect="Disarmed", skill="Fists", target="Bran", disarm=True, modifier=1)
    await table.bran.does("accept")
    card = await table.bran("attack", target="Vane", weapon="Sword", modifier=3)
    assert "picking it up -2" in await card.sums()
    told = await table.gm.does("consequence", as_="Vane", mild="Cut")
    assert "grit" not in told.news
    assert any("Offer a concession" in each.buttons for each in told.posted)
