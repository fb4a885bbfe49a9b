"""A picture that comes with a command: fetched and shrunk before the campaign is locked."""

import asyncio
from collections.abc import Callable

import discord

from sidespeak.asking.asker import Asker
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.path import responding
from sidespeak.delivery.performing import Errand, Wanted
from sidespeak.files import pictures
from sidespeak.storage import gallery
from sidespeak_rules.state.picture import Picture


async def run_with(
    interaction: Interaction,
    attachment: discord.Attachment | None,
    intent: Callable[[Asker, Picture | None], Wanted],
    side: int = pictures.LONGEST_SIDE,
) -> None:
    async with responding(interaction) as responder:
        picture, uploads = None, {}
        if attachment:
            pictures.require_small(attachment.size)
            async with interaction.client.shrinking:
                content = await asyncio.to_thread(pictures.shrink, await attachment.read(), side)
            picture = gallery.picture_of(content)
            uploads[picture.key] = content
        await responder.run(Errand(lambda ask: intent(ask, picture), had_options=True, uploads=uploads))
