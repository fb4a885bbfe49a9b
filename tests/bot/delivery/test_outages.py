"""What was saved and not shown is shown once Discord is back, after a restart too, and only once."""

import asyncio

import pytest

from sidespeak.app import Bot
from sidespeak.delivery import retries_and_limits
from tests.support.outages import Watch, back, killed, typed
from tests.support.weather import FAULTS, PAUSE

HOUR = 3600


@pytest.mark.parametrize("how", FAULTS)
async def test_one_fault_costs_an_answer_nothing(table, weather, how):
    weather.fail(how, times=1)
    (card,) = (await table.gm("attack", target="Bran", modifier=2)).posted
    weather.fail(how, times=1)
    assert not (await table.bran.press(card, "Mark box 2")).posted
    assert ("Health box 2" in card.text, weather.pinged()) == (True, [table.bran.id])


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("how", FAULTS)
async def test_a_dropped_first_response_loses_neither_the_card_nor_its_ping(table, weather, how, restart):
    watch = Watch(table)
    weather.fail(how, times=1, then="503")
    await typed(table.gm, "attack", target="Bran", modifier=2)
    await table.env.advance_time(3 * PAUSE)
    await back(table, weather, restart=restart)
    (card,) = watch.new
    assert weather.pinged() == [table.bran.id]
    await table.bran.does("accept")
    assert "Health box 2" in card.text


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize(("how", "hours"), [("503", 0.5), ("reset", 0.5), ("lost", 0)])
async def test_a_reminder_outlasts_an_outage(table, weather, how, hours, restart):
    await table.gm.does("campaign pace", pace="post", hours=24)
    await table.gm("attack", target="Bran", modifier=2)
    watch, _ = Watch(table), weather.pinged()
    weather.fail(how)
    await table.env.advance_time((24 + hours) * HOUR + 30)
    await back(table, weather, restart=restart)
    (reminder,) = watch.new
    assert "Ogre hits Bran for 2 stress. A reminder" in reminder.text
    assert weather.notified == [(table.bran.id, True)]


async def test_a_reminder_that_is_answered_before_it_can_be_sent_is_dropped(table, weather):
    await table.gm.does("campaign pace", pace="post", hours=24)
    await table.gm("attack", target="Bran", modifier=2)
    weather.fail(on="POST /channels/*")
    await table.env.advance_time(24 * HOUR + 30)
    await table.bran.does("accept")
    watch = Watch(table)
    await back(table, weather)
    assert not watch.new


@pytest.mark.parametrize("restart", [False, True])
async def test_a_card_that_could_not_be_edited_is_edited_later(table, weather, restart):
    card = await table.gm("compel", character="Bran", aspect="Stubborn")
    weather.fail()
    await table.bran.member.click(card.handle, label=card.buttons[0])
    assert card.buttons
    await back(table, weather, restart=restart)
    assert (card.buttons, "Waiting" in card.text, "Stubborn" in card.text) == ([], False, True)


async def test_a_late_edit_does_not_draw_over_what_happened_since(table, weather):
    card = await table.gm("compel", character="Bran", aspect="Stubborn")
    weather.fail(on="PATCH *")
    await table.bran.does("accept")
    weather.clear()
    await table.gm.does("undo")
    await back(table, weather)
    assert any(each.is_waiting for each in table.messages()[-3:])
    assert card.deleted or card.is_waiting


async def test_a_roll_that_closed_before_it_was_shown_keeps_its_dice(table, weather):
    watch = Watch(table)
    weather.fail()
    for faces in ("++++", "----"):
        table.dice(faces)
        await typed(table.bran, "roll", what="Weapons")
    await back(table, weather, restart=True)
    first, second = watch.new
    assert ("dice +4" in first.text, first.buttons, "dice -4" in second.text) == (True, [], True)


async def test_a_hit_that_was_settled_before_it_was_shown_is_told_and_calls_nobody(table, weather):
    watch = Watch(table)
    weather.fail()
    await typed(table.gm, "attack", target="Bran", modifier=2)
    weather.clear()
    await table.bran.does("accept")
    await table.gm.does("scene end")
    await back(table, weather)
    assert not weather.pinged()
    assert ("Ogre" in watch.new[-1].text, watch.new[-1].buttons) == (True, [])


