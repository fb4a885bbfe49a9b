"""Faults between the bot and simcord, which also gains Discord's way with a nonce that it has seen."""

import fnmatch
import json
import random
from collections import Counter
from datetime import timedelta

import aiohttp
import discord
from simcord.backend.errors import BackendError
from simcord.http import router

from sidespeak.delivery import retries_and_limits
from sidespeak.delivery.background import outbox_retries
from sidespeak.storage import message_index

FAULTS = ("503", "reset", "lost")  # a request that is "lost" is carried out, and its answer never comes
NONCE_LASTS = timedelta(minutes=3)
PAUSE = 100  # simcord would sit through a shorter one in real time


class Weather:
    def __init__(self, monkeypatch):
        self.fault = lambda method, path: None
        self.counted = Counter()
        self.notified = []  # each mention that was allowed, as its user and whether the message had words
        self.pinging = []  # the messages that did so, as JSON
        self._nonces, self._dispatch = {}, router.dispatch
        monkeypatch.setattr(router, "dispatch", self)
        monkeypatch.setattr(retries_and_limits, "PAUSES", (0,) * len(retries_and_limits.PAUSES))
        for module, name in [
            (outbox_retries, "FIRST_PAUSE"),
            (outbox_retries, "LONGEST_PAUSE"),
            (message_index, "HOLD"),
        ]:
            monkeypatch.setattr(module, name, PAUSE)

    def clear(self):
        self.fault = lambda method, path: None

    def fail(self, how="503", on="*", *, times=10**9, then=None):
        """`on` is like "POST /channels/*". `then` is how every request fails after those."""
        left = [times]

        def fault(method, path):
            if left[0] and fnmatch.fnmatch(f"{method} {path}", on):
                left[0] -= 1
                return how
            return None if left[0] else then

        self.fault = fault

    def fail_at_random(self, share, seed):
        chance = random.Random(seed)
        self.fault = lambda method, path: chance.choice(FAULTS) if chance.random() < share else None

    def __call__(self, backend, method, path, **request):
        fault = self.fault(method, path)
        self.counted[fault] += 1
        if fault == "503":
            raise BackendError(503, 0, "upstream connect error")
        if fault == "reset":
            raise ConnectionResetError(104, "Connection reset by peer")
        answer = self._carry_out(backend, method, path, request)
        if fault == "lost":
            raise aiohttp.ServerDisconnectedError
        return answer

    def _carry_out(self, backend, method, path, request):
        body, now = request.get("json") or {}, discord.utils.utcnow()
        nonce = body.get("nonce") if isinstance(body, dict) and body.get("enforce_nonce") else None
        if nonce in self._nonces and now - self._nonces[nonce][0] < NONCE_LASTS:
            made = self._nonces[nonce][1]
            backend.get_message(int(made["channel_id"]), int(made["id"]))  # 404, if it has been deleted
            return made
        answer = self._dispatch(backend, method, path, **request)
        if nonce:
            self._nonces[nonce] = now, answer
        if method == "POST" and body.get("type") != discord.InteractionResponseType.message_update.value:
            message = body.get("data", body)
            users = (message.get("allowed_mentions") or {}).get("users", ())
            self.notified += [(int(user), bool(message.get("content"))) for user in users]
            self.pinging += (
                [json.dumps([message.get("content"), message["components"]], ensure_ascii=False)] if users else []
            )
        return answer

    def pinged(self):
        """Return who has been pinged since this was last asked."""
        users, self.notified = [user for user, _ in self.notified], []
        return users
