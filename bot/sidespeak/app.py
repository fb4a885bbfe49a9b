"""Assembling the bot. The command line, the demo and the tests all get theirs from `create_bot`."""

import asyncio
import gc
import logging
import random
from collections.abc import Callable, Sequence
from functools import partial

import discord
from discord import app_commands

from sidespeak.delivery.background.outbox_retries import Resender
from sidespeak.delivery.background.scheduler import Scheduler
from sidespeak.delivery.background.startup_sync import StartupSync
from sidespeak.delivery.client import Client, Interaction
from sidespeak.delivery.pipeline import responding
from sidespeak.errors import Explained
from sidespeak.handlers import buttons, command_list
from sidespeak.storage.database import Database
from sidespeak_rules import Dice
from sidespeak_rules.maths.dice import FACES

log = logging.getLogger(__name__)
_STOP_SECONDS = 8  # a container gets 10


class Bot(Client):
    """The Discord client, with its commands, buttons and background tasks."""

    def __init__(self, database: Database, dice: Dice, **options: object) -> None:
        super().__init__(database, dice, **options)
        for command in command_list.registered():
            self.tree.add_command(command)
        self.tree.error(_command_failed)
        self.scheduler, self.resender = Scheduler(self), Resender(self)
        self._background_tasks = StartupSync(self), self.scheduler, self.resender

    async def setup_hook(self) -> None:
        """Open the database and start the background tasks. discord.py calls this once, on logging in."""
        await self.database.open()
        for task in self._background_tasks:
            task.start()

    async def on_interaction(self, interaction: Interaction) -> None:
        await buttons.press(interaction)

    def wake_by(self, due: int) -> None:
        self.scheduler.wake_by(due)

    def send_later(self, waited: float = 0) -> None:
        self.resender.retry_later(waited)

    async def close(self) -> None:
        """Stop the background tasks, give running work a few seconds to finish, and disconnect."""
        self.stopping = True
        for task in self._background_tasks:
            task.stop()
        if unfinished := self.busy - {asyncio.current_task()}:
            await asyncio.wait(unfinished, timeout=_STOP_SECONDS)
        try:
            await super().close()
        finally:
            await self.database.close()


class ShardedBot(Bot, discord.AutoShardedClient):
    """A bot that runs several shards, and may leave the other shards to other processes."""

    def serves(self, guild: int) -> bool:
        return self.shard_ids is None or (guild >> 22) % (self.shard_count or 1) in self.shard_ids


async def _command_failed(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    """Answer an interaction that failed before any command of ours could run."""
    async with responding(interaction):
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            raise Explained("That command has changed since your Discord last looked. Restart Discord, and try again.")
        if isinstance(error, app_commands.CheckFailure):
            raise Explained(
                "Campaigns need me in the server, not just on your account. /roll, /odds and /help work here."
            )
        raise error


def tune_garbage_collector() -> None:
    """Make Python's garbage collector run less often.

    Call this only in a process that runs nothing but the bot. With the defaults, searching for cycles takes a twentieth
    of a busy bot's time.
    """
    gc.freeze()
    gc.set_threshold(10_000)


def create_bot(
    database_url: str,
    dice: Callable[[], int] | None = None,
    *,
    shard_count: int | None = None,
    shard_ids: Sequence[int] | None = None,
) -> Bot:
    """Return a bot that migrates its database and registers its commands when it logs in.

    `dice` returns one Fudge face a call. All of the actor's dice are drawn before any of the opponent's.
    """
    generator = random.SystemRandom()
    dice_source = Dice(dice or partial(generator.choice, FACES), partial(generator.randint, 1))
    if shard_count is None:
        return Bot(Database(database_url), dice_source)
    return ShardedBot(
        Database(database_url), dice_source, shard_count=shard_count, shard_ids=shard_ids and list(shard_ids)
    )
