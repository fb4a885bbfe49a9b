"""A lock for each campaign, so that a busy campaign takes only one place in the database's queue."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from sidespeak.storage.database import CommitUnknown
from sidespeak.storage.engines import StorageError


@dataclass
class _Queue:
    lock: asyncio.Lock = field(default_factory=asyncio.Lock)
    last_error: StorageError | None = None


class CampaignLocks:
    """The locks, by channel. A lock is forgotten when nobody holds it or waits for it."""

    def __init__(self) -> None:
        self._queues: WeakValueDictionary[int, _Queue] = WeakValueDictionary()

    @asynccontextmanager
    async def hold(self, channel: int) -> AsyncIterator[None]:
        """Wait for a campaign's lock, and hold it.

        If the database fails for the holder, everyone already waiting gets the same error at once. Otherwise each of
        them would wait for the same timeout in turn.
        """
        queue = self._queues.setdefault(channel, _Queue())
        earlier = queue.last_error
        async with queue.lock:
            if queue.last_error and queue.last_error is not earlier:
                raise queue.last_error
            try:
                yield
            except CommitUnknown:
                raise
            except StorageError as error:
                queue.last_error = error
                raise
