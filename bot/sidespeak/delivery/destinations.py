"""Which channel or thread each address of an action's mail turns out to be."""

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
    def __init__(
        self, client: Client, transaction: Transaction[Any], announcement: Announcement, guild: int, origin: Origin
    ) -> None:
        self.client, self.transaction, self.announcement, self.table = (
            client,
            transaction,
            announcement,
            announcement.table,
        )
        self.guild, self.origin, self.rooms = guild, origin, CampaignChannels(client, origin.home)
        self.entry: int | None = None  # that these messages belong to, unless they are only shared
        self._places: dict[int, Place] = {}

    async def locate(self, documents: Iterable[int]) -> dict[int, Place]:
        self._places |= await self.client.message_index.find(
            self.transaction.campaign, set(documents) - self._places.keys()
        )
        return self._places

    def note(self, document: int, place: Place) -> None:
        self._places[document] = place
        self.client.message_index.note(self.transaction.campaign, document, place)

    def note_post(self, place: Place, bundle: MessageContent | None = None, *, repeats: bool = False) -> None:
        """Remember a message, so that an undo can delete it and an edit can keep what stands beside a card.

        A call, a recap or something shared only `repeats` what was told before. Its words are kept to be searched.
        """
        shared = self.entry is None
        content = bundle.packed() if bundle and not bundle.is_one_card and (bundle.cards or shared or repeats) else None
        post = Post(*place, self.entry or self.transaction.version, shared, content)
        self.client.message_index.note_post(self.transaction.campaign, post)

    @property
    def layout(self) -> Layout:
        """It links to the cards that have been located."""
        address = f"https://discord.com/channels/{self.guild}"
        links = {key: f"{address}/{place.channel}/{place.message}" for key, place in self._places.items()}
        return Layout(self.transaction.documents.stamp, links, art=self.client.art)

    def nonce(self, *part: object) -> str:
        """Return a name for one message of this action, which is the same at every try."""
        return blake2b(repr((self.transaction.campaign, self.origin.stamp, *part)).encode(), digest_size=12).hexdigest()

    async def channel(self, to: Address | None) -> int | None:
        """A private thread that is out of reach has none. A public one gives way to the campaign's own channel."""
        if not to:
            return None
        known = to.channel == self.table.thread and to.private == bool(self.table.private_thread)
        if known or (to.channel != self.rooms.home and await self.rooms.has_thread(to.channel, private=to.private)):
            return to.channel
        return None if to.private else await self.home()

    async def home(self) -> int:
        """A forum holds no messages itself, so its campaign is at home in the post where it was last played."""
        if self.rooms.is_a_forum:
            for post in await self.client.message_index.channels(self.transaction.campaign):
                if not self.transaction.documents.holds(post) and await self.rooms.has_thread(post, private=False):
                    return post
        return self.rooms.home

    async def for_call(self, call: Notification) -> int | None:
        """Return the place beside a call's card or board, or None if it must go by direct message."""
        beside = (await self.locate([call.card or call.scene])).get(call.card or call.scene)
        if call.private:
            return None
        if call.venue:
            return await self.channel(Address(call.venue, private=True))
        usual = self.rooms.home if call.scene == MAIN_SCENE else call.scene
        return await self.channel(Address(beside.channel if beside else usual))
