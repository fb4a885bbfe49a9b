"""Every interaction is acknowledged while whatever it needs is still kept waiting."""

import asyncio
from contextlib import contextmanager
from unittest.mock import patch

import discord
import pytest

from sidespeak.delivery import interaction_reply
from sidespeak.slash import options as option_kinds
from tests.support.pictures import picture
from tests.support.table import SHEETS
from tests.support.wired import until

CHANNELS = "* /channels/*"


@contextmanager
def a_stalled_database(table):
    database, released = table.bot.database, asyncio.Event()

    def stalled(method):
        async def call(*arguments, **options):
            await released.wait()
            return await method(*arguments, **options)

        return call

    with pytest.MonkeyPatch.context() as patch:
        for name in ("read", "write"):
            patch.setattr(database, name, stalled(getattr(database, name)))
        try:
            yield
        finally:
            released.set()


@pytest.fixture
def impatient(fight):
    """In its block the bot soon gives up on answering outright, and a command returns once it is acknowledged."""

    @contextmanager
    def block():
        with patch.object(interaction_reply, "PATIENCE", 0.05), fight.not_waiting():
            yield

    return block


@pytest.mark.parametrize(("button", "result"), [("Ogre", "Attack"), ("End turn", "Mira's turn")])
async def test_a_tap_on_the_board_is_acknowledged_before_anything_is_posted(fight, button, result):
    with fight.stand_in.holding(CHANNELS), fight.not_waiting():
        await fight.bran.press(fight.board(), button)
    await fight.settle()
    assert fight.stand_in.requests[0].line.endswith("/callback")
    assert any(result in each.text for each in fight.messages())


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("board", {}),
        ("conflict next", {}),
        ("attack", {"target": "Bran"}),
        ("npc add", {"name": "Elf", "hidden": True}),
    ],
)
async def test_a_command_is_acknowledged_while_the_channel_is_slow(fight, impatient, command, options):
    with fight.stand_in.holding(CHANNELS), impatient():
        assert (await fight.gm(command, **options)).result.acknowledged
    await fight.settle()
    shown = fight.env.backend.messages[fight.channel.id].values()
    assert not any(each.flags & discord.MessageFlags.loading.flag for each in shown)


async def test_a_pick_in_the_boards_menu_is_acknowledged_while_the_channel_is_slow(fight):
    await fight.gm.does("npc copy", name="Ogre", count=4)
    with fight.stand_in.holding(CHANNELS), fight.not_waiting():
        assert (await fight.bran.pick(fight.board(), "Attack", "Ogre 3")).result.acknowledged


async def test_a_form_is_acknowledged_while_the_database_is_slow(fight, impatient):
    card = await fight.gm("attack", target="Mira", modifier=1)
    form = await fight.mira.press(card, "Mild")
    with impatient(), a_stalled_database(fight):
        assert (await fight.mira.fill(form, "Bruised")).result.deferred
    await fight.settle()
    assert "Bruised" in card.text


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("character portrait", {"picture": ("a.png", picture())}),
        ("character import", {"file": ("bran.yaml", SHEETS["bran"].replace("Sword", "Axe").encode())}),
    ],
)
async def test_an_upload_is_acknowledged_while_its_file_is_fetched(fight, impatient, command, options):
    before = await fight.version()
    with fight.stand_in.holding("GET /attachments/*"), impatient():
        assert (await fight.bran(command, **options)).result.deferred
    await fight.settle()
    assert await fight.version() > before


@pytest.mark.parametrize("command", ["campaign export", "campaign ruleset"])
async def test_a_download_is_acknowledged_before_its_file_is_sent(fight, command):
    with fight.stand_in.holding("* /webhooks/*"), fight.not_waiting():
        reply = await fight.gm(command)
        assert reply.result.deferred
    await fight.settle()
    assert reply.result.response.attachments


async def test_suggestions_are_answered_while_the_database_is_slow(fight, monkeypatch):
    monkeypatch.setattr(option_kinds, "SUGGESTING_SECONDS", 0.05)
    with a_stalled_database(fight):
        await fight.bran.suggestions("attack", "target")
        await until(lambda: fight.stand_in.received("POST /interactions/*", 200))
