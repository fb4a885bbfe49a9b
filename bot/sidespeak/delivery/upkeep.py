"""Keeping the messages already posted true: edited in place, put away, or posted again if that fails."""

import logging
from contextlib import suppress
from typing import Any

import discord

from sidespeak.cards.bulletin import Bulletin
from sidespeak.cards.layout import Layout
from sidespeak.cards.panel import Panel
from sidespeak.delivery import outbox
from sidespeak.delivery.client import Client, Latest
from sidespeak.delivery.outbox import Outbox
from sidespeak.delivery.rooms import Rooms
from sidespeak.storage.places import Place
from sidespeak.storage.store import Visit
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.card import number_of

log = logging.getLogger(__name__)
_MOVED = Panel("", subtitle="This has been posted again further down.")
_PUT_AWAY = Panel("", subtitle="This scene is over.")
_UNDONE = Panel("", subtitle="This was undone.")


class Upkeep:
    def __init__(self, client: Client, visit: Visit[Any], bulletin: Bulletin, rooms: Rooms) -> None:
        """Make this before any await that follows the commit, so that commits are heard of in order."""
        self.client, self.visit, self.bulletin, self.rooms = client, visit, bulletin, rooms
        self.posted: dict[int, Place] = {}  # new messages
        self.drawn: dict[int, Place] = {}  # a message that the answer to a press has edited
        self._latest = client.latest.setdefault(visit.campaign, Latest(visit, bulletin))
        if visit.version > self._latest.visit.version:
            self._latest.visit, self._latest.bulletin = visit, bulletin

    async def finish(self, out: Outbox) -> None:
        campaign, places = self.visit.campaign, self.client.places
        brand_new = {key for key in self.posted if number_of(key) == self.bulletin.table.number}
        over = set(self.bulletin.boards_over)
        async with self._latest.lock:
            known = await places.find(campaign, {*self.bulletin.outdated, *self.posted, *over} - brand_new)
            for key in self.posted.keys() & known.keys():
                await self._edit(known[key], _MOVED)
            for key in (over & known.keys()) - self.posted.keys():
                await self._edit(known.pop(key), _PUT_AWAY)
                await places.forget(campaign, key)
            for place in self.drawn.values():
                self.client.boards.pop(place.message, None)
            current = self.drawn | known | self.posted
            for key, place in current.items():
                if known.get(key) != place:
                    await places.remember(campaign, key, place)
                # What was just sent is right, unless another action was committed while it was on its way.
                just_sent = place in (self.posted.get(key), self.drawn.get(key))
                if not just_sent or self._latest.visit.version > self.visit.version:
                    await self._redraw(out, key, place)

    async def _edit(self, place: Place, panel: Panel, layout: Layout | None = None) -> bool:
        try:
            await outbox.edit(self.client, place, panel, layout or Layout())
        except discord.HTTPException as error:
            log.info("Could not edit message %s: %s", place.message, error)
            return False
        return True

    async def _redraw(self, out: Outbox, key: int, place: Place) -> None:
        visit, bulletin = self._latest.visit, self._latest.bulletin
        if not visit.shelf.holds(key) and key not in bulletin.table.docs.gone:  # it had closed before that commit
            visit, bulletin = self.visit, self.bulletin
        panel, layout = bulletin.card(key) or _UNDONE, Layout(visit.shelf.stamp)
        if bulletin.is_board(key):
            await self._redraw_board(place, panel, layout)
            return
        if await self._edit(place, panel, layout) or not panel.choices:
            return
        # It was deleted, or is out of the bot's reach. It still waits for an answer, so it goes up again.
        thread = bulletin.venue(key)
        with suppress(discord.HTTPException):
            if thread and not await self.rooms.has_thread(thread, private=True):
                return
            scene = bulletin.scene(key)
            channel = thread or await self.rooms.public(out.channel if scene == MAIN_SCENE else scene)
            again = await out.public(panel, layout, channel, whole=False)
            await self.client.places.remember(self.visit.campaign, key, again)

    async def _redraw_board(self, place: Place, panel: Panel, layout: Layout) -> None:
        """Most actions leave the board as it was, and Discord limits how often a channel's messages are edited."""
        boards, shows = self.client.boards, hash(repr(panel))
        if boards.pop(place.message, None) == shows or await self._edit(place, panel, layout):
            boards[place.message] = shows
