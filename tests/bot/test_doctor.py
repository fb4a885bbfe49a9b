"""`sidespeak doctor`, in a process of its own, against a stand-in for Discord on loopback."""

import os
import sqlite3
import time
from contextlib import closing

import discord
import pytest

from sidespeak.storage import backups
from tests.support.stand_in import TOKEN, finished, standing_in
from tests.support.weather import Weather


@pytest.fixture
async def stand_in(table, tmp_path, monkeypatch):
    """It serves the table's server, and the settings name the table's database."""
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS"):
        monkeypatch.delenv(name, raising=False)
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    await table.allow_pictures()
    Weather(monkeypatch)
    async with standing_in(table.env.backend) as stand_in:
        yield stand_in


async def doctor(stand_in, *arguments):
    code, said = await finished(await stand_in.launch("doctor", *map(str, arguments)))
    assert "Traceback" not in said, said
    assert TOKEN not in said
    problems = [line.split(None, 1)[1] for line in said.splitlines() if line.startswith("  PROBLEM")]
    assert code == bool(problems), said
    return problems, said


def among(problems, *causes):
    return len(problems) == len(causes) and all(any(cause in each for each in problems) for cause in causes)


async def test_a_sound_installation_has_no_problem_and_is_only_read(table, stand_in):
    before, requests = await table.state(), len(table.env.http_requests)
    problems, said = await doctor(stand_in)
    assert problems == [], said
    assert all(each in said for each in ("holds 1 campaign", "are registered", "#table in", "No problem found"))
    assert {each.method for each in table.env.http_requests[requests:]} == {"GET"}
    assert await table.state() == before


async def test_each_fault_of_the_application_and_its_channels_is_named_with_what_to_do(table, stand_in):
    places = {}
    for name, denied in [
        ("muted", {"send_messages_in_threads": False}),
        ("hidden", {"view_channel": False}),
        ("gone", {}),
    ]:
        overwrites = {table.bot.user: discord.PermissionOverwrite(**denied)}
        places[name] = table.guild.create_text_channel(name, overwrites=overwrites)
        await table.gm("campaign start", channel=places[name], name=name)
    await table.bot.get_channel(places["gone"].id).delete()
    table.env.inject_error("GET", f"/channels/{places['hidden'].id}", status=403, code=50001)
    stand_in.application = {"interactions_endpoint_url": "https://example.invalid", "bot_require_code_grant": True}
    stand_in.application["approximate_guild_count"] = 2501
    stand_in.connections_left = 12
    problems, said = await doctor(stand_in)
    causes = "Endpoint URL", "invite link", "too many servers", "12 more", "in Threads", "View Channel", "is gone"
    assert among(problems, *causes), said
    assert all(each in said for each in ("Developer Portal", "Edit Channel", "/campaign move", "SHARD_COUNT"))


async def test_a_server_that_the_bot_has_left_and_stale_backups_are_problems(table, stand_in):
    table.env.inject_error("GET", f"/guilds/{table.guild.id}", status=404, code=10004)
    for copy in list(backups.good_copies(table.bot.database.file)):
        os.utime(copy, (time.time() - 5.5 * 24 * 3600,) * 2)
    problems, said = await doctor(stand_in)
    assert among(problems, "not in server", "days old"), said


@pytest.mark.parametrize(
    ("content", "causes"), [(None, []), (b"Not a database." * 99, ["damaged"]), ("0999", ["newer Sidespeak"])]
)
async def test_without_a_token_the_database_is_still_checked_and_never_made(table, stand_in, tmp_path, content, causes):
    file = tmp_path / "other.db"
    (tmp_path / ".env").write_text("DATABASE_URL=sqlite:///other.db\n")
    if isinstance(content, bytes):
        file.write_bytes(content)
    elif content:
        with closing(sqlite3.connect(backups.copy(table.bot.database.file, file))) as connection, connection:
            connection.execute("UPDATE alembic_version SET version_num = ?", [content])
    problems, said = await doctor(stand_in)
    assert among(problems, "DISCORD_TOKEN is not set", *causes), said
    assert file.exists() == bool(content)


async def test_a_rejected_token_and_a_database_out_of_reach_are_named_without_their_secrets(stand_in, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "wrong-token")
    monkeypatch.setenv("DATABASE_URL", stand_in.address.replace("http://", "postgres://me:hunter2@") + "/db")
    problems, said = await doctor(stand_in)
    assert among(problems, "Discord rejected", "The database"), said
    assert "hunter2" not in said


async def test_each_kind_of_message_is_posted_edited_and_deleted_and_pings_no_person(table, stand_in):
    before, requests = [each.id for each in table.messages()], len(table.env.http_requests)
    problems, said = await doctor(stand_in, "--channel", table.channel.id)
    assert (problems, said.count("posted, edited and deleted")) == ([], 5), said
    made = [each.method for each in table.env.http_requests[requests:] if each.method != "GET"]
    assert made == ["POST", "PATCH", "DELETE"] * 5
    assert ([each.id for each in table.messages()], set(table.pings(requests))) == (before, {table.bot.user.id})


async def test_what_discord_refuses_is_reported_and_nothing_is_left_behind(table, stand_in):
    before = len(table.messages())
    table.env.inject_error("POST", "/channels/*/messages", status=400, code=50035, message="Invalid Form Body")
    table.env.inject_error("PATCH", "/channels/*", status=403, code=50001, message="Missing Access")
    problems, said = await doctor(stand_in, "--channel", table.channel.id)
    assert among(problems, "refused to post it. 400", "refused to edit it. 403"), said
    assert (said.count("posted, edited and deleted"), len(table.messages())) == (3, before)


async def test_a_channel_that_is_not_there_gets_advice(stand_in):
    problems, said = await doctor(stand_in, "--channel", 1234)
    assert (among(problems, "can't find that channel"), "Copy Channel ID" in said) == (True, True)


async def test_a_test_message_that_an_outage_leaves_behind_is_mentioned(table, stand_in):
    table.env.inject_error("DELETE", "/channels/*", status=503, times=None)
    problems, said = await doctor(stand_in, "--channel", table.channel.id)
    assert (among(problems, "stopped answering"), "If so, delete it" in said) == (True, True), said


async def test_a_name_that_the_output_cannot_encode_is_escaped(table, stand_in, monkeypatch):
    await table.bot.get_channel(table.channel.id).edit(name="🎲-table")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    problems, said = await doctor(stand_in)
    assert problems == []
    assert r"#\U0001f3b2-table" in said
