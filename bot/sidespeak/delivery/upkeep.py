"""Keeping the cards already posted true: edited in place, or posted again if that fails."""

import logging
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import Any

import discord

from sidespeak.cards.bulletin import Bulletin
from sidespeak.cards.bundle import UNDONE, Bundle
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


class Upkeep:
    def __init__(self, client: Client, visit: Visit[Any], bulletin: Bulletin, rooms: Rooms) -> None:
        """Make this before any await that follows the commit, so that commits are heard of in order."""
        self.client, self.visit, self.bulletin, self.rooms = client, visit, bulletin, rooms
        self.posted: dict[int, Place] = {}  # new messages
        self.drawn: dict[int, Place] = {}  # a message that the answer to a press has edited
        self.latest = client.latest.setdefault(visit.campaign, Latest(visit, bulletin))
        if visit.version > self.latest.visit.version:
            self.latest.visit, self.latest.bulletin = visit, bulletin

    def note_posted(self, bundle: Bundle, place: Place) -> None:
        self.posted |= dict.fromkeys(bundle.cards, place)
        self._keep(bundle, place)

    def _keep(self, bundle: Bundle, place: Place) -> None:
        if bundle.cards and len(bundle.cards) + len(bundle.news) > 1:
            self.client.bundles[place.message] = bundle

    async def bundle_at(self, place: Place, keys: Collection[int]) -> Bundle:
        """Return what the message with these cards should show. After a restart, that is only its cards in play."""
        beside = {other for key in keys for other in self.bulletin.made_with(key)} - {*keys}
        if place.message not in self.client.bundles and beside:
            found = await self.client.places.find(self.visit.campaign, beside)
            keys = [*keys, *(key for key in found if found[key] == place)]
        bundle = self.client.bundles.get(place.message) or Bundle(dict.fromkeys(sorted(keys), UNDONE))
        self._keep(bundle, place)
        self._draw(bundle, self.visit, self.bulletin)
        if self.latest.visit.version > self.visit.version:
            self._draw(bundle, self.latest.visit, self.latest.bulletin)
        return bundle

    @staticmethod
    def _draw(bundle: Bundle, visit: Visit[Any], bulletin: Bulletin) -> None:
        """A card that closed before this commit stays as it was last drawn."""
        if visit.version >= bundle.version:
            undone = bulletin.table.docs.gone
            bundle.cards = {
                key: bulletin.card(key) or (UNDONE if key in undone else was) for key, was in bundle.cards.items()
            }
            bundle.version = visit.version

    @property
    def layout(self) -> Layout:
        return Layout(self.latest.visit.shelf.stamp, art=self.client.art)

    async def finish(self, out: Outbox, spare: int) -> None:
        """Taking the buttons off old cards can wait: what `spare` requests don't cover is left for later actions."""
        campaign, places = self.visit.campaign, self.client.places
        brand_new = {key for key in self.posted if number_of(key) == self.bulletin.table.number}
        async with self.latest.lock:
            known = await places.find(campaign, {*self.bulletin.outdated, *self.posted} - brand_new)
            for key in self.posted.keys() & known.keys():
                await outbox.delete(self.client, known[key])
            messages: dict[Place, list[int]] = {}
            for key, place in (self.drawn | known | self.posted).items():
                messages.setdefault(place, []).append(key)
                if known.get(key) != place:
                    await places.remember(campaign, key, place)
            faded = self.client.faded.pop(campaign, {})
            for place, keys in messages.items():
                faded.pop(place, None)
                # What was just sent is right, unless another action was committed while it was on its way.
                just_sent = place in (*self.posted.values(), *self.drawn.values())
                if just_sent and self.latest.visit.version == self.visit.version:
                    continue
                bundle = await self.bundle_at(place, keys)
                if all(map(self.bulletin.fades, keys)) and not any(each.tools for each in bundle.cards.values()):
                    faded[place] = bundle
                else:
                    await self._redraw(out, place, bundle)
                    spare -= 1
            for place in list(faded)[: max(0, spare)]:
                await self._redraw(out, place, faded.pop(place))
            if faded:
                self.client.faded[campaign] = faded

    async def _redraw(self, out: Outbox, place: Place, bundle: Bundle) -> None:
        layout = self.layout
        panels = bundle.panels(layout)
        try:
            await outbox.edit(self.client, self.visit.campaign, place, panels, layout)
        except discord.HTTPException as error:
            log.info("Could not edit message %s: %s", place.message, error)
            if any(card.choices for card in bundle.cards.values()):
                with suppress(discord.HTTPException):
                    await self._post_again(out, bundle, panels)

    async def _post_again(self, out: Outbox, bundle: Bundle, panels: Sequence[Panel]) -> None:
        """It was deleted, or is out of the bot's reach, and it still waits for an answer."""
        bulletin, waiting = self.latest.bulletin, next(key for key, card in bundle.cards.items() if card.choices)
        thread, scene = bulletin.venue(waiting), bulletin.scene(waiting)
        if not bulletin.card(waiting) or (thread and not await self.rooms.has_thread(thread, private=True)):
            return
        channel = thread or await self.rooms.public(out.channel if scene == MAIN_SCENE else scene)
        again = await out.public(panels, self.layout, channel, whole=False)
        self._keep(bundle, again)
        for key in bundle.cards:
            await self.client.places.remember(self.visit.campaign, key, again)
