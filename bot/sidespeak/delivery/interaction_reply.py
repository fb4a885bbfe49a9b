"""Sends the messages of one interaction, as its first response, a follow-up or an ordinary post."""

import asyncio
import dataclasses
import logging
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath
from typing import TypeVar
from urllib.parse import urlsplit

import discord
from discord import ui

from sidespeak.delivery import discord_api
from sidespeak.delivery.client import Interaction
from sidespeak.delivery.discord_api import Message, as_an_edit
from sidespeak.delivery.retries_and_limits import DiscordUnreachable, RateLimited, with_retries
from sidespeak.errors import Explained
from sidespeak.formats.download import Download
from sidespeak.storage.message_index import Place
from sidespeak.ui.layout import Layout
from sidespeak.ui.panel import Form, Panel

log = logging.getLogger(__name__)
T = TypeVar("T")
PATIENCE = 1.5  # of the 3 seconds that Discord allows for a first response; the rest is for the trip there and back
_UPLOAD_SECONDS = 300
_ALREADY_ANSWERED, _MISSING_ACCESS = 40060, 50001  # Discord's error codes


class InteractionReply:
    """Sends the answers to one interaction, and defers it if the first one is slow to come."""

    def __init__(self, interaction: Interaction, campaign: int | None = None) -> None:
        """Start the timer for the first response.

        `campaign` is given for a press in a direct message, since the buttons in its answers must name the campaign
        too.
        """
        assert interaction.channel_id  # only Discord's own pings come from no channel
        self.interaction, self.client, self.channel = interaction, interaction.client, interaction.channel_id
        self.source = interaction.message  # the message whose button was pressed
        self.campaign, self.direct = campaign, campaign is not None
        self.saved = False
        self.requests = 0  # made of Discord so far
        self.picture_campaign = 0  # the campaign whose pictures it may send
        self.secret_options = False  # a public answer would show the command's options
        self.from_private = bool(self.source and self.source.flags.ephemeral)
        self.from_a_card = bool(self.source and self.source.flags.components_v2 and not self.from_private)
        self.answered = False  # the first response has arrived
        self.private_failed = False  # a message for the user alone did not arrive
        self.no_access: discord.HTTPException | None = None  # the bot has no access to this channel or thread
        self._thinking = False  # Discord shows a private placeholder, which must be replaced or deleted
        self._answered_apart = False  # the first response was a new private message
        self._responding = asyncio.Lock()  # held while a first response is on its way
        self._given_up: Exception | None = None  # why the first response could not be made
        self._deferring: asyncio.Task[None] | None = None
        # It runs until a first response has arrived, so that nothing slow can make the interaction fail.
        self._timer = asyncio.get_running_loop().call_later(PATIENCE, self._start_deferring)

    # The first response

    async def _respond(self, request: Callable[[], Awaitable[T]]) -> T | None:
        """Make the first response, with retries. Return None if an earlier try had already arrived.

        Discord accepts only one first response, so it is safe to repeat.
        """
        if self._given_up:
            raise self._given_up
        try:
            async with self._responding:
                sent = await with_retries(request)
        except (discord.HTTPException, DiscordUnreachable) as error:
            if isinstance(error, discord.NotFound | DiscordUnreachable):
                self._given_up = error
            if getattr(error, "code", None) != _ALREADY_ANSWERED:
                raise
            sent = None
        self.answered = True
        self._timer.cancel()
        return sent

    def _start_deferring(self) -> None:
        if not self._deferring and not self.answered:
            self._deferring = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        """Tell Discord that the answer will come later.

        It defers privately, because deferring fixes who sees the answer, and the answer may still be a refusal.
        """
        async with self._responding:
            if self.answered:
                return
        self.requests += 1 if self.source else 2  # a placeholder is deleted again
        with suppress(discord.HTTPException, DiscordUnreachable):
            await self._respond(lambda: self.interaction.response.defer(ephemeral=True, thinking=not self.source))
            self._thinking = not self.source
            self._remember(self.source.id if self.source else None)

    def _remember(self, message: int | None) -> None:
        """Note a message that this interaction's token can edit or delete."""
        if message:
            self.client.answers[message] = self.interaction.followup

    async def _is_first(self) -> bool:
        """Say whether the first response is still to be made, after waiting for any deferral to finish."""
        if self._deferring:
            await self._deferring
        return not self.answered

    async def acknowledge(self) -> None:
        """Defer now if nothing has been sent yet. Call this before something slow."""
        self._start_deferring()
        await self._is_first()

    def _own_layout(self, layout: Layout) -> Layout:
        """Return the layout with this interaction's campaign, and the bot's emoji and command ids."""
        return dataclasses.replace(layout, campaign=self.campaign, discord_ids=self.client.discord_ids)

    # For the user alone

    @contextmanager
    def _noting_failure(self) -> Iterator[None]:
        """Record that a private message did not arrive, instead of raising an error."""
        try:
            yield
        except (discord.NotFound, DiscordUnreachable) as error:  # the table must still hear what was saved
            log.warning("An interaction could not be answered: %s", error)
            self.private_failed = True

    async def _pages(self, panel: Panel, layout: Layout | None) -> list[Message]:
        """Draw a private panel as one or more messages, with one page of each long menu."""
        layout = layout or Layout()
        panel = self.client.long_menus.paged(panel, layout, self.picture_campaign)
        return await discord_api.pages(self.client, self.picture_campaign, None, [panel], self._own_layout(layout))

    async def private(self, panel: Panel, layout: Layout | None = None) -> None:
        """Send a panel that only the user sees."""
        with self._noting_failure():
            for page in await self._pages(panel, layout):
                await self._send_private(page)

    async def reply(self, panel: Panel, layout: Layout | None = None) -> None:
        """Show the user a panel, in place of the private message whose button was pressed if there is one."""
        await (self.replace if self.from_private else self.private)(panel, layout)

    async def file(self, download: Download, note: str) -> None:
        """Send a file that only the user sees."""
        if len(download.content) > self.interaction.filesize_limit:
            raise Explained(
                "That file is too big for Discord. Ask for a smaller part, or ask whoever hosts the bot for a backup."
            )
        await self.acknowledge()  # an upload that is the first response would have to finish within the 3 seconds
        files = {download.filename: download.content}
        await self._send_private(
            lambda: {"content": note, "files": discord_api.as_discord_files(files)}, _UPLOAD_SECONDS
        )

    async def _send_private(self, message: Message, seconds: float | None = None) -> None:
        """Send a private message as the first response, in place of "thinking", or as a follow-up."""
        interaction = self.interaction
        self.requests += 1
        if await self._is_first():
            self._answered_apart = True
            sent = await self._respond(lambda: interaction.response.send_message(ephemeral=True, **message()))
            self._remember(sent.message_id if sent else None)
        elif self._thinking:
            edited = await with_retries(lambda: interaction.edit_original_response(**as_an_edit(message)), seconds)
            self._thinking = False
            self._remember(edited.id)
        else:  # a follow-up has no nonce, but a private message twice is better than none
            followed = await with_retries(
                lambda: interaction.followup.send(ephemeral=True, wait=True, **message()), seconds
            )
            self._remember(followed.id)

    async def replace(self, panel: Panel, layout: Layout | None) -> None:
        """Replace the private message whose button was pressed."""
        if self._answered_apart:  # the interaction's own message is no longer that one
            await self.private(panel, layout)
            return
        first, *rest = await self._pages(panel, layout)
        with self._noting_failure():
            await self._draw_over(first)
            for page in rest:
                await self._send_private(page)

    async def dismiss(self) -> None:
        """Delete the private message whose button was pressed."""
        if self._answered_apart:  # the interaction's own message is another one, such as an export
            return
        await self.acknowledge()
        self.requests += 1
        await self._delete_own_message()

    async def _delete_own_message(self) -> None:
        with suppress(discord.HTTPException, DiscordUnreachable):
            await with_retries(self.interaction.delete_original_response)

    async def form(self, form: Form, layout: Layout) -> None:
        """Open a form, which Discord allows only as the first response."""
        if not await self._is_first():
            raise Explained("I was too slow to open that form. Try again.")
        modal = self._own_layout(layout).form(form, self.interaction.id)
        await self._respond(lambda: self.interaction.response.send_modal(modal))

    # The message that was pressed

    async def redraw(self, panels: Sequence[Panel], layout: Layout) -> None:
        """Edit the public or direct message whose button was pressed."""
        assert self.source
        place = Place(self.channel, self.source.id)
        message = await discord_api.redrawn(self.client, self.picture_campaign, place, panels, self._own_layout(layout))
        try:
            await self._draw_over(message)
        except discord.NotFound:
            await discord_api.edit(self.client, place, message)

    async def _draw_over(self, message: Message) -> None:
        """Edit the message that the interaction came from, so that it shows this one."""
        self.requests += 1
        if await self._is_first():
            await self._respond(lambda: self.interaction.response.edit_message(**as_an_edit(message)))
        else:
            await with_retries(lambda: self.interaction.edit_original_response(**as_an_edit(message)))
        self._remember(self.source.id if self.source else None)

    async def draw_again(self) -> None:
        """Edit the pressed message to exactly what it held when it was pressed.

        This is right only for a message that nobody else can have changed since.
        """
        assert self.source
        view = ui.LayoutView.from_message(self.source, timeout=None)
        for item in (each for each in view.walk_children() if isinstance(each, ui.Thumbnail | ui.MediaGallery)):
            for shown in item.items if isinstance(item, ui.MediaGallery) else [item]:  # or its file would be dropped
                shown.media = f"attachment://{PurePosixPath(urlsplit(shown.media.url).path).name}"
        view.stop()
        with suppress(discord.HTTPException, DiscordUnreachable):
            if self.from_private:  # this interaction's own message is its form or its refusal
                await discord_api.edit_answer(self.client, self.source.id, lambda: {"view": view})
            else:
                await discord_api.edit(self.client, Place(self.channel, self.source.id), lambda: {"view": view})

    # For the table

    async def public(self, panel: Panel) -> None:
        """Post a panel in this channel, without recording it for any campaign."""
        for page in await discord_api.pages(
            self.client, 0, self.channel, [panel], Layout(discord_ids=self.client.discord_ids)
        ):
            await self.post(self.channel, page)

    async def post(self, channel: int, message: Message, nonce: str | None = None, *, apart: bool = False) -> Place:
        """Post a public message, as the interaction's answer if possible, and otherwise as an ordinary post.

        An answer needs no permission, but its token expires. An ordinary post needs permission, and does not expire.
        `apart` asks for an ordinary post.
        """
        self.requests += 1
        may_answer = channel == self.channel and not self.secret_options
        # A board or a notification is soon out of date, so no answer should be shown as a reply to one.
        if may_answer and not apart and (self.from_a_card or not self.source) and await self._is_first():
            with suppress(discord.NotFound):
                return await self._answer(message)
        if self.source:  # a press is acknowledged with nothing to show for it, so that need not wait for the timer
            await self.acknowledge()
        try:
            return await discord_api.post(self.client, channel, message, nonce)
        except RateLimited:
            if apart or not may_answer:
                raise
        except discord.HTTPException as error:
            if not may_answer:
                raise
            if error.code == _MISSING_ACCESS:
                self.no_access = error
        # The first follow-up would take the private placeholder's place.
        if not await self._is_first() and self._thinking:
            await self._send_private(lambda: {"content": "Done."})
        return await self._answer(message)

    async def _answer(self, message: Message) -> Place:
        """Send a public message through the interaction."""
        interaction = self.interaction
        if await self._is_first():
            sent = await self._respond(lambda: interaction.response.send_message(**message()))
            known = sent and sent.message_id
            key = known or (await with_retries(interaction.original_response)).id
        else:
            key = (await with_retries(lambda: interaction.followup.send(wait=True, **message()))).id
        self._remember(key)
        return Place(self.channel, key)

    async def close(self) -> None:
        """Finish the interaction, so that Discord does not go on showing that the bot is thinking."""
        self._timer.cancel()
        await self.acknowledge()
        if self._thinking:
            await self._delete_own_message()