@pytest.mark.parametrize("how", FAULTS)
@pytest.mark.parametrize("turns", [1, 2])
async def test_a_turn_is_called_on_one_board(table, weather, how, turns):
    await table.gm.does("conflict start")
    weather.fail(how, on="POST /channels/*")
    await table.gm.does("conflict next")
    weather.clear()
    for _ in range(turns - 1):
        await table.gm.does("conflict next")
    await back(table, weather)
    up = await table.look(lambda game: game.character(game.scene.conflict.order[turns]).name)
    assert f"{up}'s turn" in table.board().text
    assert not any(each.text == "…" for each in table.messages())


async def test_a_secret_roll_whose_answer_was_lost_comes_by_direct_message(table, weather):
    watch = Watch(table)
    weather.fail()
    await typed(table.bran, "roll", what="Weapons", secret=True)
    await back(table, weather, restart=True)
    words, card = table.direct(table.bran)
    assert ("what you did is saved" in words.text, "Weapons" in card.text, watch.new) == (True, True, [])


async def test_late_mail_from_a_private_thread_stays_there(table, weather):
    thread = await table.thread(private=True, without=table.mira)
    outside, inside = Watch(table), Watch(table, thread)
    weather.fail()
    await typed(table.gm, "attack", thread, target="Mira")
    await back(table, weather, restart=True)
    (card,) = inside.new
    assert ("someone outside this thread" in card.text, outside.new, weather.pinged()) == (True, [], [])
    assert len(table.direct(table.mira)) == 2


async def test_what_was_saved_just_before_the_process_died_is_shown_by_the_next(table, weather, monkeypatch):
    compel = await table.gm("compel", character="Bran", aspect="Stubborn")
    watch, _ = Watch(table), weather.pinged()
    with monkeypatch.context() as dying:
        killed(dying)
        await typed(table.bran, "accept")
        await typed(table.gm, "conflict start")
        await typed(table.gm, "attack", target="Mira", **{"as": "Ogre"})
    await back(table, weather, restart=True)
    assert (compel.buttons, "Stubborn" in compel.text) == ([], True)
    assert "Ogre hits Mira" in watch.new[-1].text
    assert "Bran's turn" in table.board().text
    assert sorted(weather.pinged()) == sorted([table.bran.id, table.mira.id])


@pytest.mark.parametrize("pace", ["live", "post"])
async def test_what_was_shown_just_before_the_process_died_is_not_shown_again(table, weather, monkeypatch, pace):
    await table.gm("campaign pace", pace=pace)
    watch = Watch(table)
    with monkeypatch.context() as dying:
        dying.setattr(table.bot.message_index, "note", lambda *_: None)
        dying.setattr(table.bot.message_index, "note_unsent", lambda *_: None)
        await table.gm("conflict start")
        await table.gm("attack", target="Mira", as_="Ogre")
    shown, _ = [each.id for each in table.messages()], weather.pinged()
    await back(table, weather, restart=True)
    assert ([each.id for each in table.messages()], weather.pinged()) == (shown, [])
    await table.mira.does("consequence", severe="Ribs")
    assert any("Ribs" in each.text and "Attack" in each.text for each in watch.new)


async def test_a_short_outage_is_made_good_within_seconds(table):
    table.env.inject_error("POST", "*", status=503, times=len(retries_and_limits.PAUSES) + 1)
    await typed(table.gm, "attack", target="Bran", modifier=2)  # which waits for any timer that is due soon
    assert "Ogre hits Bran" in table.messages()[-1].text


async def test_a_request_that_hangs_is_given_up():
    with pytest.raises(retries_and_limits.DiscordUnreachable):
        await retries_and_limits.once(asyncio.Event().wait, seconds=0.01)


async def test_what_changed_nothing_is_not_owed_and_its_user_is_told(table, weather):
    watch = Watch(table)
    weather.fail(on="POST /channels/*")
    assert "Try again" in (await table.gm("board")).all_text
    await back(table, weather)
    assert not watch.new


async def test_mail_that_discord_never_takes_is_given_up_after_a_week(table, weather, errors):
    weather.fail()
    await typed(table.gm, "attack", target="Bran")
    table.bot.resender.stop()
    await table.env.advance_time(8 * 24 * HOUR)
    weather.fail(on="POST /channels/*")
    await table.restart()
    await table.env.advance_time(PAUSE)
    assert "given up" in errors.take()
    await back(table, weather)


