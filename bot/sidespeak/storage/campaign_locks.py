"""A queue for each campaign, so that however much one of them asks for, it takes one place among the rest."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from sidespeak.storage.database import CommitUnknown
from sidespeak.storage.engines import StorageError


@dataclass
class _Lane:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    trouble: StorageError | None = None  # the latest


class CampaignLocks:
    def __init__(self) -> None:
        self._lanes: WeakValueDictionary[int, _Lane] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, channel: int) -> AsyncIterator[None]:
        """When the database fails one, those behind it hear so at once, and do not each wait as long again."""
        lane = self._lanes.setdefault(channel, _Lane())
        earlier = lane.trouble
        async with lane.lock:
            if lane.trouble and lane.trouble is not earlier:
                raise lane.trouble
            try:
                yield
            except CommitUnknown:
                raise
            except StorageError as trouble:
                lane.trouble = trouble
                raise
