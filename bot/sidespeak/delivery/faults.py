"""Telling a fault that will pass from a refusal, and trying again."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar

import aiohttp
import discord

from sidespeak.storage.engines import StorageError

log = logging.getLogger(__name__)
T = TypeVar("T")
PAUSES = (0.1, 0.4)  # short, since a first response has 3 seconds
_SECONDS = 15


class Unreached(Exception):
    """Discord gave no answer either way, so what was asked of it may have been done."""


async def once(request: Callable[[], Awaitable[T]], seconds: float = _SECONDS) -> T:
    try:
        async with asyncio.timeout(seconds):
            return await request()
    except discord.HTTPException as error:
        if error.status < 500 and error.status != 429:
            raise
        raise Unreached(f"{error.status} from Discord") from error
    except (aiohttp.ClientError, OSError) as error:
        raise Unreached(type(error).__name__) from error


async def insist(request: Callable[[], Awaitable[T]], seconds: float = _SECONDS) -> T:
    """Make a request that does no harm if it arrives twice."""
    for pause in PAUSES:
        try:
            return await once(request, seconds)
        except Unreached:
            await asyncio.sleep(pause)
    return await once(request, seconds)


@contextmanager
def or_later() -> Iterator[None]:
    """Go on without this step. What it has not struck off its mail is sent later."""
    try:
        yield
    except (Unreached, StorageError) as error:
        log.warning("Something could not be shown yet: %s", error)
