"""Sends one action's outbox, either straight after the action or later for the `Resender`."""

import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import discord

from sidespeak.delivery import discord_api
from sidespeak.delivery.retries_and_limits import retry_later_on_failure
from sidespeak.delivery.sending import notifying
from sidespeak.delivery.sending.boards import Boards
from sidespeak.delivery.sending.card_updates import CardUpdater
from sidespeak.delivery.sending.destinations import Destinations, Poster, age, sent_at
from sidespeak.messages import message_content, notifications, stale_messages
from sidespeak.messages.announcement import linked
from sidespeak.messages.message_content import MessageContent
from sidespeak.messages.outbox import NewBoard, Outbox, PendingMessage, scene_address, waiting_on
from sidespeak.storage.message_index import Place, Post
from sidespeak.ui.panel import Panel
from sidespeak_rules.engine import hidden_again

log = logging.getLogger(__name__)
_REQUESTS = 6  # for one action, since Discord limits how fast a channel's messages change


class Sender:
    """Sends each part of an outbox, and removes it from the outbox once it is sent."""

    def __init__(
        self,
        destinations: Destinations,
        outbox: Outbox,
        poster: Poster,
        *,
        outbox_id: int | None = None,
        late: bool = False,
    ) -> None:
        """Prepare to send an outbox.

        Create this before any await that follows the commit, so that commits are seen in order. `outbox_id` is the
        number that the outbox is stored under, if it must survive a failure. `late` means that this is not the first
        try.
        """
        self.outbox_id, self.is_stored = outbox_id, outbox_id is not None
        # The news of a move or a restore has no journal entry.
        destinations.entry = outbox.number if outbox_id == outbox.number else None
        self.destinations, self.outbox, self.poster, self.late = destinations, outbox, poster, late
        self.client, self.announcement = destinations.client, destinations.announcement
        self.updater = CardUpdater(destinations, poster)
        self.boards = Boards(destinations, self.updater.latest, poster)
        self.refused: list[discord.HTTPException] = []  # what Discord would not let it do
        self.unreached: list[int] = []  # users that no direct message could reach

    @asynccontextmanager
    async def tracking_progress(self) -> AsyncIterator[None]:
        """Mark the outbox as being sent, and save the progress afterwards, even after an exception.

        That records where the messages went, and leaves whatever is unsent to the `Resender`.
        """
        client, key = self.client, (self.destinations.transaction.campaign, self.outbox_id or 0)
        if self.is_stored:
            client.message_index.sending.add(key)
        try:
            yield
            if self.is_stored:
                self.outbox.snapshot(self.announcement)
        finally:
            saved = False
            if self.is_stored:
                client.message_index.sending.discard(key)
                client.message_index.note_unsent(*key, self.outbox.packed())
            with retry_later_on_failure():
                await client.message_index.save()
                saved = True
            if not saved or (self.is_stored and not self.outbox.is_empty):
                client.send_later(age(self.outbox.origin).total_seconds())

    async def post(self) -> None:
        """Post the new messages, with their cards and news."""
        for pending in list(self.outbox.messages):
            with retry_later_on_failure():
                await self._post(pending)
                self.outbox.messages.remove(pending)

    async def _post(self, pending: PendingMessage) -> None:
        destinations, outbox, announcement = self.destinations, self.outbox, self.announcement
        channel, by_post = await destinations.channel(pending.to), destinations.table.campaign.by_post
        if channel and pending.withdrawn:
            with suppress(discord.HTTPException):
                nonce = destinations.nonce(pending.to, pending.alone, pending.pages_sent)
                outbox.to_delete.append(await self.poster.post(channel, discord_api.placeholder, nonce))
            return
        cards = {key: card for key in pending.cards if (card := announcement.card(key))}
        if not channel or not (cards or pending.news):
            return
        await destinations.locate(key for panel in pending.news for key in linked(panel))
        calls = (
            []
            if by_post or pending.alone
            else (await notifying.group_by_channel(destinations, outbox)).get(channel, [])
        )
        news = (
            stale_messages.with_late_notice(pending.news, outbox, destinations.table, sent_at(outbox.origin))
            if self.late
            else pending.news
        )
        content = MessageContent(cards, list(news), destinations.transaction.version)
        content.news += [notifications.together(destinations.table, calls)] if calls else []
        try:
            await self._post_pages(pending, channel, content, content.panels(destinations.layout))
        except discord.HTTPException as error:
            self.refused.append(error)
            waiting = [] if by_post else [waiting_on(announcement, key) for key in cards]
            outbox.calls += [replace(call, private=True) for call in waiting]
        else:
            notifying.mark_sent(outbox, calls)

    async def _post_pages(
        self, pending: PendingMessage, channel: int, content: MessageContent, panels: Sequence[Panel]
    ) -> None:
        """Post the pages of a message that are not sent yet. If pictures are forbidden, post them without."""
        destinations, called = self.destinations, [user for panel in panels for user in panel.calls]
        if pending.called is not None:  # anyone that a card began to wait on later was notified by that action
            called = [
                user
                for user in called
                if user in pending.called or any(user in each.users for each in self.outbox.calls)
            ]
        pinged = (
            [] if destinations.table.campaign.by_post else [user for user in called if user not in self.outbox.unpinged]
        )
        drawing = self.client, destinations.transaction.campaign, channel, panels, destinations.layout, pinged
        pages = [await discord_api.card(*drawing)] if content.cards else await discord_api.pages(*drawing)
        try:
            for page in pages[pending.pages_sent :]:
                place = await self.poster.post(
                    channel, page, destinations.nonce(pending.to, pending.alone, pending.pages_sent)
                )
                pending.pages_sent += 1
                await self.updater.note_posted(content, place, self.outbox, late=self.late)
        except discord.Forbidden:
            if not any(panel.pictures for panel in panels):
                raise
            await self._post_pages(pending, channel, content, list(map(discord_api.without_pictures, panels)))

    async def notify(self) -> None:
        """Send the notifications, unless messages are still waiting to be posted.

        A notification must not arrive before the card that it is about.
        """
        if not self.outbox.messages:
            with retry_later_on_failure():
                self.unreached += await notifying.send_all(self.destinations, self.outbox)

    async def update_cards_and_boards(self) -> None:
        """Update the cards that are already posted and then the boards, and delete the messages that must go."""
        outbox = self.outbox
        if outbox.takes_down:
            with retry_later_on_failure():
                await self._find_undone_messages()
            await self._delete_messages()
        for_boards = 2 * len(outbox.new_boards) + len(outbox.old_boards)
        with retry_later_on_failure():
            await self.updater.update_outdated(outbox, _REQUESTS - self.poster.requests - for_boards)
        for board in list(outbox.new_boards) if not outbox.messages else ():
            with retry_later_on_failure():
                await self._repost_board(board)
                outbox.new_boards.remove(board)
        for scene in list(outbox.old_boards):
            with retry_later_on_failure():
                await self._redraw_board(scene)
                outbox.old_boards.remove(scene)
        await self._delete_messages()
        await self.notify()  # whoever a board could not reach

    async def _delete_messages(self) -> None:
        for place in list(self.outbox.to_delete):
            with retry_later_on_failure():
                await discord_api.delete(self.client, Place(*place))
                self.outbox.to_delete.remove(place)

    async def _find_undone_messages(self) -> None:
        """Add the messages that an undo takes down to `to_delete`.

        If the undone entries still have messages to send, this is done again later.
        """
        outbox, message_index, transaction = self.outbox, self.client.message_index, self.destinations.transaction
        more_to_come = any([await message_index.has_unsent(transaction.campaign, entry) for entry in outbox.takes_down])
        in_play = await message_index.find(
            transaction.campaign, transaction.documents.contents.stored.keys()
        )  # these are redrawn instead
        posts = await message_index.posts_since(transaction.campaign, min(outbox.takes_down))
        names_a_secret = hidden_again.search_for(self.destinations.table, outbox.secret_again)
        going = {
            post.place for post in posts if post.entry < outbox.number and self._must_be_deleted(post, names_a_secret)
        }
        outbox.to_delete += going - {*in_play.values(), *outbox.to_delete}
        if not more_to_come:
            outbox.takes_down = []

    def _must_be_deleted(self, post: Post, names_a_secret: Callable[[str], bool]) -> bool:
        """Say whether a message belongs to an entry that is taken down, or only repeats what is secret again."""
        if not post.shared and post.entry in self.outbox.takes_down:
            return True
        shown = message_content.unpacked(post.content) if post.content else MessageContent()
        return not shown.cards and any(names_a_secret(each.words) for each in shown.news)

    async def _redraw_board(self, scene: int) -> None:
        """Edit a scene's board. If that is refused, post a new one where the scene is being played."""
        try:
            await self.boards.redraw(scene)
        except discord.HTTPException as error:
            log.info("Could not edit the board of scene %s: %s", scene, error)
            self.refused += [error] if isinstance(error, discord.Forbidden) else []
            to = scene_address(self.announcement, self.destinations.origin, scene)
            await self._repost_board(NewBoard(scene, to), regardless=True)

    async def _repost_board(self, board: NewBoard, *, regardless: bool = False) -> None:
        """Post a new board. If that fails, send its notification separately."""
        destinations, outbox = self.destinations, self.outbox
        channel = await (
            destinations.for_call(board.call) if board.call and not board.to else destinations.channel(board.to)
        )
        if self.late:
            outbox.old_boards.add(board.scene)  # Discord may answer with what an earlier try had posted
        try:
            if channel:
                regardless |= not self.is_stored
                await self.boards.repost(board, channel, outbox, late=self.late, regardless=regardless)
                return
        except discord.HTTPException as error:
            self.refused.append(error)
        outbox.calls += filter(None, [board.call])
