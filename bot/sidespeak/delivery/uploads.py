"""Fetches and shrinks a picture that comes with a command or a form, before the campaign is locked."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

import discord

from sidespeak.delivery.client import Client, Interaction
from sidespeak.delivery.parse_and_play import Request, Wanted
from sidespeak.delivery.pipeline import responding
from sidespeak.formats import pictures
from sidespeak.lookup.by_name import Lookup
from sidespeak_rules.state.picture import Picture


async def run_with(
    interaction: Interaction,
    attachment: discord.Attachment | None,
    intent: Callable[[Lookup, Picture | None], Wanted],
    side: int = pictures.LONGEST_SIDE,
) -> None:
    """Answer a command that may have a picture attached."""
    async with responding(interaction) as responder:
        request = Request(lambda lookup: intent(lookup, lookup.picture), had_options=True)
        if attachment:
            request = await with_picture(request, interaction.client, attachment.size, attachment.url, side)
        await responder.run(request)


async def with_picture(request: Request, client: Client, size: int, url: str, side: int) -> Request:
    """Return the request with a picture added, shrunk to at most `side` pixels each way."""
    pictures.require_small(size)
    async with client.shrinking:
        content = await asyncio.to_thread(pictures.shrink, await client.http.get_from_cdn(url), side)
    return replace(request, upload=content)
