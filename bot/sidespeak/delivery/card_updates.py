"""Keeping the cards already posted true: edited in place, or posted again if that is refused."""

import logging
from collections.abc import Collection
from contextlib import suppress
from typing import Any

import discord

from sidespeak.delivery import discord_api
from sidespeak.delivery.client import Latest
from sidespeak.delivery.destinations import Routes
from sidespeak.delivery.posters import Speaker
from sidespeak.delivery.retries import or_later
from sidespeak.messages import message_content
from sidespeak.messages.announcement import Bulletin
from sidespeak.messages.message_content import UNDONE, Bundle
from sidespeak.messages.outbox import Address, Mail
from sidespeak.storage.message_index import Place, Post
from sidespeak.storage.store import Visit
from sidespeak.ui.layout import Layout
from sidespeak_rules.state.card import number_of

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, routes: Routes, speaker: Speaker) -> None:
        client, visit, bulletin = routes.client, routes.visit, routes.bulletin
        self.routes, self.speaker, self.client, self.visit, self.bulletin = routes, speaker, client, visit, bulletin
        self.sent: dict[int, Place] = {}  # what this action has posted, or drawn over with its answer
        self.latest = client.latest.setdefault(visit.campaign, Latest(visit, bulletin))
        if visit.version > self.latest.visit.version:
            self.latest.visit, self.latest.bulletin = visit, bulletin

    async def note_posted(self, bundle: Bundle, place: Place, mail: Mail, *, late: bool) -> None:
        self.routes.note_post(place, bundle, repeats=mail.has_a_recap)
        again = [key for key in bundle.cards if number_of(key) != mail.number]
        known = await self.client.postbook.find(self.visit.campaign, again)
        mail.litter += {*known.values()} - {place}
        for key in bundle.cards:
            self.routes.note(key, place)
        mail.outdated.update(bundle.cards)
        if not late:  # or Discord may have answered with what an earlier try had posted
            self.sent |= dict.fromkeys(bundle.cards, place)

    async def bundle_at(self, place: Place, keys: Collection[int]) -> Bundle:
        """Return what the message with these cards should show now, and remember that for its next edit."""
        postbook, campaign = self.client.postbook, self.visit.campaign
        post = await postbook.post(campaign, place.message)
        bundle = (
            message_content.unpacked(post.content) if post and post.content else await self._only_cards(place, keys)
        )
        self._draw(bundle, self.visit, self.bulletin)
        if self.latest.visit.version > self.visit.version:
            self._draw(bundle, self.latest.visit, self.latest.bulletin)
        if post and post.content:
            postbook.note_post(campaign, post._replace(content=bundle.packed()))
        return bundle

    async def _only_cards(self, place: Place, keys: Collection[int]) -> Bundle:
        """Start a message that has nothing stored. It holds one card, or several if version 2.0.0 posted it."""
        beside = {other for key in keys for other in self.bulletin.made_with(key)} - {*keys}
        found = await self.client.postbook.find(self.visit.campaign, beside)
        return Bundle(dict.fromkeys(sorted([*keys, *(key for key in found if found[key] == place)]), UNDONE))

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

    async def finish(self, mail: Mail, spare: int) -> None:
        """Taking the buttons off old cards can wait: what `spare` requests don't cover is left for later actions."""
        campaign = self.visit.campaign
        async with self.latest.lock:
            brand_new = {key for key in self.sent if number_of(key) == mail.number}
            known = self.sent | await self.client.postbook.find(campaign, mail.outdated - brand_new)
            messages: dict[Place, list[int]] = {}
            for key, place in known.items():
                messages.setdefault(place, []).append(key)
            mail.outdated &= known.keys()
            faded = self.client.faded.pop(campaign, {})
            for place, keys in messages.items():
                with or_later():
                    faded.pop(place, None)
                    # What was just sent is right, unless another action was committed while it was on its way.
                    if place not in self.sent.values() or self.latest.visit.version != self.visit.version:
                        bundle = await self.bundle_at(place, keys)
                        if all(map(self.bulletin.fades, keys)) and not any(
                            each.tools for each in bundle.cards.values()
                        ):
                            faded[place] = bundle
                        else:
                            await self._redraw(mail, place, bundle)
                            spare -= 1
                    mail.outdated -= {*keys}
            for place in list(faded)[: max(0, spare)]:
                with or_later():
                    with suppress(discord.HTTPException):
                        await self._edit(place, faded[place])
                    del faded[place]
            if faded:
                self.client.faded[campaign] = faded

    async def _edit(self, place: Place, bundle: Bundle) -> None:
        layout = self.layout
        message = await discord_api.redrawn(self.client, self.visit.campaign, place, bundle.panels(layout), layout)
        await discord_api.edit(self.client, place, message)

    async def _redraw(self, mail: Mail, place: Place, bundle: Bundle) -> None:
        """What somebody has deleted goes up again only if it still waits for an answer."""
        try:
            await self._edit(place, bundle)
        except discord.HTTPException as error:
            log.info("Could not edit message %s: %s", place.message, error)
            deleted = isinstance(error, discord.NotFound)
            if any(card.choices or (not deleted and card != UNDONE) for card in bundle.cards.values()):
                with suppress(discord.HTTPException):
                    await self._post_again(place, bundle)
                    mail.litter += [] if deleted else [place]

    async def _post_again(self, old: Place, bundle: Bundle) -> None:
        routes, layout = self.routes, self.layout
        # A closed card no longer says whose it was, so only where it was can be trusted to keep its secrets.
        if await routes.rooms.has_thread(old.channel, private=True):
            to = Address(old.channel, private=True)
        elif thread := next(filter(None, map(self.bulletin.venue, bundle.cards)), None):
            to = Address(thread, private=True)
        elif any(map(self.bulletin.is_in_sight, bundle.cards)):
            to = Address(old.channel)
        else:
            return
        if channel := await routes.channel(to):
            message = await discord_api.card(self.client, self.visit.campaign, channel, bundle.panels(layout), layout)
            again = await self.speaker.speak(channel, message, routes.nonce(old), apart=True)
            content = None if bundle.is_one_card else bundle.packed()
            self.client.postbook.note_post(
                self.visit.campaign, Post(*again, number_of(min(bundle.cards)), False, content)
            )
            for key in bundle.cards:
                routes.note(key, again)
