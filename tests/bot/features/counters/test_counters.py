"""Counters and clocks in Discord: typed, tapped, kept secret, recapped and exported."""

import pytest

from sidespeak.exports import file as export_file
from sidespeak_rules.state.counter import THE_PARTY, Counter


async def readings(table):
    return {each.name: each.reading for each in (await table.game()).docs.every(Counter)}


def in_public(table):
    return " ".join(message.text for message in table.messages())


async def test_typed_commands_keep_a_number_and_a_clock(table):
    await table.bran.does("counter add", name="Money", value=400, owner="the party")
    await table.gm.does("counter add", name="Rising Tide", boxes=4, value=1)
    assert "Money 375" in (await table.mira.does("counter set", name="mon", by=-25)).public[0].text
    await table.gm.does("counter set", name="tide", value=2)
    listed = await table.mira("counter list")
    assert listed.private
    assert "Money 375" in listed.text
    assert "Rising Tide 2/4" in listed.text
    assert await table.mira.suggestions("counter set", "name") == [{"name": "Money", "value": "Money"}]
    await table.mira.is_refused("counter set", name="Tide", by=1)
    await table.gm.is_refused("counter set", name="Tide", by=1, value=3)
    await table.gm.is_refused("counter remove", name="Mon")
    await table.gm.does("counter remove", name="Money")
    assert await readings(table) == {"Rising Tide": "2/4"}
    await table.gm.does("undo")
    assert await readings(table) == {"Money": "375", "Rising Tide": "2/4"}


async def test_the_gm_adds_changes_reveals_and_removes_a_clock_by_tapping(table):
    form = await table.gm.tap(await table.gm("counter list"), "New clock")
    await table.gm.fill(form, name="Doom", boxes="6", tick="scene", secret="yes")
    listed = await table.gm("counter list")
    page = await table.gm.tap(listed, "Doom +1", "Doom +1", "Doom 2/6", "-1")
    form = await table.gm.tap(page, "Type a number")
    page = await table.gm.fill(form, by="3")
    assert await readings(table) == {"Doom": "4/6"}
    assert "Doom" not in in_public(table)
    await table.gm.tap(page, "Show it to the players")
    assert "Doom 4/6" in in_public(table)
    await table.gm.tap(await table.gm("counter list"), "Doom 4/6", "Remove")
    assert await readings(table) == {}


async def test_a_player_adds_one_by_tapping_and_an_older_button_still_works(table):
    form = await table.bran.tap(await table.bran("act"), "More", "Counters", "New counter", "The party")
    await table.bran.fill(form, name="Rations", value="5")
    assert [each.owner for each in (await table.game()).docs.every(Counter)] == [THE_PARTY]
    older = await table.mira("counter list")
    await table.bran.tap(await table.bran("counter list"), "Rations -1")
    await table.mira.tap(older, "Rations -1")
    assert await readings(table) == {"Rations": "3"}
    refused = await table.bran.fill(await table.bran("counter set", name="Rations"), by="lots")
    assert refused.refusal


async def test_a_secret_clock_that_a_player_fills_is_told_only_to_the_gm(table):
    await table.gm.does("session start")
    await table.gm.does("conflict start")
    requests = len(table.env.http_requests)
    await table.gm.does("counter add", name="Doom", boxes=1, secret=True, tick="exchange")
    assert not [each for each in table.requests(requests) if "/channels/" in str(each)], "the board was touched"
    await table.bran.does("conflict next")
    await table.gm.does("conflict next", as_="Ogre")
    last = await table.mira.does("conflict next", as_="Mira")
    assert not [each for each in last.posted if each.private]
    assert "Doom 1/1" in table.direct(table.gm)[-1].text
    reads = [await table.mira(command) for command in ("counter list", "log", "status", "session recap", "undo")]
    assert "Doom" not in " ".join([in_public(table), *(each.all_text for each in reads)])


async def test_everyone_hears_of_a_change_to_an_open_counter_from_a_private_thread(table):
    await table.gm.does("counter add", name="Money", owner="the party")
    thread = await table.thread(private=True, without=table.bran)
    await table.mira.does("counter set", name="Money", value=90, channel=thread)
    await table.mira.does("counter add", name="Loot", owner="Mira", channel=thread)
    await table.mira.does("counter set", name="Loot", by=2)
    assert "Money 90" in in_public(table)
    assert "Loot" not in in_public(table) + (await table.bran("counter list")).text


async def test_the_gm_can_tell_two_of_one_name_apart(table):
    await table.gm.does("counter add", name="Debt", secret=True)
    await table.bran.does("counter add", name="Debt", owner="Bran")
    await table.bran.does("counter set", name="Debt", value=5)
    await table.gm.is_refused("counter set", name="Debt", value=9)
    first, _ = await table.gm.suggestions("counter set", "name")
    await table.gm.does("counter set", name=first["value"], value=9)
    assert [each.value for each in (await table.game()).docs.every(Counter)] == [9, 5]


async def test_the_recap_has_the_clocks_that_filled_and_where_the_counters_stand(table):
    await table.gm.does("counter add", name="Days", boxes=3, tick="session")
    await table.gm.does("counter add", name="Doom", boxes=3, tick="session", secret=True)
    await table.gm.does("session start")
    await table.gm.does("counter add", name="Alarm", boxes=2, lasts="session")
    await table.gm.does("counter set", name="Alarm", by=2)
    recap = (await table.gm.press((await table.gm.does("session end")).cards[-1], "Read the recap")).text
    assert ("“Alarm” filled" in recap, "“Days” is at 1/3" in recap) == (True, True)
    assert "Doom" not in in_public(table) + recap


async def test_counters_are_in_the_export(table):
    await table.gm.does("scene start", name="Docks")
    await table.gm.does("counter add", name="Doom", boxes=3, tick="exchange", secret=True, lasts="scene", owner="Bran")
    await table.gm.does("counter set", name="Doom", by=1)
    before = await table.state()
    name, content = await (await table.gm("campaign export")).file()
    assert {key: row.body for key, row in export_file.read(content).documents.items()} == before
    channel = table.guild.create_text_channel("elsewhere")
    await table.gm("campaign restore", file=(name, content), channel=channel)
    await table.gm("undo", channel=channel)
    assert "Doom 0/3" in (await table.gm("counter list", channel=channel)).text


@pytest.mark.parametrize(
    ("typed", "left"),
    [
        ({"less": "15 gold"}, "105"),
        ({"less": "-15"}, "105"),
        ({"by": "-15"}, "105"),
        ({"less": "15", "by": "1"}, "120"),
    ],
)
async def test_the_form_takes_away_with_or_without_a_minus_and_takes_only_one_number(table, typed, left):
    await table.gm.does("counter add", name="Money", value=120)
    reply = await table.gm.fill(await table.gm("counter set", name="Money"), **typed)
    assert (await readings(table), bool(reply.refusal)) == ({"Money": left}, len(typed) > 1)
