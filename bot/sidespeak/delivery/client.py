"""What the path needs of the bot."""

import asyncio
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any
from weakref import WeakValueDictionary

import discord
from discord import app_commands

from sidespeak.storage.database import Database
from sidespeak.storage.places import Places
from sidespeak.storage.store import Played, Store

Answer = Callable[["Interaction", str], Awaitable[None]]


@dataclass
class Easel:
    """Keeps one campaign's edits in order, and always from its latest state."""

    latest: Played[Any]
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)


class Client(discord.Client):
    def __init__(self, database: Database, dice: Dice, **options: Any) -> None:
        # Messages ping everyone they mention by default; here nothing pings unless it is asked to.
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **options,
        )
        self.tree = app_commands.CommandTree(self)
        self.database = database
        self.store = Store(database, dice)
        self.places = Places(database)
        self.easels: WeakValueDictionary[int, Easel] = WeakValueDictionary()
        self.questions: OrderedDict[int, Answer] = OrderedDict()  # asked privately a moment ago
        self.boards: OrderedDict[int, int] = OrderedDict()  # what each recently edited board shows, as a hash
        self.busy: set[asyncio.Task[Any]] = set()  # what a clean stop waits for
        self.stopping = False

    def wake_by(self, due: int) -> None:
        """Hear of a deadline."""


Interaction = discord.Interaction[Client]
