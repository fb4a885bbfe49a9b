"""Tests of Discord's timing, through discord.py's real HTTP client. The bot's own waits are made short."""

import shutil

import pytest

from sidespeak.delivery import interaction_reply
from sidespeak.delivery.background import outbox_retries
from sidespeak.ui import emoji_ids
from tests.support.weather import Weather
from tests.support.wired import WiredTable


@pytest.fixture
async def server(tmp_path, errors, empty_database, monkeypatch):
    shutil.copy(empty_database, tmp_path)
    Weather(monkeypatch)  # for Discord's way with a nonce
    monkeypatch.setattr(outbox_retries, "LONGEST_PAUSE", 1)
    monkeypatch.setattr(interaction_reply, "PATIENCE", 60)  # so that nothing depends on how busy the machine is
    monkeypatch.setattr(emoji_ids, "EMOJI", ())  # they are slow to paint
    table = WiredTable(f"sqlite:///{tmp_path / 'sidespeak.db'}")
    await table.open()
    yield table
    await table.close()


@pytest.fixture
async def fight(table):
    """A conflict in which it is Bran's turn."""
    await table.gm.does("conflict start")
    table.stand_in.latency = 0.01
    table.stand_in.requests.clear()
    return table
