"""Keeping the messages already posted true: edited in place, put away, or posted again if that fails."""

import logging
from contextlib import suppress
from typing import Any

import discord

from sidespeak.cards.layout import Layout
from sidespeak.delivery import outbox
from sidespeak.delivery.client import Client, Easel
from sidespeak.delivery.outbox import Outbox
from sidespeak.delivery.rooms import Rooms
from sidespeak.storage.places import Place
from sidespeak.storage.store import Played

log = logging.getLogger(__name__)
_BOARDS_REMEMBERED = 2000
_MOVED = Panel("", subtitle="This has been posted again further down.")
_PUT_AWAY = Panel("", subtitle="This scene is over.")
_UNDONE = Panel("", subtitle="This was undone.")


class Upkeep:
    def __init__(self, client: Client, played: Played[Any], rooms: Rooms) -> None:
        """Make this before any await that follows the commit, so that the easel hears of commits in order."""
        self.client, self.played, self.rooms = client, played, rooms
        self.outdated = bulletin.redrawn(played.game, played.changed)
        self.posted: dict[int, Place] = {}  # new messages
        self.drawn: dict[int, Place] = {}  # a message that the answer to a press has edited
        self._easel = client.easels.setdefault(played.campaign, Easel(played))
        if played.version > self._easel.latest.version:
            self._easel.latest = played

    async def finish(self, out: Outbox) -> None:
        campaign, places, game = self.played.campaign, self.client.places, self.played.game
        brand_new = {key for key in self.posted if number_of(key) == game.number}
        async with self._easel.lock:
            known = await places.find(campaign, (self.outdated | self.posted.keys() | game.retires) - brand_new)
            for key in self.posted.keys() & known.keys():
                await self._edit(known[key], _MOVED)
            for key in (game.retires & known.keys()) - self.posted.keys():
                await self._edit(known.pop(key), _PUT_AWAY)
                await places.forget(campaign, key)
            for place in self.drawn.values():
                self.client.boards.pop(place.message, None)
            current = self.drawn | known | self.posted
            for key, place in current.items():
                if known.get(key) != place:
                    await places.remember(campaign, key, place)
                # What was just sent is right, unless another move was committed while it was on its way.
                just_sent = place in (self.posted.get(key), self.drawn.get(key))
                if not just_sent or self._easel.latest.version > self.played.version:
                    await self._redraw(out, key, place)

    async def _edit(self, place: Place, panel: Panel, layout: Layout | None = None) -> bool:
        try:
            await outbox.edit(self.client, place, panel, layout or Layout())
        except discord.HTTPException as error:
            log.info("Could not edit message %s: %s", place.message, error)
            return False
        return True

    async def _redraw(self, out: Outbox, key: int, place: Place) -> None:
        latest = self._easel.latest.shelf
        known = key in latest.stored or key in latest.dropped or key in latest.undone
        state = self._easel.latest if known else self.played
        panel, layout = bulletin.card(state.game, key) or _UNDONE, Layout(state.shelf.stamp)
        if key == SCENE:
            await self._redraw_board(place, panel, layout)
            return
        if await self._edit(place, panel, layout) or not panel.choices:
            return
        # It was deleted, or is out of the bot's reach. It still waits for an answer, so it goes up again.
        thread = bulletin.venue(state.game, key)
        with suppress(discord.HTTPException):
            if thread and not await self.rooms.has_thread(thread, private=True):
                return
            again = await out.public(panel, layout, thread or await self.rooms.public(out.channel), whole=False)
            await self.client.places.remember(self.played.campaign, key, again)

    async def _redraw_board(self, place: Place, panel: Panel, layout: Layout) -> None:
        """Most moves leave the board as it was, and Discord limits how often a channel's messages are edited."""
        boards, shows = self.client.boards, hash((repr(panel), layout.stamp(SCENE)))
        if boards.pop(place.message, None) == shows or await self._edit(place, panel, layout):
            boards[place.message] = shows
        while len(boards) > _BOARDS_REMEMBERED:
            boards.popitem(last=False)
