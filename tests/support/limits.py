"""Discord's rate limits, as the stand-in applies them."""

import math
import re
import time
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import cached_property

_MESSAGES = re.compile(r"/channels/(\d+)/messages(/\d+)?")


@dataclass(frozen=True)
class Rate:
    requests: int
    seconds: float


@dataclass
class _Window:
    ends: float = 0
    used: int = 0

    @property
    def left(self):
        return self.ends - time.monotonic()


@dataclass
class Refusal:
    """A 429, which lasts for so many seconds from the first request that gets it."""

    seconds: float
    on: str = "*"  # like "PATCH /channels/*"
    is_global: bool = False
    code: int = 0
    by_cloudflare: bool = False  # a page of HTML, with the wait only in a header

    @cached_property
    def until(self):
        return time.monotonic() + self.seconds

    def answer(self):
        """Return the headers and the body."""
        left = max(self.until - time.monotonic(), 0.001)
        headers = {"Retry-After": str(math.ceil(left))}
        if self.by_cloudflare:
            return headers, "<html>You are being rate limited.</html>"
        headers |= {"Via": "1.1 google", "X-RateLimit-Scope": "global" if self.is_global else "user"}
        headers |= {"X-RateLimit-Global": "true"} if self.is_global else {}
        return headers, {"message": "Rate limited.", "retry_after": left, "global": self.is_global, "code": self.code}


@dataclass
class Limits:
    """A rate that is left out has no limit. Those of posts, edits and deletes apply to each channel by itself."""

    posts: Rate | None = None
    edits: Rate | None = None
    deletes: Rate | None = None
    overall: Rate | None = None
    refusals: list[Refusal] = field(default_factory=list)
    _windows: dict[tuple, _Window] = field(default_factory=dict)

    @classmethod
    def usual(cls):
        """Return the limits that are commonly seen on Discord."""
        return cls(posts=Rate(5, 5), edits=Rate(5, 5), deletes=Rate(5, 5), overall=Rate(50, 1))

    def refuse(self, seconds, on="*", **how):
        """Answer matching requests with a 429 for so long."""
        self.refusals.append(Refusal(seconds, on, **how))

    def count(self, method, path):
        """Count a request, and return its rate-limit headers and its refusal, if any."""
        has_its_own_token = path.startswith(("/interactions/", "/webhooks/"))  # only a refusal that names it applies
        for refusal in (each for each in self.refusals if each.on != "*" or not has_its_own_token):
            if fnmatch(f"{method} {path}", refusal.on) and time.monotonic() < refusal.until:
                return {}, refusal
        if has_its_own_token:
            return {}, None
        if self.overall and (window := self._use((), self.overall)).used > self.overall.requests:
            return {}, Refusal(window.left, is_global=True)
        found = _MESSAGES.fullmatch(path)
        rate = {"POST": self.posts, "PATCH": self.edits, "DELETE": self.deletes}.get(method)
        if not found or not rate:
            return _headers(f"other-{method}", Rate(1000, 1), _Window(time.monotonic() + 1, 1)), None
        window = self._use((method, found[1]), rate)
        return _headers(method, rate, window), Refusal(window.left) if window.used > rate.requests else None

    def _use(self, key, rate):
        if self._windows.get(key, _Window()).left <= 0:
            self._windows[key] = _Window(time.monotonic() + rate.seconds)
        self._windows[key].used += 1
        return self._windows[key]


def _headers(bucket, rate, window):
    return {
        "X-RateLimit-Bucket": bucket,
        "X-RateLimit-Limit": str(rate.requests),
        "X-RateLimit-Remaining": str(max(rate.requests - window.used, 0)),
        "X-RateLimit-Reset": f"{time.time() + window.left:.3f}",
        "X-RateLimit-Reset-After": f"{window.left + 0.001:.3f}",
    }
