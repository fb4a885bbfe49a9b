"""Registers the application's commands and emoji with Discord, and learns their ids.

Until the ids are known, plain text is shown in their place.
"""

import logging
from collections.abc import Iterable
from dataclasses import replace
from functools import partial

import discord
from discord import app_commands

from sidespeak.delivery.background.background_task import BackgroundTask, now
from sidespeak.delivery.client import Client
from sidespeak.delivery.retries_and_limits import DiscordUnreachable, once, with_retries
from sidespeak.ui import emoji_ids

log = logging.getLogger(__name__)
FIRST_PAUSE, _LONGEST_PAUSE = 60, 3600
_SYNC_SECONDS = 120


def learn_commands(client: Client, commands: Iterable[app_commands.AppCommand]) -> None:
    """Remember each command's id, so that messages can mention it.

    A group can't be mentioned. Only the commands in it can, and they share its id.
    """
    known: dict[str, int] = {}
    for command in (each for each in commands if each.type is discord.AppCommandType.chat_input):
        within = [each.qualified_name for each in command.options if isinstance(each, app_commands.AppCommandGroup)]
        known |= dict.fromkeys(within or [command.name], command.id)
    client.discord_ids = replace(client.discord_ids, commands=known)


async def learn_emoji(client: Client) -> dict[str, int]:
    """Fetch and remember the ids of the bot's emoji, and return them by name."""
    known = {
        each.name: each.id
        for each in await with_retries(client.fetch_application_emojis)
        if each.name in emoji_ids.EMOJI
    }
    client.discord_ids = replace(client.discord_ids, emoji=known)
    return known


class StartupSync(BackgroundTask):
    """The background task that sets up the commands and emoji, and tries again until all are there.

    Play does not wait for it. Of several processes, only the one in charge registers and uploads. The others look for
    what it has made.
    """

    def __init__(self, client: Client) -> None:
        super().__init__(client)
        self._in_charge = client.serves(0)  # commands are global, so one process registers them
        self._left = {"commands": self._commands, "emoji": self._emoji}  # each says whether it is finished
        self._pause = FIRST_PAUSE

    async def run_once(self) -> None:
        """Try whatever is not set up yet, and try again after a longer pause if anything is left."""
        for name, step in list(self._left.items()):
            try:
                if await step():
                    del self._left[name]
            except (discord.HTTPException, DiscordUnreachable) as error:
                log.warning("The bot's %s could not be set up, and will be tried again: %s", name, error)
        if self._left:
            self.wake_by(now() + self._pause)
            self._pause = min(2 * self._pause, _LONGEST_PAUSE)

    async def _commands(self) -> bool:
        """Learn the commands' ids, registering them if this process is in charge. Say whether that is done."""
        client = self.client
        if self._in_charge:
            try:
                learn_commands(client, await once(client.tree.sync, _SYNC_SECONDS))
            except (discord.HTTPException, DiscordUnreachable):  # those of an earlier start still work
                learn_commands(client, await with_retries(client.tree.fetch_commands))
                raise
            return True
        learn_commands(client, await with_retries(client.tree.fetch_commands))
        ours = (each for each in client.tree.walk_commands() if isinstance(each, app_commands.Command))
        return all(each.qualified_name in client.discord_ids.commands for each in ours)

    async def _emoji(self) -> bool:
        """Learn the emoji's ids, uploading missing ones if this process is in charge. Say whether all exist."""
        client = self.client
        known = await learn_emoji(client)
        for name in (each for each in emoji_ids.EMOJI if self._in_charge and each not in known and not client.stopping):
            image = (await client.renderer.emoji())[name]
            known[name] = (await once(partial(client.create_application_emoji, name=name, image=image))).id
        return len(known) == len(emoji_ids.EMOJI)
