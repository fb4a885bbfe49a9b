"""Sending for one interaction: what may be the first response, and what must go another way."""

import asyncio
import dataclasses
import io
import logging
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

import discord
from discord import ui

from sidespeak.cards.layout import Layout, filename
from sidespeak.cards.panel import Form, Panel, aside, with_rows
from sidespeak.delivery.client import Client, Interaction
from sidespeak.errors import Explained
from sidespeak.files.download import Download
from sidespeak.storage import gallery
from sidespeak.storage.places import Place

log = logging.getLogger(__name__)
PATIENCE = 1.5  # of the 3 seconds that Discord allows for a first response; the rest is for the trip there and back


def pinging(users: Sequence[int]) -> discord.AllowedMentions:
    people = [discord.Object(user) for user in dict.fromkeys(users)][:100]
    return discord.AllowedMentions(everyone=False, roles=False, replied_user=False, users=people)


Files = Mapping[str, bytes]  # by name
Message = Callable[[], dict[str, Any]]  # each attempt to send needs files of its own


def can_attach(client: Client, key: int) -> bool:
    """A channel that is not known is tried."""
    channel = client.get_channel(key)
    if not isinstance(channel, discord.abc.GuildChannel | discord.Thread) or not channel.guild.me:
        return True
    return channel.permissions_for(channel.guild.me).attach_files


async def with_pictures(client: Client, campaign: int, panels: Sequence[Panel]) -> tuple[list[Panel], Files]:
    """Fetch the panels' pictures. One that an undo has brought back from long ago may be gone."""
    keys = [each.key for panel in panels for each in panel.pictures]
    found = await gallery.fetch(client.database, campaign, keys) if keys else {}
    kept = [
        panel if all(each.key in found for each in panel.pictures) else _bare(panel, "Its picture is no longer kept.")
        for panel in panels
    ]
    return kept, {filename(each): found[each.key] for panel in kept for each in panel.pictures}


def _bare(panel: Panel, why: str) -> Panel:
    """A portrait is only an ornament, so it goes without a word."""
    return dataclasses.replace(with_rows(panel, aside(why)) if panel.picture else panel, picture=None, portrait=None)


def _as_allowed(client: Client, channel: int, panels: Sequence[Panel]) -> Sequence[Panel]:
    if any(panel.portrait for panel in panels) and not can_attach(client, channel):
        return [dataclasses.replace(panel, portrait=None) for panel in panels]
    return panels


def _opened(files: Files) -> list[discord.File]:
    return [discord.File(io.BytesIO(content), name) for name, content in files.items()]


def drawn(view: ui.LayoutView, calls: Sequence[int] = (), files: Files | None = None) -> Message:
    return lambda: {"view": view, "allowed_mentions": pinging(calls), "files": _opened(files or {})}


async def post(client: Client, channel: int, message: Message) -> Place:
    """Send a message that hangs from no command, so that no command's options can be read from it."""
    sent = await client.get_partial_messageable(channel).send(**message())
    return Place(channel, sent.id)


def message_at(client: Client, place: Place) -> discord.PartialMessage:
    return client.get_partial_messageable(place.channel).get_partial_message(place.message)


async def _redrawn(
    client: Client, campaign: int, place: Place, panels: Sequence[Panel], layout: Layout
) -> dict[str, Any]:
    panels, files = await with_pictures(client, campaign, _as_allowed(client, place.channel, panels))
    called = pinging([user for panel in panels for user in panel.calls])  # or the edit would erase them
    return {"view": layout.card(*panels), "allowed_mentions": called, "attachments": _opened(files)}


async def edit(client: Client, campaign: int, place: Place, panels: Sequence[Panel], layout: Layout) -> None:
    await message_at(client, place).edit(**await _redrawn(client, campaign, place, panels, layout))


async def delete(client: Client, place: Place) -> None:
    client.boards.pop(place.message, None)
    try:
        await message_at(client, place).delete()
    except discord.HTTPException as error:
        log.info("Could not delete message %s: %s", place.message, error)


