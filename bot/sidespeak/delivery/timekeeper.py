"""What the bot does by itself: deadlines, sweeping up and backups. It sleeps until something is due."""

import asyncio
import logging
from collections.abc import Callable

import discord

from sidespeak.cards.bulletin import Bulletin
from sidespeak.delivery.calling import announce
from sidespeak.delivery.client import Client
from sidespeak.delivery.routes import Routes
from sidespeak.storage import archive, backups
from sidespeak.storage.engines import StorageError
from sidespeak.storage.store import Ticket
from sidespeak_rules.moves.campaigns import StrikeDeadlines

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
        self.wake_by(_now() + LONGEST_SLEEP)
        chores = {"Firing deadlines": self._fire_deadlines, "Sweeping up": self._sweep, "The backup": self._back_up}
        for name, chore in chores.items():
            try:
                await chore()
            except StorageError as error:
                log.error("%s failed, and will be tried again. %s", name, error)
                self.wake_by(_now() + RETRY)
            except Exception:
                log.exception("%s failed, and will be tried again", name)
                self.wake_by(_now() + RETRY)

    async def _fire_deadlines(self) -> None:
        now = _now()
        for each in await archive.deadlines(self._client.database, until=now + LONGEST_SLEEP):
            if not self._serves(each.guild):
                continue
            if each.due > now:
                self.wake_by(each.due)
            else:
                await self._strike(each)

    async def _sweep(self) -> None:
        await archive.sweep(self._client.database, _now())

    async def _back_up(self) -> None:
        if file := self._client.database.file:
            await asyncio.to_thread(backups.routine, file, discord.utils.utcnow())

    async def _strike(self, due: archive.Due) -> None:
        stamp = discord.utils.time_snowflake(discord.utils.utcnow())
        ticket = Ticket(due.guild, due.channel, 0, stamp, _now())
        try:
            visit = await self._client.store.play(ticket, lambda game: game.play(0, StrikeDeadlines(), now=ticket.now))
            if visit.due is not None:
                self.wake_by(visit.due)
            if played := visit.reply:
                await announce(Routes(self._client, visit, Bulletin(played.table), ticket), played.calls)
        except Exception:  # one campaign's trouble must not silence the others
            log.exception("The deadline in channel %s failed, and will be tried again", due.channel)
            self.wake_by(_now() + RETRY)
