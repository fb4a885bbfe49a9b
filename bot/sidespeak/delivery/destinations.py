"""Turns the addresses in an outbox into real channels and threads, and records where messages were posted."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import Any

from sidespeak.delivery.channels import CampaignChannels
from sidespeak.delivery.client import Client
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
