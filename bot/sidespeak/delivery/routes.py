"""Which channel or thread each part of an action's news belongs in."""

from collections.abc import Iterable
from typing import Any

from sidespeak.cards.bulletin import Bulletin
from sidespeak.cards.layout import Layout
from sidespeak.delivery.client import Client
from sidespeak.delivery.outbox import Outbox
from sidespeak.delivery.rooms import Rooms
from sidespeak.storage.places import Place
from sidespeak.storage.store import Ticket, Visit
from sidespeak_rules.engine.table import Call
from sidespeak_rules.state.campaign import MAIN_SCENE


class Routes:
    def __init__(self, client: Client, visit: Visit[Any], bulletin: Bulletin, ticket: Ticket) -> None:
        self.client, self.visit, self.bulletin, self.table = client, visit, bulletin, bulletin.table
        self.guild, self.rooms = ticket.guild, Rooms(client, ticket.channel)
        self._places: dict[int, Place] = {}

    async def locate(self, documents: Iterable[int]) -> None:
        self._places |= await self.client.places.find(self.visit.campaign, set(documents) - self._places.keys())

    @property
    def layout(self) -> Layout:
        """It links to the cards that have been located."""
        address = f"https://discord.com/channels/{self.guild}"
        links = {key: f"{address}/{place.channel}/{place.message}" for key, place in self._places.items()}
        return Layout(self.visit.shelf.stamp, links, art=self.client.art)

    async def for_news(self, out: Outbox) -> int | None:
        """A secret roll has no channel, nor has a thread that is out of reach."""
        table = self.table
        if table.venue is not None:
            return await self._if_reachable(table.venue)
        return await self._in_the_open(out, table.here) if table.audience is None else None

    async def for_scene(self, out: Outbox, scene: int) -> int | None:
        secret = self.bulletin.venue(scene)
        return await self._if_reachable(secret) if secret else await self._in_the_open(out, scene)

    async def for_call(self, call: Call) -> int | None:
        """Return the place beside a call's card or board, or None if it must go by direct message."""
        await self.locate([call.card or call.scene])
        if call.private:
            return None
        if call.venue:
            return await self._if_reachable(call.venue)
        beside = self._places.get(call.card or call.scene)
        usual = self.rooms.home if call.scene == MAIN_SCENE else call.scene
        return await self.rooms.public(beside.channel if beside else usual)

    async def for_board(self, out: Outbox, scene: int, call: Call | None) -> int | None:
        """A board follows the play. A turn that passes for something done elsewhere is called where the board is."""
        played_here = scene == self.table.here and self.table.in_the_open and not out.direct
        return await (self.for_call(call) if call and not played_here else self.for_scene(out, scene))

    async def _if_reachable(self, thread: int) -> int | None:
        """Return a private thread, if it is one of this campaign's."""
        ours = thread == self.table.private_thread or await self.rooms.has_thread(thread, private=True)
        return thread if ours else None

    async def _in_the_open(self, out: Outbox, scene: int) -> int:
        """Return where the whole table sees a scene. The channel's is seen in any thread that has none of its own."""
        table = self.table
        if scene != MAIN_SCENE:
            return scene if scene == table.open_thread else await self.rooms.public(scene)
        elsewhere = table.here != MAIN_SCENE or (table.place != MAIN_SCENE and not table.openly)
        return self.rooms.home if table.private_thread or out.direct or elsewhere else out.channel
