"""Work that the bot does by itself, and that sleeps until something is due."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

import discord

from sidespeak.delivery.client import Client


def now() -> int:
    return int(discord.utils.utcnow().timestamp())


class BackgroundTask:
    """Runs a coroutine function whenever its timer goes off."""

    def __init__(self, client: Client, work: Callable[[], Coroutine[Any, Any, None]]) -> None:
        self._client, self._work = client, work
        self._timer: asyncio.TimerHandle | None = None
        self._next: int | None = None
        self._stopped = False

    def wake_by(self, due: int) -> None:
        """Make sure that the work runs no later than `due`, which is a Unix time."""
        if not self._stopped and (self._next is None or due < self._next):
            if self._timer:
                self._timer.cancel()
            self._next = due
            self._timer = asyncio.get_running_loop().call_later(max(0, due - now()), self.start)

    def start(self) -> None:
        self._next = None
        self._client.begin(self._work())

    def stop(self) -> None:
        self._stopped = True
        if self._timer:
            self._timer.cancel()
