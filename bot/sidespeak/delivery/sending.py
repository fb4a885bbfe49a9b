"""Sending one action's mail: at once, or by the postman when that has failed."""

import logging
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace

import discord

from sidespeak.delivery import discord_api, notifying
from sidespeak.delivery.boards import Boards
from sidespeak.delivery.card_updates import Upkeep
from sidespeak.delivery.destinations import Routes
from sidespeak.delivery.posters import Speaker, age, sent_at
from sidespeak.delivery.retries import or_later
from sidespeak.messages import message_content, notifications, outbox, stale_messages
from sidespeak.messages.announcement import linked
from sidespeak.messages.message_content import Bundle
from sidespeak.messages.outbox import Mail, NewBoard, Parcel
from sidespeak.storage.message_index import Place, Post
from sidespeak.ui.panel import Panel
from sidespeak_rules.engine import hidden_again

log = logging.getLogger(__name__)
_REQUESTS = 6  # for one action, since Discord limits how fast a channel's messages change


class Sender:
    def __init__(
        self, routes: Routes, mail: Mail, speaker: Speaker, *, debt: int | None = None, late: bool = False
    ) -> None:
        """Make this before any await that follows the commit, so that commits are heard of in order.

        `debt` is the number that the mail is kept under, if it is to outlast a fault.
        """
        self.debt, self.is_owed = debt, debt is not None
        routes.entry = mail.number if debt == mail.number else None  # the news of a move or a restore has no entry
        self.routes, self.mail, self.speaker, self.late = routes, mail, speaker, late
        self.client, self.bulletin = routes.client, routes.bulletin
        self.upkeep = Upkeep(routes, speaker)
        self.boards = Boards(routes, self.upkeep.latest, speaker)
        self.refused: list[discord.HTTPException] = []  # what Discord would not let it do
        self.unreached: list[int] = []  # by direct message

    @asynccontextmanager
    async def answering_for_it(self) -> AsyncIterator[None]:
        """However this ends, save where the messages went, and leave what is unsent to the postman."""
        client, key = self.client, (self.routes.visit.campaign, self.debt or 0)
        if self.is_owed:
            client.postbook.sending.add(key)
        try:
            yield
            if self.is_owed:
                self.mail.put_by(self.bulletin)
        finally:
            saved = False
            if self.is_owed:
                client.postbook.sending.discard(key)
                client.postbook.note_unsent(*key, self.mail.packed())
            with or_later():
                await client.postbook.save()
                saved = True
            if not saved or (self.is_owed and not self.mail.is_empty):
                client.send_later(age(self.mail.origin).total_seconds())

    async def post(self) -> None:
        for parcel in list(self.mail.parcels):
            with or_later():
                await self._post(parcel)
                self.mail.parcels.remove(parcel)

    async def _post(self, parcel: Parcel) -> None:
        routes, mail, bulletin = self.routes, self.mail, self.bulletin
        channel, by_post = await routes.channel(parcel.to), routes.table.campaign.by_post
        if channel and parcel.withdrawn:
            with suppress(discord.HTTPException):
                nonce = routes.nonce(parcel.to, parcel.alone, parcel.pages_sent)
                mail.litter.append(await self.speaker.speak(channel, discord_api.placeholder, nonce))
            return
        cards = {key: card for key in parcel.cards if (card := bulletin.card(key))}
        if not channel or not (cards or parcel.news):
            return
        await routes.locate(key for panel in parcel.news for key in linked(panel))
        calls = [] if by_post or parcel.alone else (await notifying.sort(routes, mail)).get(channel, [])
        news = stale_messages.dated(parcel.news, mail, routes.table, sent_at(mail.origin)) if self.late else parcel.news
        bundle = Bundle(cards, list(news), routes.visit.version)
        bundle.news += [notifications.together(routes.table, calls)] if calls else []
        try:
            await self._put_up(parcel, channel, bundle, bundle.panels(routes.layout))
        except discord.HTTPException as error:
            self.refused.append(error)
            waiting = [] if by_post else [outbox.waiting_on(bulletin, key) for key in cards]
            mail.calls += [replace(call, private=True) for call in waiting]
        else:
            notifying.strike(mail, calls)

    async def _put_up(self, parcel: Parcel, channel: int, bundle: Bundle, panels: Sequence[Panel]) -> None:
        routes, called = self.routes, [user for panel in panels for user in panel.calls]
        if parcel.called is not None:  # whoever a card has come to wait on since was called then
            called = [
                user for user in called if user in parcel.called or any(user in each.users for each in self.mail.calls)
            ]
        pinged = [] if routes.table.campaign.by_post else [user for user in called if user not in self.mail.unpinged]
        drawing = self.client, routes.visit.campaign, channel, panels, routes.layout, pinged
        pages = [await discord_api.card(*drawing)] if bundle.cards else await discord_api.pages(*drawing)
        try:
            for page in pages[parcel.pages_sent :]:
                place = await self.speaker.speak(
                    channel, page, routes.nonce(parcel.to, parcel.alone, parcel.pages_sent)
                )
                parcel.pages_sent += 1
                await self.upkeep.note_posted(bundle, place, self.mail, late=self.late)
        except discord.Forbidden:
            if not any(panel.pictures for panel in panels):
                raise
            await self._put_up(parcel, channel, bundle, list(map(discord_api.bare, panels)))

    async def call(self) -> None:
        """No call goes ahead of the card that it is about."""
        if not self.mail.parcels:
            with or_later():
                self.unreached += await notifying.announce(self.routes, self.mail)

    async def keep_up(self) -> None:
        """Bring every other card up to date, and last the boards."""
        mail = self.mail
        if mail.takes_down:
            with or_later():
                await self._find_what_goes()
            await self._delete_litter()
        for_boards = 2 * len(mail.new_boards) + len(mail.old_boards)
        with or_later():
            await self.upkeep.finish(mail, _REQUESTS - self.speaker.requests - for_boards)
        for board in list(mail.new_boards) if not mail.parcels else ():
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
        for place in list(self.mail.litter):
            with or_later():
                await discord_api.delete(self.client, Place(*place))
                self.mail.litter.remove(place)

    async def _find_what_goes(self) -> None:
        """Add the messages that an undo takes down to the litter. If more are on their way, this is done again."""
        mail, postbook, visit = self.mail, self.client.postbook, self.routes.visit
        more_to_come = any([await postbook.is_owed(visit.campaign, entry) for entry in mail.takes_down])
        in_play = await postbook.find(visit.campaign, visit.shelf.contents.stored.keys())  # these are redrawn instead
        posts = await postbook.posts_since(visit.campaign, min(mail.takes_down))
        names_a_secret = hidden_again.search_for(self.routes.table, mail.secret_again)
        going = {post.place for post in posts if post.entry < mail.number and self._goes(post, names_a_secret)}
        mail.litter += going - {*in_play.values(), *mail.litter}
        if not more_to_come:
            mail.takes_down = []

    def _goes(self, post: Post, names_a_secret: Callable[[str], bool]) -> bool:
        """Say whether a message belongs to an entry that is taken down, or only repeats what is secret again."""
        if not post.shared and post.entry in self.mail.takes_down:
            return True
        shown = message_content.unpacked(post.content) if post.content else Bundle()
        return not shown.cards and any(names_a_secret(each.words) for each in shown.news)

    async def _redraw(self, scene: int) -> None:
        """One that can't be edited goes up afresh, where its scene is being played."""
        try:
            await self.boards.redraw(scene)
        except discord.HTTPException as error:
            log.info("Could not edit the board of scene %s: %s", scene, error)
            self.refused += [error] if isinstance(error, discord.Forbidden) else []
            to = outbox.for_scene(self.bulletin, self.routes.origin, scene)
            await self._bring_down(NewBoard(scene, to), regardless=True)

    async def _bring_down(self, board: NewBoard, *, regardless: bool = False) -> None:
        routes, mail = self.routes, self.mail
        channel = await (routes.for_call(board.call) if board.call and not board.to else routes.channel(board.to))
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
