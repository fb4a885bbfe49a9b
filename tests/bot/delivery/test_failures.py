"""When the disk, the database or Discord lets us down, the user hears what was saved and has a way on."""

import asyncio
import sqlite3
from contextlib import closing

import discord
import pytest

from sidespeak.delivery import interaction_reply
from sidespeak.delivery.client import TOKEN_SECONDS
from sidespeak.features.advancement import words as advancement_words
from sidespeak.storage import engines
from tests.support.table import Message


async def test_a_full_disk_saves_nothing_and_says_so(table, errors):
    def limit(pages):
        return table.bot.database.write(lambda each: each.exec_driver_sql(f"PRAGMA max_page_count={pages}").all())

    await limit(1)
    for _ in range(50):
        before, reply = await table.state(), await table.gm("award-advance", reason="x" * 300)
        if reply.private:
            break
    assert "disk is full. Nothing was saved" in reply.text
    assert "disk is full" in errors.take()
    assert await table.state() == before
    await limit(10**6)
    await table.gm.does("award-advance")


async def test_a_locked_database_saves_nothing_and_can_still_be_read(table, errors, monkeypatch):
    monkeypatch.setattr(engines, "LOCK_SECONDS", 0.1)
    await table.restart()
    with closing(sqlite3.connect(table.bot.database.file)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked by another program. Nothing was saved" in await table.gm.is_refused("award-advance")
        assert "Weapons" in (await table.bran("sheet")).text
        assert await table.bran.suggestions("attack", "target")
    assert "locked" in errors.take()
    await table.gm.does("award-advance")


async def test_a_bug_is_logged_and_saves_nothing(table, errors, monkeypatch):
    monkeypatch.setattr(advancement_words, "series", None)
    assert "nothing was saved" in await table.gm.is_refused("award-advance")
    assert "TypeError" in errors.take()


@pytest.fixture
def slow(table, monkeypatch):
    """Make every write outlast the wait for a first response."""
    write = table.bot.database.write

    async def slowly(work):
        await asyncio.sleep(0.03)
        return await write(work)

    monkeypatch.setattr(interaction_reply, "PATIENCE", 0.001)
    monkeypatch.setattr(table.bot.database, "write", slowly)


async def test_a_slow_answer_is_deferred_and_still_public_or_private_as_it_should_be(table, slow):
    refused = await table.bran("attack", target="Nobody")
    assert [each.json["type"] for each in table.env.http_requests if each.path.endswith("/callback")][-1] == 5, (
        "deferred"
    )
    assert (refused.private, refused.public) == (True, [])
    assert not (await table.bran("roll", secret=True)).public

    attack = await table.gm("attack", target="Bran", modifier=2)
    (card,) = attack.posted
    assert (card.private, attack.pinged) == (False, [table.bran.id])
    assert (await table.mira.press(card, "Mark box 2")).posted[0].private
    await table.bran.press(card, "Mark box 2")
    assert "Health box 2" in card.text


async def test_a_deleted_card_and_a_deleted_board_go_up_again(table):
    await table.gm.does("conflict start")
    board, card = table.board(), await table.gm("attack", target="Bran", as_="Ogre", modifier=4)
    for message in (board, card):
        table.env.backend.delete_message(table.channel.id, message.id)
    again = (await table.bran.does("invoke", aspect="stubborn")).cards[-1]
    await table.bran.press(again, "Mark box 2")
    assert "🟥" in table.board().text


async def test_without_leave_to_post_cards_still_work_and_the_bot_says_what_it_needs(table):
    muted = table.guild.create_text_channel(
        "muted", overwrites={table.bot.user: discord.PermissionOverwrite(send_messages=False)}
    )
    await table.gm("campaign start", channel=muted, name="Quiet")
    assert "Send Messages" in (await table.gm("npc add", channel=muted, name="Wolf")).all_text
    card = await table.gm("roll", channel=muted, what="Fists")
    assert not card.private
    assert "+1" in (await table.gm.pick(await table.gm.press(card, "Invoke"), "+2", "No aspect")).news


async def test_a_campaign_whose_channel_was_deleted_moves_to_another(table):
    await table.gm("attack", target="Bran", modifier=2)
    await table.bot.get_channel(table.channel.id).delete()
    table.channel = table.guild.create_text_channel("new")
    await table.env.settle()
    assert "not the GM" in (await table.seat("other", manager=True)("campaign move", name="Reef")).text
    assert [choice["name"] for choice in await table.gm.suggestions("campaign move", "name")] == ["The Reef"]
    card = (await table.gm("campaign move", name="reef")).cards[-1]
    await table.bran.press(card, "Mark box 2")
    assert (await table.sheet("Bran")).marks("Health") == [2]


async def test_a_manager_names_a_new_gm_only_once_the_old_one_has_left(table):
    manager = table.seat("manager", manager=True)
    assert "Only the GM" in await manager.is_refused("campaign gm", gm=manager)
    table.guild.remove_member(table.gm.member)
    assert "Only the GM" in await table.bran.is_refused("campaign gm", gm=table.bran)
    await manager.does("campaign gm", gm=table.bran)
    await table.bran.does("award-advance")


@pytest.mark.parametrize("custom_id", ["accept:5001:1f:", "status:0:0:", "Accept:1:[[]]", "HandOver:0:[7,true]", "?"])
async def test_a_button_of_1_0_0_or_one_that_is_not_ours_points_to_status(table, custom_id):
    await table.gm("attack", target="Bran", modifier=2)
    before = await table.state()
    view = discord.ui.View().add_item(discord.ui.Button(label="Old", custom_id=custom_id))
    sent = await table.bot.get_channel(table.channel.id).send(view=view)
    reply = await table.bran.press(Message(table, sent.id, table.channel.id), "Old")
    assert (reply.refusal, await table.state()) == (True, before)
    assert "/status has your cards" in reply.text


async def test_an_answer_that_comes_too_late_for_discord_is_posted_anyway(table):
    table.env.inject_error("POST", "/interactions/*", status=404, code=10062, times=None)
    await table.gm.member.slash(table.channel, "attack", target="Bran", modifier=2)
    card = table.messages()[-1]
    await table.bran.member.click(card.handle, label="Mark box 2")
    assert all(part in card.text for part in ("Ogre hits Bran for 2", "Health box 2"))


async def test_a_card_that_the_bot_may_not_edit_goes_up_again(table):
    await table.gm("attack", target="Bran", modifier=4)
    await table.env.advance_time(TOKEN_SECONDS)
    table.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    await table.bran.press((await table.bran.does("invoke", aspect="stubborn")).public[-1], "Mark box 2")
    assert (await table.sheet("Bran")).marks("Health") == [2]


async def test_a_bot_that_is_stopping_takes_on_nothing_new(table):
    table.bot.stopping = True
    assert "restarting" in await table.gm.is_refused("award-advance")


@pytest.mark.parametrize(("status", "code"), [(403, 50005), (400, 50035)])
async def test_a_settled_card_whose_edit_is_refused_is_posted_afresh_without_a_ping(table, status, code):
    old = await table.gm("compel", character="Bran", aspect="Stubborn")
    await table.env.advance_time(TOKEN_SECONDS)
    table.env.inject_error("PATCH", f"/channels/*/messages/{old.id}", status=status, code=code, times=None)
    settled = await table.bran.does("accept")
    assert (old.deleted, settled.pinged, settled.cards[-1].buttons) == (True, [], [])
    assert "Compel · card" in settled.cards[-1].text


async def test_a_board_in_an_archived_thread_goes_up_where_the_play_is(table):
    thread = await table.thread()
    await table.gm.does("conflict start", channel=thread)
    old = table.board(thread)
    table.env.inject_error("PATCH", f"/channels/{thread.id}/*", status=400, code=50083, times=None)
    await table.gm.does("scene aspect", name="Smoke")
    assert ("Smoke" in table.board().text, old.deleted) == (True, True)


async def test_without_view_channel_the_board_is_still_shown_and_the_bot_says_what_it_needs(table):
    await table.gm.does("conflict start")
    table.env.inject_error("*", f"/channels/{table.channel.id}/*", status=403, code=50001, times=None)
    reply = await table.gm.does("scene aspect", name="Smoke")
    assert "Smoke" in next(each for each in reply.public if each.is_board).text
    assert (reply.posted[-1].private, "View Channel" in reply.posted[-1].text) == (True, True)


async def test_a_new_campaign_s_starter_hears_which_permissions_are_missing(server):
    hidden = server.guild.create_text_channel(
        "hidden", overwrites={server.bot.user: discord.PermissionOverwrite(view_channel=False)}
    )
    advice = (await server.gm("campaign start", channel=hidden, name="Quiet")).posted[-1]
    assert (advice.private, "View Channel Without it" in advice.text) == (True, True)
    assert (await server.gm("campaign start", name="Plain")).posted[-1].text.count("Without it") == 1
    await server.allow_pictures()
    server.channel = server.guild.create_text_channel("open")
    assert not any(each.private for each in (await server.gm("campaign start", name="Open")).posted)
