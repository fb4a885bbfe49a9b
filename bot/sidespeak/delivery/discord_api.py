"""Builds messages, and posts, edits and deletes them through their channel instead of through an interaction."""

import dataclasses
import io
import logging
import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

import discord
from discord import ui

from sidespeak.delivery.client import Client
from sidespeak.delivery.retries_and_limits import with_retries
from sidespeak.storage import picture_store
from sidespeak.storage.message_index import Place
from sidespeak.ui.layout import Layout, filename
from sidespeak.ui.panel import Panel, aside, with_rows
from sidespeak_rules.state.audience import FORGOTTEN

log = logging.getLogger(__name__)
Files = Mapping[str, bytes]  # by name
Message = Callable[[], dict[str, Any]]  # each attempt to send needs files of its own


def pinging(users: Sequence[int]) -> discord.AllowedMentions:
    """Return the setting that lets a message ping these users, and nobody else."""
    people = [discord.Object(user) for user in dict.fromkeys(users) if user != FORGOTTEN][:100]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=people)


def can_attach(client: Client, key: int) -> bool:
    """Say whether the bot may attach files in a channel. For a channel that it does not know, assume so."""
    channel = client.get_channel(key)
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread) or not channel.guild.me:
        return True
    return channel.permissions_for(channel.guild.me).attach_files


async def _with_pictures(
    client: Client, campaign: int, channel: int | None, panels: Sequence[Panel]
) -> tuple[Sequence[Panel], Files]:
    """Fetch the panels' pictures, and return the panels together with their files.

    Portraits are dropped if the bot may not attach files in the channel. A picture that an undo has brought back from
    long ago may be gone. Its panel then says so.
    """
    if channel and any(panel.portrait for panel in panels) and not can_attach(client, channel):
        panels = [dataclasses.replace(panel, portrait=None) for panel in panels]
    keys = [each.key for panel in panels for each in panel.pictures]
    if not keys:
        return panels, {}
    found = await picture_store.fetch(client.database, campaign, keys)
    kept = [
        panel
        if all(each.key in found for each in panel.pictures)
        else without_pictures(panel, "I no longer have its picture.")
        for panel in panels
    ]
    return kept, {filename(each): found[each.key] for panel in kept for each in panel.pictures}


def without_pictures(panel: Panel, why: str = "To show its picture here, I need the Attach Files permission.") -> Panel:
    """Return a panel without its pictures, and with a line that says why.

    A portrait is only decoration, so it is dropped without that line.
    """
    return dataclasses.replace(with_rows(panel, aside(why)) if panel.picture else panel, picture=None, portrait=None)


def placeholder() -> dict[str, Any]:
    """Return a silent dummy message, which is used to find a message that must be deleted.

    A try that got no answer may have posted a message. Posting this with the same nonce returns that message.
    """
    return {"content": "…", "silent": True}


def as_discord_files(files: Files) -> list[discord.File]:
    """Return the files as new `discord.File` objects, each of which can be sent once."""
    return [discord.File(io.BytesIO(content), name) for name, content in files.items()]


def components_message(view: ui.LayoutView, calls: Sequence[int] = (), files: Files | None = None) -> Message:
    """Return a Components V2 message that shows a view and pings the users in `calls`."""
    return lambda: {"view": view, "allowed_mentions": pinging(calls), "files": as_discord_files(files or {})}


def text_message(panel: Panel, layout: Layout, calls: Sequence[int] = ()) -> Message:
    """Return a classic text message, whose words a phone's notification can show."""
    content, view = layout.classic(panel)
    return lambda: {"content": content, "view": view, "allowed_mentions": pinging(calls)}


async def pages(
    client: Client,
    campaign: int,
    channel: int | None,
    panels: Sequence[Panel],
    layout: Layout,
    calls: Sequence[int] = (),
) -> list[Message]:
    """Draw panels in full, on as many messages as it takes. There is no `channel` for a private answer."""
    if panels[1:] and not layout.fits(panels):
        first = await pages(client, campaign, channel, panels[:1], layout, calls)
        return first + await pages(client, campaign, channel, panels[1:], layout, calls)
    panels, files = await _with_pictures(client, campaign, channel, panels)
    views = [layout.card(*panels)] if panels[1:] else layout.pages(panels[0])
    return [components_message(view, calls, {} if at else files) for at, view in enumerate(views)]


async def card(
    client: Client, campaign: int, channel: int, panels: Sequence[Panel], layout: Layout, calls: Sequence[int] = ()
) -> Message:
    """Draw panels on the one message that will be edited in place."""
    panels, files = await _with_pictures(client, campaign, channel, panels)
    return components_message(layout.card(*panels), calls, files)


def as_an_edit(message: Message) -> dict[str, Any]:
    """Return a message's arguments under the names that discord.py's edit methods take."""
    return {"attachments" if name == "files" else name: value for name, value in message().items()}


async def redrawn(client: Client, campaign: int, place: Place, panels: Sequence[Panel], layout: Layout) -> Message:
    """Draw panels to replace what the message at `place` shows."""
    called = [user for panel in panels for user in panel.calls]  # or the edit would erase their mentions
    return await card(client, campaign, place.channel, panels, layout, called)


async def post(client: Client, channel: int, message: Message, nonce: str | None = None) -> Place:
    """Post a message in a channel, and return where it is.

    For some minutes, Discord answers a nonce that it has already seen with the message that it made then.
    """
    nonce = nonce or secrets.token_hex(12)
    sent = await with_retries(lambda: client.get_partial_messageable(channel).send(**message(), nonce=nonce))
    return Place(channel, sent.id)


def message_at(client: Client, place: Place) -> discord.PartialMessage:
    return client.get_partial_messageable(place.channel).get_partial_message(place.message)


async def edit(client: Client, place: Place, message: Message) -> None:
    """Edit a message. If the bot is forbidden to, try through the interaction that last showed it."""
    try:
        await with_retries(lambda: message_at(client, place).edit(**as_an_edit(message)))
    except discord.Forbidden:
        if not await edit_answer(client, place.message, message):
            raise


async def edit_answer(client: Client, key: int, message: Message) -> bool:
    """Edit a message through the interaction that last showed it, and say whether that could be done."""
    return await _through_its_interaction(client, key, lambda answers: answers.edit_message(key, **as_an_edit(message)))


async def _through_its_interaction(
    client: Client, key: int, request: Callable[[discord.Webhook], Awaitable[object]]
) -> bool:
    """Change a message through the interaction that it answered, if remembered. Say whether that worked."""
    answers = client.answers.get(key)
    if answers is None:
        return False
    try:
        await with_retries(lambda: request(answers))
    except discord.HTTPException as error:
        log.info("Could not change message %s through its interaction: %s", key, error)
        return False
    return True


async def delete(client: Client, place: Place) -> None:
    """Delete a message. A refusal from Discord is logged, and not raised."""
    client.boards.pop(place.message, None)
    try:
        await with_retries(message_at(client, place).delete)
    except discord.HTTPException as error:
        log.info("Could not delete message %s: %s", place.message, error)
        if isinstance(error, discord.Forbidden):
            await _through_its_interaction(client, place.message, lambda answers: answers.delete_message(place.message))
