"""What the bot does by itself: deadlines, and the daily backup. It sleeps until something is due."""

import asyncio
import logging
from collections.abc import Callable

import discord

from sidespeak.interact.client import Client
from sidespeak.interact.delivery import Delivery
from sidespeak.storage import archive, backups
from sidespeak.storage.store import Ticket
from sidespeak_rules.moves import deadlines

log = logging.getLogger(__name__)
LONGEST_SLEEP = 6 * 3600
RETRY = 600


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


class Timekeeper:
    def __init__(self, client: Client, serves: Callable[[int], bool]) -> None:
        self._client, self._serves = client, serves
        self._timer: asyncio.TimerHandle | None = None
        self._next: int | None = None
        self._stopped = False

    def wake_by(self, due: int) -> None:
        if not self._stopped and (self._next is None or due < self._next):
            if self._timer:
                self._timer.cancel()
            self._next = due
            self._timer = asyncio.get_running_loop().call_later(max(0, due - _now()), self.start)

    def start(self) -> None:
        self._next = None
        task = asyncio.create_task(self._round())
        self._client.busy.add(task)
        task.add_done_callback(self._client.busy.discard)

    def stop(self) -> None:
        self._stopped = True
        if self._timer:
            self._timer.cancel()

    async def _round(self) -> None:
        database, now = self._client.database, _now()
        self.wake_by(now + LONGEST_SLEEP)
        try:
            for each in await archive.deadlines(database, until=now + LONGEST_SLEEP):
                if self._serves(each.guild):
                    self.wake_by(each.due) if each.due > now else await self._strike(each)
            if database.file:
                await asyncio.to_thread(backups.daily, database.file, discord.utils.utcnow())
        except Exception:
            log.exception("The deadlines or the daily backup failed, and will be tried again")
            self.wake_by(now + RETRY)

    async def _strike(self, due: archive.Due) -> None:
        stamp = discord.utils.time_snowflake(discord.utils.utcnow())
        try:
            played = await self._client.store.play(Ticket(due.guild, due.channel, 0, stamp, _now()), deadlines.strike)
            if played.due is not None:
                self.wake_by(played.due)
            await Delivery(self._client, played, due.guild, due.channel).announce(played.game.calls)
        except Exception:  # one campaign's trouble must not silence the others
            log.exception("The deadline in channel %s failed, and will be tried again", due.channel)
            self.wake_by(_now() + RETRY)
