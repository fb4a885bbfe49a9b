"""The `Poster` protocol, and the poster that is used when there is no interaction to answer."""

from datetime import datetime, timedelta
from typing import Protocol

import discord
from discord.http import Route

from sidespeak.delivery import discord_api
from sidespeak.delivery.client import TOKEN_SECONDS, Client
from sidespeak.delivery.discord_api import Message
from sidespeak.delivery.request_retries import with_retries
from sidespeak.messages.outbox import Origin
from sidespeak.storage.message_index import Place

# discord.py asks for this only through an interaction that it still holds.
_FIRST_RESPONSE = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"


def sent_at(origin: Origin) -> datetime:
    return discord.utils.snowflake_time(origin.stamp)


def age(origin: Origin) -> timedelta:
    return discord.utils.utcnow() - sent_at(origin)


class Poster(Protocol):
    """Posts an action's public messages: an `InteractionReply` while the interaction lasts, or a `ChannelPoster`."""

    requests: int

    async def post(self, channel: int, message: Message, nonce: str | None = None, *, apart: bool = False) -> Place:
        """Post a message, and return where it is. With `apart`, it is never sent as the answer to a command."""


class ChannelPoster:
    """Posts straight to a channel, unless it finds that the message already arrived as the interaction's answer."""

    def __init__(self, client: Client, origin: Origin) -> None:
        self.client, self.origin, self.requests = client, origin, 0

    async def post(self, channel: int, message: Message, nonce: str | None = None, *, apart: bool = False) -> Place:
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
