"""Each scene's one board: posted at the foot of its channel when someone is called, and otherwise edited."""

import io
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any

import discord

from sidespeak.cards.layout import Layout
from sidespeak.cards.turn import Board
from sidespeak.delivery import outbox
from sidespeak.delivery.client import Client, Latest, Shown
from sidespeak.delivery.outbox import Message
from sidespeak.storage.places import Place
from sidespeak.storage.store import Visit
from sidespeak_rules.state.scene import Scene

log = logging.getLogger(__name__)
Send = Callable[[int, Message], Awaitable[Place]]  # to a channel


class Boards:
    """It always draws the campaign's latest state, so of a burst of actions only the first and the last are drawn."""

    def __init__(self, client: Client, visit: Visit[Any], latest: Latest, send: Send) -> None:
        self.client, self.latest, self.send = client, latest, send
        self.campaign, self.version = visit.campaign, visit.version

    async def _place(self, scene: int) -> Place | None:
        return (await self.client.places.find(self.campaign, [scene])).get(scene)

    def _is_over(self, scene: int) -> bool:
        return not isinstance(self.latest.bulletin.table.docs.peek(scene), Scene)

    async def put_away(self, scene: int) -> None:
        async with self.latest.board_lock:
            await self._remove(scene, await self._place(scene))

    async def _remove(self, scene: int, place: Place | None) -> None:
        if place:
            await self.client.places.forget(self.campaign, scene)
            await outbox.delete(self.client, place)

    async def bring_down(self, scene: int, channel: int, *, calling: bool, asked_for: bool = False) -> None:
        """Post it afresh in place of the last, unless a later action has just done that."""
        async with self.latest.board_lock:
            old = await self._place(scene)
            shown = self.client.boards.get(old.message) if old and old.channel == channel else None
            done = shown and shown.posted_at >= self.version and shown.called >= calling and not asked_for
            if not done and not self._is_over(scene):
                await self._post(scene, channel, old, calling=calling)

    async def _post(self, scene: int, channel: int, old: Place | None, *, calling: bool) -> None:
        pictured = outbox.can_attach(self.client, channel)
        try:
            await self._put_up(scene, channel, pictured=pictured, calling=calling)
        except discord.Forbidden:
            if not pictured:
                raise
            await self._put_up(scene, channel, pictured=False, calling=calling)
        if old:
            await outbox.delete(self.client, old)

    async def _put_up(self, scene: int, channel: int, *, pictured: bool, calling: bool) -> None:
        visit, bulletin = self.latest.visit, self.latest.bulletin
        board = bulletin.board(scene, pictured=pictured)
        pinged = [user for user in board.panel.calls if calling and user != bulletin.table.user]
        message, picture = self._words(board, pinged), await self._picture(board)
        place = await self.send(channel, lambda: {**message, "files": _files(board, picture)})
        self.client.boards[place.message] = Shown(*_marks(board, message), visit.version, calling)
        await self.client.places.remember(self.campaign, scene, place)

    async def redraw(self, scene: int) -> None:
        """Most actions leave a board as it was, and Discord limits how often a channel's messages are edited."""
        async with self.latest.board_lock:
            place = await self._place(scene)
            if not place or self._is_over(scene):
                await self._remove(scene, place)
                return
            try:
                await self._edit(scene, place)
            except discord.HTTPException as error:
                log.info("Could not edit the board %s: %s", place.message, error)
                if error.status in (400, 404):  # it was deleted, or is of a kind that can't hold a call
                    with suppress(discord.HTTPException):
                        await self._post(scene, place.channel, place, calling=False)

    async def _edit(self, scene: int, place: Place) -> None:
        board = self.latest.bulletin.board(scene, pictured=outbox.can_attach(self.client, place.channel))
        message = self._words(board, board.panel.calls)  # an edit notifies nobody, but keeps them highlighted
        was, (words, chart) = self.client.boards.pop(place.message, None), _marks(board, message)
        if not was or (was.words, was.chart) != (words, chart):
            if not was or was.chart != chart:
                message["attachments"] = _files(board, await self._picture(board))
            await outbox.message_at(self.client, place).edit(**message)
        self.client.boards[place.message] = (was or Shown(0, 0))._replace(words=words, chart=chart)

    def _words(self, board: Board, pinged: Sequence[int]) -> dict[str, Any]:
        content, view = Layout(self.latest.visit.shelf.stamp, art=self.client.art).classic(board.panel)
        return {"content": content, "view": view, "allowed_mentions": outbox.pinging(pinged)}

    async def _picture(self, board: Board) -> bytes:
        return await self.client.easel.board(self.campaign, board.chart) if board.chart else b""


def _files(board: Board, picture: bytes) -> list[discord.File]:
    return [discord.File(io.BytesIO(picture), "board.png", description=board.chart.alt)] if board.chart else []


def _marks(board: Board, message: dict[str, Any]) -> tuple[int, int]:
    return hash((message["content"], repr(message["view"].to_components()))), hash(board.chart)
