"""Makes requests to Discord with a timeout, and retries those that fail for a temporary reason."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

import aiohttp
import discord

from sidespeak.storage.engines import StorageError

log = logging.getLogger(__name__)
T = TypeVar("T")
PAUSES = (0.1, 0.4)  # short, since a first response has 3 seconds
TIMEOUT = 15  # seconds


class DiscordUnreachable(Exception):
    """Discord gave no clear answer, so the request may or may not have been carried out."""


class RateLimited(DiscordUnreachable):
    """Discord will not take the request for a long while."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"it is rate limited for {seconds:.0f} more seconds")


@dataclass(frozen=True)
class Timer:
    """A request's timeout, which is stopped while Discord has the request wait."""

    timeout: asyncio.Timeout
    seconds: float

    def start(self) -> None:
        self.timeout.reschedule(asyncio.get_running_loop().time() + self.seconds)

    def stop(self) -> None:
        self.timeout.reschedule(None)


timer: ContextVar[Timer | None] = ContextVar("timer", default=None)  # of the request that is being made


async def once(request: Callable[[], Awaitable[T]], seconds: float | None = None) -> T:
    """Make a request with a timeout, and raise `DiscordUnreachable` for any temporary failure."""
    seconds = seconds or TIMEOUT
    timeout = asyncio.timeout(seconds)
    token = timer.set(Timer(timeout, seconds))
    try:
        async with timeout:
            return await request()
    except discord.HTTPException as error:
        if error.status < 500 and error.status != 429:
            raise
        raise DiscordUnreachable(f"{error.status} from Discord") from error
    except (aiohttp.ClientError, OSError) as error:
        raise DiscordUnreachable(type(error).__name__) from error
    finally:
        timer.reset(token)


async def with_retries(request: Callable[[], Awaitable[T]], seconds: float | None = None) -> T:
    """Make a request, and try it again after a temporary failure.

    Use this only for a request that does no harm if it arrives twice.
    """
    for pause in PAUSES:
        try:
            return await once(request, seconds)
        except RateLimited:
            raise
        except DiscordUnreachable:
            await asyncio.sleep(pause)
    return await once(request, seconds)


@contextmanager
def retry_later_on_failure() -> Iterator[None]:
    """Log a temporary failure, and carry on after the block.

    Whatever the block has not removed from its outbox is sent later.
    """
    try:
        yield
    except (DiscordUnreachable, StorageError) as error:
        log.warning("Something could not be shown yet: %s", error)
