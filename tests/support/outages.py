"""Helpers for tests in which Discord is away for a while."""

import asyncio

from sqlalchemy import select

from sidespeak.delivery import action_reply
from sidespeak.storage import tables
from tests.support.weather import PAUSE


class Watch:
    """What the channel gains from here on."""

    def __init__(self, table, channel=None):
        self.table, self.channel = table, channel
        self.before = {each.id for each in table.messages(channel)}

    @property
    def new(self):
        return [each for each in self.table.messages(self.channel) if each.id not in self.before and not each.is_board]


async def typed(seat, command, channel=None, **options):
    """Run a command that may never be answered."""
    return await seat.member.slash(channel or seat.table.channel, command, **options)


async def back(table, weather, *, restart=False):
    weather.clear()
    if restart:
        await table.restart()
    await table.env.advance_time(2 * PAUSE)
    assert not await table.bot.database.read(lambda each: each.execute(select(tables.owed)).all())


def killed(monkeypatch):
    """Stop an action's sending dead, as the end of its process would."""

    async def die(*_):
        raise asyncio.CancelledError

    monkeypatch.setattr(action_reply, "answer", die)