async def test_mail_does_not_follow_a_campaign_that_is_deleted(table, weather):
    weather.fail()
    await typed(table.gm, "attack", target="Bran")
    weather.clear()
    await table.gm.press(await table.gm("campaign delete"), "Delete it")
    await table.gm("campaign start", name="Next")
    watch = Watch(table)
    await back(table, weather)
    assert not watch.new


async def test_a_move_in_an_outage_is_shown_later_and_loses_no_mail(table, weather):
    await table.gm.does("conflict start")
    await table.gm.does("note add", title="Letter", text="Ring once.")
    old = [await table.gm("attack", target="Mira", as_="Ogre"), table.board()]
    weather.fail()
    await typed(table.gm, "note reveal", title="Letter", to="Bran")
    table.channel = table.guild.create_text_channel("new")
    await typed(table.gm, "campaign move", name="Reef")
    await back(table, weather, restart=True)
    assert all(each.deleted for each in old)
    assert ["has moved here" in each.text or "Ogre hits Mira" in each.text for each in table.messages()] == [
        True,
        True,
        False,
    ]
    assert "Bran's turn" in table.board().text
    assert "“Letter” is handed to you" in table.direct(table.bran)[0].text


async def test_a_late_call_is_only_for_those_who_have_yet_to_answer(table, weather):
    await table.gm.does("campaign pace", pace="post", hours=24)
    weather.fail(on="POST /channels/*")
    await table.bran.press(await table.gm("call", who="Bran; Mira", skill="Alertness"), "Roll")
    await back(table, weather)
    assert weather.pinged() == [table.mira.id]


@pytest.mark.parametrize("passes", [1, 3])
async def test_a_late_reminder_is_for_those_whom_its_own_exchange_still_waits_on(table, weather, passes):
    await table.gm.does("campaign pace", pace="post", hours=24)
    await table.gm.does("conflict start")
    weather.fail()
    await table.env.advance_time(24 * HOUR + 30)
    weather.clear()
    for name in ("Bran", "Mira", "Ogre")[:passes]:
        await table.gm.does("conflict next", as_=name)
    weather.pinged()
    await back(table, weather)
    assert sorted(weather.pinged()) == ([table.gm.id, table.mira.id] if passes == 1 else [])


async def test_news_that_comes_after_a_later_action_s_says_that_it_is_late(table, weather):
    watch = Watch(table)
    weather.fail()
    await typed(table.gm, "award-advance")
    weather.clear()
    await table.gm.does("scene start", name="Belfry")
    await back(table, weather)
    assert ["Sent late" in each.text for each in watch.new] == [False, True]


async def test_a_press_in_a_direct_message_whose_answer_is_lost_gets_a_receipt(table, weather):
    thread = await table.thread(private=True, without=table.mira)
    await table.gm("attack", channel=thread, target="Mira", modifier=-1)
    weather.fail(on="POST /interactions*")
    await table.mira.member.user.click(table.direct(table.mira)[-1].handle, label="Mark box 2")
    assert all(part in table.direct(table.mira)[-1].text for part in ("is saved. Ogre hits Mira for 2", "Health box 2"))


async def test_a_direct_message_does_not_ring_again_while_what_it_encloses_keeps_failing(table, weather):
    await table.gm.does("note add", title="Letter", text="Ring once.")
    weather.fault = lambda method, path: "503" if path.endswith("/messages") and table.direct(table.bran) else None
    await typed(table.gm, "note reveal", title="Letter", to="Bran")
    await table.env.advance_time(10 * PAUSE)
    await back(table, weather)
    assert [each.is_worded for each in table.direct(table.bran)] == [True, False]


async def test_late_mail_is_left_to_the_process_that_serves_its_server(table, weather, monkeypatch):
    watch = Watch(table)
    weather.fail()
    await typed(table.gm, "attack", target="Bran")
    weather.clear()
    with monkeypatch.context() as another_shard:
        another_shard.setattr(Bot, "serves", lambda _bot, guild: guild == 0)
        await table.restart()
        await table.env.advance_time(2 * PAUSE)
    assert not watch.new
    await back(table, weather, restart=True)
    assert len(watch.new) == 1
