"""Turns the addresses in an outbox into real channels and threads, and records where messages were posted."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from hashlib import blake2b
from typing import Any, Protocol

import discord
from discord.http import Route

from sidespeak.delivery import discord_api
from sidespeak.delivery.client import TOKEN_SECONDS, Client
from sidespeak.delivery.discord_api import Message
from sidespeak.delivery.retries_and_limits import with_retries
from sidespeak.errors import Explained
from sidespeak.messages.announcement import Announcement
from sidespeak.messages.message_content import MessageContent
from sidespeak.messages.notifications import Notification
from sidespeak.messages.outbox import Address, Origin
from sidespeak.storage.message_index import Place, Post
from sidespeak.storage.store import Transaction
from sidespeak.ui.layout import Layout
from sidespeak_rules.state.campaign import MAIN_SCENE


class Destinations:
    """Knows where one action's messages go, and where its cards are."""

    def __init__(
        self, client: Client, transaction: Transaction[Any], announcement: Announcement, guild: int, origin: Origin
    ) -> None:
        self.client, self.transaction = client, transaction
        self.announcement, self.table = announcement, announcement.table
        self.guild, self.origin, self.channels = guild, origin, CampaignChannels(client, origin.home)
        self.entry: int | None = None  # the journal entry of these messages, unless they are only shared
        self._places: dict[int, Place] = {}

    async def locate(self, documents: Iterable[int]) -> dict[int, Place]:
        """Look up the messages of these cards or boards, and return every place that is known so far."""
        self._places |= await self.client.message_index.find(
            self.transaction.campaign, set(documents) - self._places.keys()
        )
        return self._places

    def note(self, document: int, place: Place) -> None:
        """Record which message now shows a card or a board."""
        self._places[document] = place
        self.client.message_index.note(self.transaction.campaign, document, place)

    def note_post(self, place: Place, content: MessageContent | None = None, *, repeats: bool = False) -> None:
        """Record a message, so that an undo can delete it and an edit can keep what is shown beside a card.

        A notification, a recap or something shared only `repeats` what was told before. Its text is kept, so that an
        undo can search it for secrets.
        """
        shared = self.entry is None
        stored = (
            content.packed() if content and not content.is_one_card and (content.cards or shared or repeats) else None
        )
        post = Post(*place, self.entry or self.transaction.version, shared, stored)
        self.client.message_index.note_post(self.transaction.campaign, post)

    @property
    def layout(self) -> Layout:
        """A layout that links to the cards that have been located."""
        address = f"https://discord.com/channels/{self.guild}"
        links = {key: f"{address}/{place.channel}/{place.message}" for key, place in self._places.items()}
        return Layout(self.transaction.documents.stamp, links, art=self.client.art)

    def nonce(self, *part: object) -> str:
        """Return an id for one message of this action. It is the same at every try, so Discord posts it once."""
        return blake2b(repr((self.transaction.campaign, self.origin.stamp, *part)).encode(), digest_size=12).hexdigest()

    async def channel(self, to: Address | None) -> int | None:
        """Return the channel to use for an address, or None if there is none.

        A private thread that can't be reached gives None. A public one is replaced by the campaign's own channel.
        """
        if not to:
            return None
        known = to.channel == self.table.thread and to.private == bool(self.table.private_thread)
        if known or (
            to.channel != self.channels.home and await self.channels.has_thread(to.channel, private=to.private)
        ):
            return to.channel
        return None if to.private else await self.home()

    async def home(self) -> int:
        """Return the campaign's own channel.

        A forum holds no messages itself, so for a forum this is the post where the campaign was last played.
        """
        if self.channels.is_a_forum:
            for post in await self.client.message_index.channels(self.transaction.campaign):
                if not self.transaction.documents.holds(post) and await self.channels.has_thread(post, private=False):
                    return post
        return self.channels.home

    async def for_call(self, call: Notification) -> int | None:
        """Return the channel of a notification's card or board, or None if it must go by direct message."""
        beside = (await self.locate([call.card or call.scene])).get(call.card or call.scene)
        if call.private:
            return None
        if call.venue:
            return await self.channel(Address(call.venue, private=True))
        usual = self.channels.home if call.scene == MAIN_SCENE else call.scene
        return await self.channel(Address(beside.channel if beside else usual))


@dataclass(frozen=True)
class CampaignChannels:
    """Asks Discord about the threads and members that belong to one campaign's channel."""

    client: Client
    home: int  # the campaign's own channel

    async def _channel(self, key: int) -> discord.abc.GuildChannel | discord.Thread | None:
        try:
            channel = self.client.get_channel(key) or await with_retries(lambda: self.client.fetch_channel(key))
        except (discord.NotFound, discord.Forbidden):
            return None
        return channel if isinstance(channel, discord.abc.GuildChannel | discord.Thread) else None

    async def has_thread(self, key: int, *, private: bool) -> bool:
        thread = await self._channel(key)
        return isinstance(thread, discord.Thread) and thread.parent_id == self.home and thread.is_private() == private

    @property
    def is_a_forum(self) -> bool:
        return isinstance(self.client.get_channel(self.home), discord.ForumChannel)

    async def member(self, user: int) -> discord.Member | None:
        home = await self._channel(self.home)
        try:
            return await with_retries(lambda: home.guild.fetch_member(user)) if home else None
        except discord.NotFound:
            return None

    async def admit(self, user: int) -> int:
        """Return the id of the campaign's server, or refuse if the user is no longer in it.

        This is for a button that is pressed in a direct message.
        """
        member = await self.member(user)
        if not member:
            raise Explained(
                "That campaign's channel is gone, or you have left its server. There, /status has your cards."
            )
        return member.guild.id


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
