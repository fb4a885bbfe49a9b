"""Makes one request to Discord: with a timeout, with retries after a temporary failure, and within the rate limits.

After a 429, discord.py sleeps for as long as Discord says, which can be over 20 minutes. If the limit is global, it
blocks all other requests meanwhile, and to cancel it then would block them for good. So every response is seen here
first. A short wait is left to discord.py, with the request's timeout stopped. A long wait fails the request at once,
and each later request that the limit covers fails without being sent.

discord.py also holds back the result of a request that uses up a limit, until that limit ends. So it is not told of
limits that last long, and those are kept here as well.
"""

import asyncio
import logging
import re
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

import aiohttp
import discord
from yarl import URL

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


_timer: ContextVar[Timer | None] = ContextVar("timer", default=None)  # of the request that is being made


async def once(request: Callable[[], Awaitable[T]], seconds: float | None = None) -> T:
    """Make a request with a timeout, and raise `DiscordUnreachable` for any temporary failure."""
    seconds = seconds or TIMEOUT
    timeout = asyncio.timeout(seconds)
    token = _timer.set(Timer(timeout, seconds))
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
        _timer.reset(token)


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


LONGEST_WAIT = 6  # seconds; a channel's usual limit lasts 5
_EVERYTHING = "everything"
_RESET_AFTER = "X-RateLimit-Reset-After"
_OLD_MESSAGE = 30046  # Discord's error code for too many edits to messages that are over an hour old


class RateLimits:
    """Watches every HTTP request and response, and remembers the long rate limits."""

    def __init__(self) -> None:
        self._ends: dict[str, float] = {}  # by what each limit covers
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._before)
        self.trace.on_request_end.append(self._after)

    async def _before(self, _session: object, _context: object, request: aiohttp.TraceRequestStartParams) -> None:
        """Fail a request at once if a long limit covers it, and otherwise start its timeout."""
        timer = _timer.get()
        if not timer:  # a request with no timeout, such as a login, is never cancelled and can wait
            return
        covering = [_route(request.method, request.url), _address(request.method, request.url)]
        if "Authorization" in request.headers:  # an interaction has its own token, which no global limit covers
            covering.append(_EVERYTHING)
        left = max(self._ends.get(each, 0) for each in covering) - time.monotonic()
        if left > 0:
            raise RateLimited(left)
        timer.start()

    async def _after(self, _session: object, _context: object, request: aiohttp.TraceRequestEndParams) -> None:
        """Check each of Discord's responses for a rate limit, before discord.py sees it."""
        timer = _timer.get()
        if timer and request.response.status == 429:
            await self._refused(request, timer)
        elif timer:
            self._take_over_a_long_limit(request)

    def _take_over_a_long_limit(self, request: aiohttp.TraceRequestEndParams) -> None:
        """Hide a long limit from discord.py, and remember it here if it is used up."""
        headers = request.response.headers.copy()
        seconds = float(headers.get(_RESET_AFTER, 0))
        if seconds <= LONGEST_WAIT:
            return
        if headers.get("X-RateLimit-Remaining") == "0":
            self._limit(_route(request.method, request.url), seconds)
        # discord.py's max_ratelimit_timeout is no help: it refuses requests even while the limit has room for them.
        headers[_RESET_AFTER] = "0"
        request.response._cache["headers"] = headers  # aiohttp has no public way to change them

    async def _refused(self, request: aiohttp.TraceRequestEndParams, timer: Timer) -> None:
        """Handle a 429: stop the timeout for a short wait, and raise `RateLimited` for a long one."""
        response = request.response
        if "Via" not in response.headers or response.content_type != "application/json":
            # It is from Cloudflare, and discord.py would not wait at all.
            with suppress(KeyError, ValueError):
                raise self._limit(_EVERYTHING, float(response.headers["Retry-After"]))
            return
        said = await response.json()
        seconds = said["retry_after"]
        if seconds <= LONGEST_WAIT:
            timer.stop()
        elif said.get("global"):
            raise self._limit(_EVERYTHING, seconds)
        elif said.get("code") == _OLD_MESSAGE:
            raise self._limit(_address(request.method, request.url), seconds)
        else:
            raise self._limit(_route(request.method, request.url), seconds)

    def _limit(self, covering: str, seconds: float) -> RateLimited:
        """Remember a limit, and return the error to raise for it."""
        log.warning("Discord has limited %s for %.0f seconds", covering, seconds)
        now = time.monotonic()
        self._ends = {key: end for key, end in self._ends.items() if end > now}
        self._ends[covering] = max(self._ends.get(covering, 0), now + seconds)
        return RateLimited(seconds)


def _address(method: str, url: URL) -> str:
    return f"{method} {url.path}"


def _route(method: str, url: URL) -> str:
    """Name the requests that share a limit, such as all edits in one channel."""
    return re.sub(r"/messages/\d+$", "/messages/*", _address(method, url))
