"""The command line, in a process of its own, against a stand-in for Discord on loopback."""

import asyncio
import logging
import shutil
import signal
import ssl
from pathlib import Path
from urllib.parse import parse_qs, urlparse

import discord
import pytest
from simcord.backend import Backend

from sidespeak import cli, logs
from sidespeak.config import Config
from sidespeak.login import secrets_of
from tests.support.stand_in import LAUNCH, TOKEN, finished, standing_in


@pytest.fixture(autouse=True)
def clean_environment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
async def stand_in():
    async with standing_in(Backend()) as stand_in:
        yield stand_in


async def test_run_reads_dot_env_migrates_connects_and_stops_cleanly_on_sigterm(stand_in, tmp_path):
    (tmp_path / ".env").write_bytes(f"\ufeffDISCORD_TOKEN={TOKEN}\r\nSHARD_COUNT=\r\n".encode())
    process = await stand_in.launch("run")
    assert (await asyncio.wait_for(stand_in.identified, 60))["intents"] == 1
    process.send_signal(signal.SIGTERM)
    code, said = await finished(process)
    assert (code, "Stopped cleanly" in said, "ERROR" in said, TOKEN in said) == (0, True, False, False), said
    assert [each.name for each in tmp_path.glob("*.db*")] == ["sidespeak.db"]


async def test_a_gateway_that_is_down_at_start_up_is_waited_for_without_a_traceback(stand_in, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    stand_in.outages = 2
    process = await stand_in.launch("run")
    await asyncio.wait_for(stand_in.identified, 60)
    process.send_signal(signal.SIGTERM)
    code, said = await finished(process)
    assert (code, said.count("gateway could not be reached"), "Traceback" in said) == (0, 2, False), said


async def test_a_certificate_that_cannot_be_checked_gets_advice(stand_in, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    making = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out own.pem"
    await finished(await asyncio.create_subprocess_exec("openssl", *making.split(), stdout=asyncio.subprocess.PIPE))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain("own.pem", "key.pem")
    async with await asyncio.start_server(lambda *_: None, "127.0.0.1", 0, ssl=context) as server:
        stand_in.address = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        code, said = await finished(await stand_in.launch("run"))
    assert (code, "Install Certificates.command" in said.splitlines()[-1], "Traceback" in said) == (1, True, False), (
        said
    )


async def test_a_backup_is_named_even_if_the_output_cannot_encode_its_name(stand_in, empty_database, monkeypatch):
    shutil.copy(empty_database, ".")
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    code, said = await finished(await stand_in.launch("backup", "🎲.db"))
    assert code == 0, said
    assert r"\U0001f3b2.db" in said


async def test_a_rejected_token_is_one_sentence(stand_in, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "wrong")
    code, said = await finished(await stand_in.launch("run"))
    assert (code, len(said.splitlines())) == (1, 1)
    assert said.startswith("Discord rejected DISCORD_TOKEN")


async def test_a_lost_gateway_ends_the_process_with_an_error(stand_in, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    stand_in.close_with = 4004
    code, said = await finished(await stand_in.launch("run"))
    assert (code, TOKEN in said) == (1, False)
    assert "lost its connection" in said.splitlines()[-1]


async def test_the_pause_after_a_crash_is_as_long_again_for_each_shard(stand_in, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    stand_in.close_with = 4004
    program = LAUNCH.replace("CRASH_PAUSE = ", "CRASH_PAUSE = 0.125; ")
    code, said = await finished(await stand_in.launch("run", "--shard-count=4", "--shard-ids=1", program=program))
    assert (code, "Stopping in 0.5 seconds" in said) == (1, True), said


async def test_a_database_that_cannot_be_reached_is_one_sentence_without_its_password(stand_in, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    monkeypatch.setenv("DATABASE_URL", stand_in.address.replace("http://", "postgres://me:hunter2@") + "/db")
    code, said = await finished(await stand_in.launch("run"))
    assert (code, "hunter2" in said) == (1, False)
    assert said.splitlines()[-1].startswith("The database failed")
    assert "Traceback" not in said


@pytest.mark.parametrize(
    ("environment", "arguments", "cause"),
    [
        ({}, "run", "DISCORD_TOKEN is not set"),
        ({}, "invite", "DISCORD_TOKEN is not set"),
        ({"DISCORD_TOKEN": "nonsense"}, "invite", "does not look like a bot token"),
        ({"DATABASE_URL": "mysql://me:hunter2@host/db"}, "backup", "should look like"),
        ({"DATABASE_URL": "sqlite://"}, "backup", "needs a file"),
        ({"DATABASE_URL": "postgresql://host/db"}, "backup", "pg_dump"),
        ({"DATABASE_URL": "postgresql://host/db?connect_timeout=soon"}, "backup", "connect_timeout"),
        ({"SHARD_COUNT": "many"}, "run", "SHARD_COUNT is not right"),
        ({}, "run --shard-count 2 --shard-ids 1,2", "SHARD_IDS is not right"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, environment, arguments, cause):
    for name, value in environment.items():
        monkeypatch.setenv(name, value)
    with pytest.raises(SystemExit, match=cause) as stopped:
        cli.main(arguments.split())
    assert "hunter2" not in str(stopped.value)


@pytest.mark.parametrize("typed", ['"{}"', "'{}' ", "Bot {}"])
def test_a_token_is_read_as_people_paste_it(monkeypatch, typed):
    monkeypatch.setenv("DISCORD_TOKEN", typed.format(TOKEN))
    assert Config().token == TOKEN


def test_the_invite_asks_for_four_permissions(monkeypatch, capsys):
    monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
    cli.main(["invite"])
    query = parse_qs(urlparse(capsys.readouterr().out.strip()).query)
    assert (query["client_id"], query["scope"]) == (["123456789012345678"], ["bot applications.commands"])
    granted = {name for name, held in discord.Permissions(int(query["permissions"][0])) if held}
    assert granted == {"read_messages", "send_messages", "send_messages_in_threads", "attach_files"}


def test_the_example_settings_name_every_setting_and_read_as_the_defaults():
    example = Path(__file__).parents[2] / ".env.example"
    assert all(name.upper() in example.read_text() for name in Config.model_fields)
    assert Config(_env_file=example) == Config()


def test_secrets_are_redacted_from_messages_and_tracebacks():
    error = RuntimeError(f"{TOKEN} at https://discord.com/api/v10/webhooks/1/aW50ZXJhY3Rpb24/messages")
    record = logging.LogRecord("any", logging.ERROR, "", 0, "password %s", ("hunter2",), (RuntimeError, error, None))
    line = logs.Redacting([TOKEN, "hunter2", ""]).format(record)
    assert line.count("[redacted]") == 3
    assert not any(secret in line for secret in (TOKEN, "hunter2", "aW50"))


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://me:hunter%402@host/db",
        "postgresql://me@host/db?password=hunter%402",
        "postgresql://me:other@host/db?password=hunter%402",
        "postgresql://me@host/db?password=other&password=hunter%402",
        "postgresql://me@host/db?sslpassword=hunter%402",
    ],
)
def test_a_password_is_redacted_wherever_the_address_has_it(monkeypatch, url):
    monkeypatch.setenv("DATABASE_URL", url)
    assert "hunter" not in logs.Redacting(secrets_of(Config())).redact(f"{url} with hunter@2")
