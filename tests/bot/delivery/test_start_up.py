"""The bot plays while its commands or emoji can't be set up, and catches up by itself."""

import pytest

from sidespeak.app import Bot
from sidespeak.delivery.background.startup_sync import FIRST_PAUSE
from sidespeak.ui import emoji_ids


def syncs(table, since):
    return [each for each in table.requests(since) if each.method == "PUT"]


@pytest.mark.parametrize(("status", "code"), [(400, 30034), (403, 50001), (429, 0), (503, 0)])
async def test_a_refused_sync_leaves_the_earlier_commands_working(server, caplog, status, code):
    server.env.inject_error("PUT", "/applications/*", status=status, code=code)
    await server.restart()
    assert "</attack:" in (await server.bran("help")).markdown
    assert "commands could not be set up" in caplog.text


async def test_a_refused_sync_is_tried_again_until_it_succeeds(server):
    since = len(server.env.http_requests)
    server.env.inject_error("PUT", "/applications/*", status=400, code=30034, times=2)
    await server.restart()
    await server.env.advance_time(FIRST_PAUSE)
    assert not syncs(server, since)
    await server.env.advance_time(100 * FIRST_PAUSE)
    assert len(syncs(server, since)) == 1


async def test_emoji_that_were_refused_are_uploaded_later(server):
    del server.env.backend.application_emojis[server.bot.discord_ids.emoji["box_2"]]
    server.env.inject_error("POST", "/applications/*/emojis", status=503)
    await server.restart()
    assert "box_2" not in server.bot.discord_ids.emoji
    await server.env.advance_time(FIRST_PAUSE)
    assert "box_2" in server.bot.discord_ids.emoji


async def test_a_second_shard_learns_what_the_first_sets_up_after_it_has_started(server, monkeypatch):
    backend = server.env.backend
    emoji, commands = backend.application_emojis, backend.commands
    backend.application_emojis, backend.commands = {}, {}
    monkeypatch.setattr(Bot, "serves", lambda _bot, guild: guild != 0)
    since = len(server.env.http_requests)
    await server.restart()
    assert server.bot.discord_ids == emoji_ids.DiscordIds()

    backend.application_emojis, backend.commands = emoji, commands
    await server.env.advance_time(FIRST_PAUSE)
    assert set(server.bot.discord_ids.emoji) == set(emoji_ids.EMOJI)
    assert "scene start" in server.bot.discord_ids.commands
    assert {each.method for each in server.requests(since)} == {"GET"}

    since = len(server.env.http_requests)
    await server.env.advance_time(100 * FIRST_PAUSE)
    assert not server.requests(since)
