"""Paints the board and the emoji in a worker thread, one picture at a time."""

import asyncio

from cachetools import LRUCache

from sidespeak.features.board.picture_data import Chart
from sidespeak.painting import board, emoji
from sidespeak.storage import picture_store
from sidespeak.storage.database import Database

_BYTES_KEPT = 4_000_000


class RenderQueue:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._lock = asyncio.Lock()
        self._painted: LRUCache[Chart, bytes] = LRUCache(_BYTES_KEPT, len)

    async def board(self, campaign: int, chart: Chart) -> bytes:
        """Return the picture of a chart, painting it in the worker thread unless it is cached."""
        if picture := self._painted.get(chart):
            return picture
        portraits = await picture_store.fetch(self._database, campaign, chart.portraits) if chart.portraits else {}
        async with self._lock:
            picture = self._painted[chart] = await asyncio.to_thread(board.paint, chart, portraits)
        return picture

    async def emoji(self) -> dict[str, bytes]:
        async with self._lock:
            return await asyncio.to_thread(emoji.pictures)