class Outbox:
    def __init__(self, interaction: Interaction, campaign: int | None = None) -> None:
        """`campaign` is given for a press in a direct message, whose answers must carry it on."""
        assert interaction.channel_id  # only Discord's own pings come from no channel
        self.interaction, self.channel = interaction, interaction.channel_id
        self.source = interaction.message  # the message whose button was pressed
        self.campaign, self.direct = campaign, campaign is not None
        self.saved = False
        self.requests = 0  # made of Discord so far
        self.gallery = 0  # the campaign whose pictures it may send
        self.unpinged = {interaction.user.id}  # and whom the board is about to call, since once will do
        self.discreet = False  # the command's options hold a secret
        self.from_private = bool(self.source and self.source.flags.ephemeral)
        self._private = self.from_private  # public follow-ups would hang from it
        # The board is the one classic message. It is soon deleted, so nothing should hang from it either.
        self.from_the_board = bool(self.source and not self.source.flags.components_v2)
        self._thinking = self._answered_apart = False
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._start_deferring)

    def _start_deferring(self) -> None:
        if not self._deferring and not self.interaction.response.is_done():
            self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        """Privately, because deferring fixes who sees the answer, and the answer may yet be a refusal."""
        self.requests += 1 if self.source else 2  # a placeholder is deleted again
        with suppress(discord.HTTPException):
            await self.interaction.response.defer(ephemeral=True, thinking=not self.source)
            self._thinking = not self.source
            self._private |= self._thinking

    async def _is_first(self) -> bool:
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        return not self.interaction.response.is_done()

    async def acknowledge(self) -> None:
        """Answer now, if nothing has yet, since something slow comes next."""
        self._start_deferring()
        await self._is_first()

    def _fitted(self, layout: Layout) -> Layout:
        return dataclasses.replace(layout, campaign=self.campaign, art=self.interaction.client.art)

    async def private(self, panel: Panel, layout: Layout) -> None:
        layout = self._fitted(layout)
        [panel], files = await with_pictures(self.interaction.client, self.gallery, [panel])
        try:
            for at, page in enumerate(layout.pages(panel)):
                await self._whisper(view=page, files=[] if at else _opened(files))
        except discord.NotFound:  # the table must still hear what was saved
            log.warning("Interaction %s expired before it was answered", self.interaction.id)

    async def file(self, download: Download, note: str) -> None:
        if len(download.content) > self.interaction.filesize_limit:
            raise Explained(
                "That file is over Discord's upload limit. Ask for less, or ask the bot's host for a backup."
            )
        if len(download.content) > 2**18:  # an upload that is the first response has to finish within the 3 seconds
            self._start_deferring()
        await self._whisper(content=note, files=[discord.File(io.BytesIO(download.content), download.filename)])

    async def _whisper(self, **message: Any) -> None:
        self.requests += 1
        if await self._is_first():
            self._private = self._answered_apart = True
            await self.interaction.response.send_message(ephemeral=True, **message)
        elif self._thinking:
            self._thinking = False
            await self.interaction.edit_original_response(attachments=message.pop("files", []), **message)
        else:
            await self.interaction.followup.send(ephemeral=True, **message)

    async def replace(self, panel: Panel, layout: Layout) -> None:
        """Draw over the private message that was pressed."""
        if self._answered_apart:  # the interaction's own message is no longer that one
            await self.private(panel, layout)
            return
        [panel], files = await with_pictures(self.interaction.client, self.gallery, [panel])
        first, *rest = self._fitted(layout).pages(panel)
        with suppress(discord.NotFound):
            await self._draw_over(view=first, allowed_mentions=pinging(()), attachments=_opened(files))
            for page in rest:
                await self._whisper(view=page)

    async def dismiss(self) -> None:
        """Take away the private message that was pressed."""
        if self._answered_apart:  # the interaction's own message is another one, such as an export
            return
        await self.acknowledge()
        self.requests += 1
        with suppress(discord.HTTPException):
            await self.interaction.delete_original_response()

    async def redraw(self, panels: Sequence[Panel], layout: Layout) -> None:
        """Draw over the card that was pressed."""
        assert self.source
        client, layout = self.interaction.client, self._fitted(layout)
        place = Place(self.channel, self.source.id)
        try:
            await self._draw_over(**await _redrawn(client, self.gallery, place, panels, layout))
        except discord.NotFound:
            await edit(client, self.gallery, place, panels, layout)

    async def _draw_over(self, **message: Any) -> None:
        self.requests += 1
        if await self._is_first():
            await self.interaction.response.edit_message(**message)
        else:
            await self.interaction.edit_original_response(**message)

    async def form(self, form: Form, layout: Layout) -> None:
        if not await self._is_first():
            raise Explained("I was too slow to open that form. Try again.")
        await self.interaction.response.send_modal(self._fitted(layout).form(form, self.interaction.id))

    async def public(self, panels: Sequence[Panel], layout: Layout, venue: int, *, whole: bool) -> Place:
        """Post cards as one message, or anything else `whole`, on as many as it takes."""
        client = self.interaction.client
        layout = dataclasses.replace(layout, art=client.art)
        if whole and panels[1:] and not layout.fits(panels):
            await self.public(panels[:1], layout, venue, whole=True)
            return await self.public(panels[1:], layout, venue, whole=True)
        calls = [user for panel in panels for user in panel.calls if user not in self.unpinged]
        panels, files = await with_pictures(client, self.gallery, _as_allowed(client, venue, panels))
        views = layout.pages(panels[0]) if whole and not panels[1:] else [layout.card(*panels)]
        try:
            places = [await self.speak(venue, drawn(view, calls, {} if at else files)) for at, view in enumerate(views)]
        except discord.Forbidden:
            if not files:
                raise
            bare = [_bare(each, "To show its picture here, I need the permission Attach Files.") for each in panels]
            return await self.public(bare, layout, venue, whole=whole)
        return places[0]

    async def speak(self, venue: int, message: Message, *, apart: bool = False) -> Place:
        """An answer needs no permission but expires; a post of its own, `apart`, needs one but does not."""
        client = self.interaction.client
        self.requests += 1
        await self._is_first()
        may_answer = venue == self.channel and not self.discreet
        if may_answer and not (apart or self._private or self.from_the_board):
            try:
                return await self._answer(message)
            except discord.NotFound:
                return await post(client, venue, message)
        try:
            return await post(client, venue, message)
        except discord.Forbidden:
            if not may_answer:
                raise
        if self._thinking:  # the first follow-up would take the private placeholder's place
            await self._whisper(content="Done.")
        return await self._answer(message)

    async def _answer(self, message: Message) -> Place:
        interaction = self.interaction
        if await self._is_first():
            sent = await interaction.response.send_message(**message())
            return Place(self.channel, sent.message_id or (await interaction.original_response()).id)
        followed = await interaction.followup.send(wait=True, **message())
        return Place(self.channel, followed.id)

    async def close(self) -> None:
        """Leave nothing spinning."""
        with suppress(discord.HTTPException):
            if await self._is_first() and self.source:
                await self.interaction.response.defer()
            elif self._thinking:
                await self.interaction.delete_original_response()
