"""Posts and edits the one board that each scene has.

A board is posted again at the bottom of its channel when someone is notified. Otherwise it is edited in place.
"""

import io
from collections.abc import Sequence
from contextlib import suppress

import discord

from sidespeak.delivery import discord_api
from sidespeak.delivery.client import LatestCommit, ShownBoard
from sidespeak.delivery.discord_api import Message
from sidespeak.delivery.sending.destinations import Destinations, Poster
from sidespeak.features.board.board_message import Board
from sidespeak.messages.outbox import NewBoard, Outbox
from sidespeak.storage.message_index import Place
from sidespeak.ui.layout import Layout
from sidespeak_rules.state.scene import Scene


class Boards:
    """Posts and edits one campaign's boards.

    It always draws the latest state, so in a burst of actions only the first and the last are drawn.
    """

    def __init__(self, destinations: Destinations, latest: LatestCommit, poster: Poster) -> None:
        self.destinations, self.latest, self.poster = destinations, latest, poster
        self.client, self.campaign = destinations.client, destinations.transaction.campaign

    async def _place(self, scene: int) -> Place | None:
        return (await self.client.message_index.find(self.campaign, [scene])).get(scene)

    def _is_over(self, scene: int) -> bool:
        return not isinstance(self.latest.announcement.table.docs.peek(scene), Scene)

    async def repost(self, new: NewBoard, channel: int, outbox: Outbox, *, late: bool, regardless: bool) -> None:
        """Post a new board and mark the old one for deletion, unless a later action has already done so.

        With `regardless`, it is posted even then.
        """
        nonce = self.destinations.nonce("board", new.scene, regardless)
        async with self.latest.board_lock:
            old = await self._place(new.scene)
            overtaken = old and not regardless and (late or old.channel == channel) and self._is_later(old, new, outbox)
            if overtaken or self._is_over(new.scene):
                if new.tried:
                    with suppress(discord.HTTPException):
                        outbox.to_delete += {
                            await discord_api.post(self.client, channel, discord_api.placeholder, nonce)
                        } - {old}
                return
            new.tried, pictured = True, discord_api.can_attach(self.client, channel)
            try:
                place = await self._post(new, channel, nonce, pictured=pictured)
            except discord.Forbidden:
                if not pictured:
                    raise
                place = await self._post(new, channel, nonce, pictured=False)
            if late:
                self.client.boards[place.message] = self.client.boards[place.message]._replace(words=0, chart=0)
            outbox.to_delete += [old] if old and old != place else []

    def _is_later(self, old: Place, new: NewBoard, outbox: Outbox) -> bool:
        """Say whether the board at `old` is recent enough to make the new one unnecessary."""
        shown = self.client.boards.get(old.message)
        if not shown or not shown.posted_at:  # it is from before a restart
            return old.message > outbox.origin.stamp
        return shown.posted_at >= outbox.number and (shown.called or not new.call)

    async def _post(self, new: NewBoard, channel: int, nonce: str, *, pictured: bool) -> Place:
        transaction, announcement = self.latest.transaction, self.latest.announcement
        board = announcement.board(new.scene, pictured=pictured)
        pinged = [user for user in board.panel.calls if new.call and user != announcement.table.user]
        words, picture = self._words(board, pinged), await self._picture(board)
        place = await self.poster.post(channel, with_picture(words, board, picture), nonce, apart=True)
        self.client.boards[place.message] = ShownBoard(*_hashes(board, words), transaction.version, bool(new.call))
        self.destinations.note(new.scene, place)
        return place

    async def redraw(self, scene: int) -> None:
        """Edit a scene's board, or delete it if the scene is over."""
        async with self.latest.board_lock:
            place = await self._place(scene)
            if place and (self._is_over(scene) or scene in self.destinations.announcement.boards_over):
                await discord_api.delete(self.client, place)
                await self.client.message_index.forget(self.campaign, scene)
            elif place:
                await self._edit(scene, place)

    async def _edit(self, scene: int, place: Place) -> None:
        """Edit a board's message, if its text or its picture has changed.

        Most actions leave a board as it was, and Discord limits how often a channel's messages are edited.
        """
        board = self.latest.announcement.board(scene, pictured=discord_api.can_attach(self.client, place.channel))
        message = self._words(board, board.panel.calls)  # an edit notifies nobody, but keeps them highlighted
        was, (words, chart) = self.client.boards.get(place.message, ShownBoard(0, 0)), _hashes(board, message)
        if (was.words, was.chart) == (words, chart):
            return
        self.client.boards[place.message] = was._replace(words=0, chart=0)  # unknown, until Discord answers
        if was.chart != chart:
            message = with_picture(message, board, await self._picture(board))
        await discord_api.edit(self.client, place, message)
        self.client.boards[place.message] = was._replace(words=words, chart=chart)

    def _words(self, board: Board, pinged: Sequence[int]) -> Message:
        return discord_api.text_message(
            board.panel, Layout(self.latest.transaction.documents.stamp, art=self.client.art), pinged
        )

    async def _picture(self, board: Board) -> bytes:
        return await self.client.renderer.board(self.campaign, board.chart) if board.chart else b""


def with_picture(words: Message, board: Board, picture: bytes) -> Message:
    def files() -> list[discord.File]:
        return [discord.File(io.BytesIO(picture), "board.png", description=board.chart.alt)] if board.chart else []

    return lambda: {**words(), "files": files()}


def _hashes(board: Board, words: Message) -> tuple[int, int]:
    """Return a hash of a board's text and buttons, and a hash of its chart."""
    message = words()
    return hash((message["content"], repr(message["view"].to_components()))), hash(board.chart)
