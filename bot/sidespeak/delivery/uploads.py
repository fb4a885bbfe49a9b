"""A picture that comes with a command or a form: fetched and shrunk before the campaign is locked."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

import discord

from sidespeak.delivery.client import Client, Interaction
from sidespeak.delivery.pipeline import responding
from sidespeak.delivery.playing import Errand, Wanted
from sidespeak.formats import pictures
from sidespeak.lookup.asker import Asker
from sidespeak_rules.state.picture import Picture


async def run_with(
    interaction: Interaction,
    attachment: discord.Attachment | None,
    intent: Callable[[Asker, Picture | None], Wanted],
    side: int = pictures.LONGEST_SIDE,
) -> None:
    async with responding(interaction) as responder:
        errand = Errand(lambda ask: intent(ask, ask.picture), had_options=True)
        if attachment:
            errand = await with_picture(errand, interaction.client, attachment.size, attachment.url, side)
        await responder.run(errand)


async def with_picture(errand: Errand, client: Client, size: int, url: str, side: int) -> Errand:
    pictures.require_small(size)
    async with client.shrinking:
        content = await asyncio.to_thread(pictures.shrink, await client.http.get_from_cdn(url), side)
    return replace(errand, upload=content)
