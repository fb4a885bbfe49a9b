"""At start-up: the ids of the application's commands and emoji. Until they are known, text stands in."""

import logging
from collections.abc import Iterable
from dataclasses import replace

import discord
from discord import app_commands

from sidespeak.cards import art
from sidespeak.delivery.client import Client
from sidespeak.delivery.faults import Unreached, insist

log = logging.getLogger(__name__)


def learn_commands(client: Client, commands: Iterable[app_commands.AppCommand]) -> None:
    """A group can't be mentioned, but only the commands in it, which share its id."""
    known: dict[str, int] = {}
    for command in commands:
        within = [each.qualified_name for each in command.options if isinstance(each, app_commands.AppCommandGroup)]
        known |= dict.fromkeys(within or [command.name], command.id)
    client.art = replace(client.art, commands=known)


async def learn_emoji(client: Client) -> dict[str, int]:
    known = {each.name: each.id for each in await insist(client.fetch_application_emojis) if each.name in art.EMOJI}
    client.art = replace(client.art, emoji=known)
    return known


async def furnish(client: Client, *, in_charge: bool) -> None:
    """Of several processes, only the one in charge registers the commands and uploads what is missing."""
    try:
        if not in_charge:
            learn_commands(client, await insist(client.tree.fetch_commands))
        known = await learn_emoji(client)
        for name in (each for each in art.EMOJI if in_charge and each not in known and not client.stopping):
            made = await client.create_application_emoji(name=name, image=(await client.easel.emoji())[name])
            known[name] = made.id
    except (discord.HTTPException, OSError, Unreached) as error:
        log.warning("Dice and boxes are written as text until the next start, since Discord said: %s", error)
