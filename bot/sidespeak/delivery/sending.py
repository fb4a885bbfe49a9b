"""Sending one action's mail: at once, or by the postman when that has failed."""

import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import discord

from sidespeak.delivery import discord_api, notifying
from sidespeak.delivery.boards import Boards
from sidespeak.delivery.card_updates import CardUpdater
from sidespeak.delivery.destinations import Destinations
from sidespeak.delivery.posters import Poster, age, sent_at
from sidespeak.delivery.retries import or_later
from sidespeak.messages import message_content, notifications, outbox, stale_messages
from sidespeak.messages.announcement import linked
from sidespeak.messages.message_content import MessageContent
from sidespeak.messages.outbox import NewBoard, Outbox, PendingMessage
from sidespeak.storage.message_index import Place, Post
from sidespeak.ui.panel import Panel
from sidespeak_rules.engine import hidden_again

log = logging.getLogger(__name__)
_REQUESTS = 6  # for one action, since Discord limits how fast a channel's messages change


class Sender:
    def __init__(
        self,
        destinations: Destinations,
        mail: Outbox,
        poster: Poster,
        *,
        outbox_id: int | None = None,
        late: bool = False,
    ) -> None:
        """Make this before any await that follows the commit, so that commits are heard of in order.

        `outbox_id` is the number that the mail is kept under, if it is to outlast a fault.
        """
        self.outbox_id, self.is_owed = outbox_id, outbox_id is not None
        destinations.entry = (
            mail.number if outbox_id == mail.number else None
        )  # the news of a move or a restore has no entry
        self.destinations, self.mail, self.poster, self.late = destinations, mail, poster, late
        self.client, self.announcement = destinations.client, destinations.announcement
        self.updater = CardUpdater(destinations, poster)
        self.boards = Boards(destinations, self.updater.latest, poster)
        self.refused: list[discord.HTTPException] = []  # what Discord would not let it do
        self.unreached: list[int] = []  # by direct message

    @asynccontextmanager
    async def answering_for_it(self) -> AsyncIterator[None]:
        """However this ends, save where the messages went, and leave what is unsent to the postman."""
        client, key = self.client, (self.destinations.transaction.campaign, self.outbox_id or 0)
        if self.is_owed:
            client.message_index.sending.add(key)
        try:
            yield
            if self.is_owed:
                self.mail.snapshot(self.announcement)
        finally:
            saved = False
            if self.is_owed:
                client.message_index.sending.discard(key)
                client.message_index.note_unsent(*key, self.mail.packed())
            with or_later():
                await client.message_index.save()
                saved = True
            if not saved or (self.is_owed and not self.mail.is_empty):
                client.send_later(age(self.mail.origin).total_seconds())

    async def post(self) -> None:
        for pending in list(self.mail.messages):
            with or_later():
                await self._post(pending)
                self.mail.messages.remove(pending)

    async def _post(self, pending: PendingMessage) -> None:
        destinations, mail, announcement = self.destinations, self.mail, self.announcement
        channel, by_post = await destinations.channel(pending.to), destinations.table.campaign.by_post
        if channel and pending.withdrawn:
            with suppress(discord.HTTPException):
                nonce = destinations.nonce(pending.to, pending.alone, pending.pages_sent)
                mail.to_delete.append(await self.poster.speak(channel, discord_api.placeholder, nonce))
            return
        cards = {key: card for key in pending.cards if (card := announcement.card(key))}
        if not channel or not (cards or pending.news):
            return
        await destinations.locate(key for panel in pending.news for key in linked(panel))
        calls = [] if by_post or pending.alone else (await notifying.sort(destinations, mail)).get(channel, [])
        news = (
            stale_messages.dated(pending.news, mail, destinations.table, sent_at(mail.origin))
            if self.late
            else pending.news
        )
        bundle = MessageContent(cards, list(news), destinations.transaction.version)
        bundle.news += [notifications.together(destinations.table, calls)] if calls else []
        try:
            await self._put_up(pending, channel, bundle, bundle.panels(destinations.layout))
        except discord.HTTPException as error:
            self.refused.append(error)
            waiting = [] if by_post else [outbox.waiting_on(announcement, key) for key in cards]
            mail.calls += [replace(call, private=True) for call in waiting]
        else:
            notifying.strike(mail, calls)

    async def _put_up(
        self, pending: PendingMessage, channel: int, bundle: MessageContent, panels: Sequence[Panel]
    ) -> None:
        destinations, called = self.destinations, [user for panel in panels for user in panel.calls]
        if pending.called is not None:  # whoever a card has come to wait on since was called then
            called = [
                user for user in called if user in pending.called or any(user in each.users for each in self.mail.calls)
            ]
        pinged = (
            [] if destinations.table.campaign.by_post else [user for user in called if user not in self.mail.unpinged]
        )
        drawing = self.client, destinations.transaction.campaign, channel, panels, destinations.layout, pinged
        pages = [await discord_api.card(*drawing)] if bundle.cards else await discord_api.pages(*drawing)
        try:
            for page in pages[pending.pages_sent :]:
                place = await self.poster.speak(
                    channel, page, destinations.nonce(pending.to, pending.alone, pending.pages_sent)
                )
                pending.pages_sent += 1
                await self.updater.note_posted(bundle, place, self.mail, late=self.late)
        except discord.Forbidden:
            if not any(panel.pictures for panel in panels):
                raise
            await self._put_up(pending, channel, bundle, list(map(discord_api.bare, panels)))

    async def call(self) -> None:
        """No call goes ahead of the card that it is about."""
        if not self.mail.messages:
            with or_later():
                self.unreached += await notifying.announce(self.destinations, self.mail)

    async def keep_up(self) -> None:
        """Bring every other card up to date, and last the boards."""
        mail = self.mail
        if mail.takes_down:
            with or_later():
                await self._find_what_goes()
            await self._delete_litter()
        for_boards = 2 * len(mail.new_boards) + len(mail.old_boards)
        with or_later():
            await self.updater.finish(mail, _REQUESTS - self.poster.requests - for_boards)
        for board in list(mail.new_boards) if not mail.messages else ():
            with or_later():
                await self._bring_down(board)
                mail.new_boards.remove(board)
        for scene in list(mail.old_boards):
            with or_later():
                await self._redraw(scene)
                mail.old_boards.remove(scene)
        await self._delete_litter()
        await self.call()  # on whoever a board could not reach

    async def _delete_litter(self) -> None:
        for place in list(self.mail.to_delete):
            with or_later():
                await discord_api.delete(self.client, Place(*place))
                self.mail.to_delete.remove(place)

    async def _find_what_goes(self) -> None:
        """Add the messages that an undo takes down to the litter. If more are on their way, this is done again."""
        mail, message_index, transaction = self.mail, self.client.message_index, self.destinations.transaction
        more_to_come = any([await message_index.is_owed(transaction.campaign, entry) for entry in mail.takes_down])
        in_play = await message_index.find(
            transaction.campaign, transaction.documents.contents.stored.keys()
        )  # these are redrawn instead
        posts = await message_index.posts_since(transaction.campaign, min(mail.takes_down))
        names_a_secret = hidden_again.search_for(self.destinations.table, mail.secret_again)
        going = {post.place for post in posts if post.entry < mail.number and self._goes(post, names_a_secret)}
        mail.to_delete += going - {*in_play.values(), *mail.to_delete}
        if not more_to_come:
            mail.takes_down = []

    def _goes(self, post: Post, names_a_secret: Callable[[str], bool]) -> bool:
        """Say whether a message belongs to an entry that is taken down, or only repeats what is secret again."""
        if not post.shared and post.entry in self.mail.takes_down:
            return True
        shown = message_content.unpacked(post.content) if post.content else MessageContent()
        return not shown.cards and any(names_a_secret(each.words) for each in shown.news)

    async def _redraw(self, scene: int) -> None:
        """One that can't be edited goes up afresh, where its scene is being played."""
        try:
            await self.boards.redraw(scene)
        except discord.HTTPException as error:
            log.info("Could not edit the board of scene %s: %s", scene, error)
            self.refused += [error] if isinstance(error, discord.Forbidden) else []
            to = outbox.for_scene(self.announcement, self.destinations.origin, scene)
            await self._bring_down(NewBoard(scene, to), regardless=True)

    async def _bring_down(self, board: NewBoard, *, regardless: bool = False) -> None:
        destinations, mail = self.destinations, self.mail
        channel = await (
            destinations.for_call(board.call) if board.call and not board.to else destinations.channel(board.to)
        )
        if self.late:
            mail.old_boards.add(board.scene)  # Discord may answer with what an earlier try had posted
        try:
            if channel:
                regardless |= not self.is_owed
                await self.boards.bring_down(board, channel, mail, late=self.late, regardless=regardless)
                return
        except discord.HTTPException as error:
            self.refused.append(error)
        mail.calls += filter(None, [board.call])
