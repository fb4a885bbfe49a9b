"""Whoever may be away from the table is called in words that a phone's notification shows."""

import discord
import pytest

from tests.support.weather import Weather

HOUR = 3600


@pytest.fixture
async def weather(table, monkeypatch):
    await table.gm.does("campaign pace", pace="post", hours=24)
    return Weather(monkeypatch)


@pytest.mark.parametrize(
    ("command", "options", "words"),
    [
        ("attack", {"target": "Bran", "modifier": 2}, "Ogre hits Bran for 2"),
        ("compel", {"character": "Bran", "aspect": "Stubborn"}, "Bran is compelled"),
        ("call", {"who": "Bran", "skill": "Alertness"}, "Alertness"),
    ],
)
async def test_by_post_a_new_card_is_followed_by_words_that_say_what_waits(table, weather, command, options, words):
    card, call = (await table.gm(command, **options)).public
    assert (card.is_worded, call.is_worded, words in call.text) == (False, True, True)
    assert call.text.startswith(f"<@{table.bran.id}>")
    assert f"/{card.id})" in call.text
    assert weather.notified == [(table.bran.id, True)]


async def test_by_post_a_card_that_comes_to_wait_on_someone_else_calls_them_in_words(table, weather):
    await table.gm("attack", target="Bran", modifier=-1)
    assert not weather.notified
    call = (await table.gm.does("invoke", aspect="Hates Bells")).public[-1]
    assert (weather.notified, "Ogre hits Bran" in call.text) == ([(table.bran.id, True)], True)


async def test_several_cards_call_in_one_message_and_their_reminder_opens_each(table, weather):
    assert len((await table.gm("call", who="Bran; Mira", skill="Alertness")).public) == 2
    assert sorted(weather.notified) == [(table.bran.id, True), (table.mira.id, True)]
    hit = await table.gm("attack", target="Bran", modifier=2)
    await table.env.advance_time(25 * HOUR)
    reminder = table.messages()[-1]
    assert len(reminder.buttons) == 2
    await table.bran.press(await table.bran.press(reminder, f"Open card {hit.number}"), "Mark box 2")
    assert "Health box 2" in hit.text


async def test_a_live_game_keeps_to_one_message(table, weather):
    await table.gm.does("campaign pace", pace="live")
    assert len((await table.gm("attack", target="Bran", modifier=2)).public) == 1
    assert weather.pinged() == [table.bran.id]


async def test_a_direct_message_rings_once_with_words(table, weather):
    await table.gm.does("note add", title="Letter", text="Ring once.")
    await table.gm.does("note reveal", title="Letter", to="Bran")
    words, handout = table.direct(table.bran)
    assert (words.is_worded, "The Reef" in words.text, "Ring once." in handout.text) == (True, True, True)
    sent = [each.json for each in table.requests() if each.path == f"/channels/{words.channel_id}/messages"]
    assert [bool(each.get("flags", 0) & discord.MessageFlags.suppress_notifications.flag) for each in sent] == [
        False,
        True,
    ]


async def test_a_reminder_that_its_channel_refuses_goes_by_direct_message(table, weather):
    await table.gm("attack", target="Bran", modifier=2)
    table.env.inject_error("POST", f"/channels/{table.channel.id}/messages", status=403, code=50013, times=None)
    await table.env.advance_time(25 * HOUR)
    words, card = table.direct(table.bran)
    assert "A reminder" in words.text
    await table.bran.press(card, "Mark box 2")
    assert (await table.sheet("Bran")).marks("Health") == [2]


async def test_an_undo_that_reopens_a_card_calls_whoever_it_waits_on(table, weather):
    await table.gm("compel", character="Bran", aspect="Stubborn")
    await table.bran.does("accept")
    weather.pinged()
    await table.gm.does("undo")
    assert weather.notified == [(table.bran.id, True)]


async def test_an_overdue_call_is_one_line_however_many_it_waits_on(table, weather):
    await table.gm("call", who="Bran; Mira", skill="Alertness")
    await table.env.advance_time(37 * HOUR)
    assert table.messages()[-1].text.count("past its deadline") == 1
