"""Who posts an action's messages: its interaction while that lasts, and otherwise the bot by itself."""

from datetime import datetime, timedelta
from typing import Protocol

import discord
from discord.http import Route

from sidespeak.delivery import discord_api
from sidespeak.delivery.client import TOKEN_SECONDS, Client
from sidespeak.delivery.discord_api import Message
from sidespeak.delivery.retries import with_retries
from sidespeak.messages.outbox import Origin
from sidespeak.storage.message_index import Place

# discord.py asks for this only through an interaction that it still holds.
_FIRST_RESPONSE = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"


def sent_at(origin: Origin) -> datetime:
    return discord.utils.snowflake_time(origin.stamp)


def age(origin: Origin) -> timedelta:
    return discord.utils.utcnow() - sent_at(origin)


class Poster(Protocol):
    requests: int

    async def speak(self, channel: int, message: Message, nonce: str | None = None, *, apart: bool = False) -> Place:
        """`apart` is for a message that is never the answer to a command."""


class ChannelPoster:
    def __init__(self, client: Client, origin: Origin) -> None:
        self.client, self.origin, self.requests = client, origin, 0

    async def speak(self, channel: int, message: Message, nonce: str | None = None, *, apart: bool = False) -> Place:
        self.requests += 1
        answered = await self._first_response() if channel == self.origin.channel and not apart else None
        return answered or await discord_api.post(self.client, channel, message, nonce)

    async def _first_response(self) -> Place | None:
        """Return the public answer that the interaction got, if it did arrive."""
        origin, application = self.origin, self.client.application_id
        if not origin.token or not application or age(origin).total_seconds() > TOKEN_SECONDS:
            return None
        route = Route("GET", _FIRST_RESPONSE, webhook_id=application, webhook_token=origin.token)
        try:
            found = await with_retries(lambda: self.client.http.request(route))
        except discord.HTTPException:
            found = {"id": 0}
        origin.token = ""
        is_public = not found.get("flags", 0) & discord.MessageFlags.ephemeral.flag
        # An older message is the one whose button was pressed.
        return Place(origin.channel, int(found["id"])) if is_public and int(found["id"]) > origin.stamp else None
