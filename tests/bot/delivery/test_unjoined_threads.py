"""In a private thread that nobody has let the bot into, it can only answer commands and presses."""

import discord
import pytest

from sidespeak.delivery.client import TOKEN_SECONDS

WARNING = "I am not in this private thread"


@pytest.fixture
async def thread(table):
    made = await table.thread(private=True)
    backend = table.env.backend
    backend.remove_thread_member(made.id, table.bot.user.id)
    for role in backend.guilds[table.guild.id].roles.values():  # with Manage Threads it would be in every thread
        without = role.permissions & ~discord.Permissions.manage_threads.flag
        backend.edit_role(table.guild.id, role.id, {"permissions": without})
    await table.env.settle()
    return made


@pytest.fixture
async def started(table, thread):
    """The reply to starting a scene there, with Bran in it."""
    return await table.gm.does("scene start", channel=thread, name="Cellar", with_="Bran; Ogre")


async def test_the_first_board_comes_with_a_private_warning(started):
    (warning,) = [each for each in started.posted if WARNING in each.text]
    assert warning.private
    assert "@mention" in warning.text


async def test_five_commands_leave_one_board_that_is_up_to_date(table, thread, started):
    await table.gm.does("scene aspect", channel=thread, name="Damp")
    await table.gm.does("conflict start", channel=thread)
    await table.gm.does("conflict next", channel=thread)
    await table.gm.does("scene aspect", channel=thread, name="Smoke")
    assert "Smoke" in table.board(thread).text
    assert "Ogre's turn" in table.board(thread).text


async def test_a_tap_replaces_a_board_however_old_it_is(table, thread, started):
    await table.gm.does("conflict start", channel=thread)
    await table.env.advance_time(2 * TOKEN_SECONDS)
    await table.bran.press(table.board(thread), "End turn")
    assert "Ogre's turn" in table.board(thread).text


async def test_a_board_that_can_no_longer_be_edited_is_posted_again_with_the_warning(table, thread, started):
    await table.env.advance_time(TOKEN_SECONDS)
    reply = await table.gm.does("scene aspect", channel=thread, name="Smoke")
    assert "Smoke" in next(each for each in reply.public if each.is_board).text
    assert WARNING in reply.posted[-1].text


async def test_a_card_is_edited_in_place(table, thread, started):
    card = await table.gm("compel", channel=thread, character="Bran", aspect="Stubborn")
    await table.bran.does("accept", channel=thread)
    assert card.buttons == []


async def test_there_is_no_warning_once_the_bot_is_let_in(table, thread, started):
    table.env.backend.add_thread_member(thread.id, table.bot.user.id)
    assert WARNING not in (await table.gm.does("conflict start", channel=thread)).all_text
    assert "Bran's turn" in table.board(thread).text
