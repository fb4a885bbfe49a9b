"""A table whose bot reaches the stand-in through discord.py's own HTTP client and gateway, in real time.

Under simcord a request takes no time, and discord.py's rate limiter never runs. Here simcord only plays the people.
"""

import asyncio
import contextvars
from contextlib import AsyncExitStack, contextmanager, suppress
from datetime import UTC, datetime
from unittest.mock import patch

import discord
import simcord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from tests.support.stand_in import TOKEN, standing_in
from tests.support.table import Table

_INVOKER = "CommandTree-invoker"  # discord.py's name for the task that runs a command or its autocomplete


async def until(condition, seconds=40):
    """Wait for something to become true. The time limit only ends a test that has failed."""
    with suppress(TimeoutError):
        async with asyncio.timeout(seconds):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.002)
    assert condition(), "it never happened"


class WiredTable(Table):
    def __init__(self, url, **conditions):
        """`conditions` are the stand-in's `latency` and `limits`, which can also be changed during play."""
        super().__init__(url)
        self.env = simcord.Env(discord.Client(intents=discord.Intents(guilds=True)))
        self._conditions, self._stack = conditions, AsyncExitStack()
        self._waits = True

    async def open(self, *, pictures=False):
        self._keep_time()
        await super().open(pictures=pictures)
        self.stand_in = await self._stack.enter_async_context(standing_in(self.env.backend, **self._conditions))
        self._stack.enter_context(patch.object(Route, "BASE", self.stand_in.address))
        self._stack.enter_context(
            patch.object(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(self.stand_in.gateway_address))
        )
        # simcord keeps its fake sender of interaction responses in the current context.
        self._running = asyncio.create_task(self.bot.start(TOKEN), context=contextvars.Context())
        await until(lambda: self.bot.get_channel(self.channel.id) and not self.bot.busy, seconds=60)

    async def close(self):
        await self.settle()
        await self.bot.close()
        await self._running
        await self._stack.aclose()
        await self.env.shutdown()

    def _keep_time(self):
        """simcord's clock stands still, and the bot reads an action's age from its id."""
        clock = self.env.backend.clock
        clock.advance((datetime.now(UTC) - clock.now()).total_seconds())

    @contextmanager
    def not_waiting(self):
        """In this block a command or a press returns once it is acknowledged, while the bot works on."""
        self._waits = False
        try:
            yield
        finally:
            self._waits = True

    async def settle(self):
        """Wait for the bot's work, and for discord.py's own tasks, which send suggestions."""
        await until(lambda: not self.bot.busy and _INVOKER not in {each.get_name() for each in asyncio.all_tasks()})

    async def observe(self, interaction, command=None):
        async def answered():
            self._keep_time()
            result = await interaction
            await until(lambda: result.acknowledged)
            if self._waits:
                await self.settle()
            return result

        return await super().observe(answered(), command)
