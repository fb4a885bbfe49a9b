"""Sending for one interaction: what may be the first response, and what must go another way."""

import asyncio
import dataclasses
import io
import logging
from collections.abc import Mapping, Sequence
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


async def with_pictures(client: Client, campaign: int, panel: Panel) -> tuple[Panel, Files]:
    """Fetch a panel's pictures. One that an undo has brought back from long ago may be gone."""
    if not panel.pictures:
        return panel, {}
    found = await gallery.fetch(client.database, campaign, [each.key for each in panel.pictures])
    if any(each.key not in found for each in panel.pictures):
        return _without_pictures(panel, "Its picture is no longer kept."), {}
    return panel, {filename(each): found[each.key] for each in panel.pictures}


def _without_pictures(panel: Panel, why: str) -> Panel:
    return dataclasses.replace(with_rows(panel, aside(why)), picture=None, portrait=None)


def _opened(files: Files | None) -> list[discord.File]:
    """Each attempt to send needs files of its own."""
    return [discord.File(io.BytesIO(content), name) for name, content in (files or {}).items()]


async def post(
    client: Client, channel: int, view: ui.LayoutView, calls: Sequence[int] = (), files: Files | None = None
) -> Place:
    """Send a message that hangs from no command, so that no command's options can be read from it."""
    message = await client.get_partial_messageable(channel).send(
        view=view, allowed_mentions=pinging(calls), files=_opened(files)
    )
    return Place(channel, message.id)


async def edit(client: Client, place: Place, panel: Panel, layout: Layout) -> None:
    message = client.get_partial_messageable(place.channel).get_partial_message(place.message)
    await message.edit(view=layout.card(panel), allowed_mentions=discord.AllowedMentions.none())


class Outbox:
    def __init__(self, interaction: Interaction, campaign: int | None = None) -> None:
        """`campaign` is given for a press in a direct message, whose answers must carry it on."""
        assert interaction.channel_id  # only Discord's own pings come from no channel
        self.interaction, self.channel = interaction, interaction.channel_id
        self.source = interaction.message  # the message whose button was pressed
        self.campaign, self.direct = campaign, campaign is not None
        self.saved = False
        self.gallery = 0  # the campaign whose pictures it may send
        self.discreet = False  # the command's options hold a secret
        self.from_private = bool(self.source and self.source.flags.ephemeral)
        self._private = self.from_private  # public follow-ups would hang from it
        self._thinking = self._answered_apart = False
        self._deferring: asyncio.Task[None] | None = None
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._start_deferring)

    def _start_deferring(self) -> None:
        if not self._deferring and not self.interaction.response.is_done():
            self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        """Privately, because deferring fixes who sees the answer, and the answer may yet be a refusal."""
        with suppress(discord.HTTPException):
            await self.interaction.response.defer(ephemeral=True, thinking=not self.source)
            self._thinking = not self.source
            self._private |= self._thinking

    async def _is_first(self) -> bool:
        self._timer.cancel()
        if self._deferring:
            await self._deferring
        return not self.interaction.response.is_done()

    async def private(self, panel: Panel, layout: Layout) -> None:
        layout = dataclasses.replace(layout, campaign=self.campaign)
        panel, files = await with_pictures(self.interaction.client, self.gallery, panel)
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
        if await self._is_first():
            self._private = self._answered_apart = True
            await self.interaction.response.send_message(ephemeral=True, **message)
        elif self._thinking:
            self._thinking = False
            await self.interaction.edit_original_response(attachments=message.pop("files", []), **message)
        else:
            await self.interaction.followup.send(ephemeral=True, **message)

    async def replace(self, panel: Panel, layout: Layout) -> None:
        """Draw over the message that was pressed."""
        if self._answered_apart:  # the interaction's own message is no longer that one
            await self.private(panel, layout)
            return
        layout = dataclasses.replace(layout, campaign=self.campaign)
        panel, files = await with_pictures(self.interaction.client, self.gallery, panel)
        first, *rest = layout.pages(panel) if self._private else [layout.card(panel)]
        message: dict[str, Any] = {"view": first, "allowed_mentions": discord.AllowedMentions.none()}
        if self._private:  # a card has no picture, and a private message may have had one
            message["attachments"] = _opened(files)
        try:
            if await self._is_first():
                await self.interaction.response.edit_message(**message)
            else:
                await self.interaction.edit_original_response(**message)
            for page in rest:
                await self._whisper(view=page)
        except discord.NotFound:
            if self.source and not self._private:
                await edit(self.interaction.client, Place(self.channel, self.source.id), panel, layout)

    async def form(self, form: Form, layout: Layout) -> None:
        if not await self._is_first():
            raise Explained("I was too slow to open that form. Try again.")
        await self.interaction.response.send_modal(dataclasses.replace(layout, campaign=self.campaign).form(form))

    async def public(self, panel: Panel, layout: Layout, venue: int, *, whole: bool) -> Place:
        """Post a card as one message, or anything else `whole`, on as many as it takes."""
        calls = [user for user in panel.calls if user != self.interaction.user.id]
        panel, files = await with_pictures(self.interaction.client, self.gallery, panel)
        views = layout.pages(panel) if whole else [layout.card(panel)]
        try:
            places = [await self._speak(view, calls, venue, {} if at else files) for at, view in enumerate(views)]
        except discord.Forbidden:
            if not files:
                raise
            bare = _without_pictures(panel, "To show its picture here, I need the permission Attach Files.")
            return await self.public(bare, layout, venue, whole=whole)
        return places[0]

    async def _speak(self, view: ui.LayoutView, calls: Sequence[int], venue: int, files: Files) -> Place:
        """An answer needs no permission but expires; a post of its own needs one but does not."""
        client = self.interaction.client
        await self._is_first()
        may_answer = venue == self.channel and not self.discreet
        if may_answer and not self._private:
            try:
                return await self._answer(view, calls, files)
            except discord.NotFound:
                return await post(client, venue, view, calls, files)
        try:
            return await post(client, venue, view, calls, files)
        except discord.Forbidden:
            if not may_answer:
                raise
        if self._thinking:  # the first follow-up would take the private placeholder's place
            await self._whisper(content="Done.")
        return await self._answer(view, calls, files)

    async def _answer(self, view: ui.LayoutView, calls: Sequence[int], files: Files) -> Place:
        interaction = self.interaction
        message: dict[str, Any] = {"view": view, "allowed_mentions": pinging(calls), "files": _opened(files)}
        if await self._is_first():
            sent = await interaction.response.send_message(**message)
            return Place(self.channel, sent.message_id or (await interaction.original_response()).id)
        followed = await interaction.followup.send(wait=True, **message)
        return Place(self.channel, followed.id)

    async def close(self) -> None:
        """Leave nothing spinning."""
        with suppress(discord.HTTPException):
            if await self._is_first() and self.source:
                await self.interaction.response.defer()
            elif self._thinking:
                await self.interaction.delete_original_response()
