"""Work that the bot does by itself, and that sleeps until something is due."""

import asyncio
from abc import ABC, abstractmethod

import discord

from sidespeak.delivery.client import Client


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


class BackgroundTask(ABC):
    """Calls `run_once` whenever its timer goes off."""

    def __init__(self, client: Client) -> None:
        self.client = client
        self._timer: asyncio.TimerHandle | None = None
        self._next: int | None = None
        self._stopped = False

    @abstractmethod
    async def run_once(self) -> None:
        """Do whatever is due, and call `wake_by` for what is not."""

    def wake_by(self, due: int) -> None:
        """Make sure that the work runs no later than `due`, which is a Unix time."""
        if not self._stopped and (self._next is None or due < self._next):
            if self._timer:
                self._timer.cancel()
            self._next = due
            self._timer = asyncio.get_running_loop().call_later(max(0, due - now()), self.start)

    def start(self) -> None:
        self._next = None
        self.client.begin(self.run_once())

    def stop(self) -> None:
        """Stop the task from waking again, without interrupting a run that is under way."""
        self._stopped = True
        if self._timer:
            self._timer.cancel()
