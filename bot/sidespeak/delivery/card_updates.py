"""Keeping the cards already posted true: edited in place, or posted again if that is refused."""

import logging
from collections.abc import Collection
from contextlib import suppress
from typing import Any

import discord

from sidespeak.delivery import discord_api
from sidespeak.delivery.client import Latest
from sidespeak.delivery.destinations import Destinations
from sidespeak.delivery.posters import Poster
from sidespeak.delivery.retries import or_later
from sidespeak.messages import message_content
from sidespeak.messages.announcement import Announcement
from sidespeak.messages.message_content import UNDONE, MessageContent
from sidespeak.messages.outbox import Address, Outbox
from sidespeak.storage.message_index import Place, Post
from sidespeak.storage.store import Transaction
from sidespeak.ui.layout import Layout
from sidespeak_rules.state.card import number_of

log = logging.getLogger(__name__)


class CardUpdater:
    def __init__(self, destinations: Destinations, poster: Poster) -> None:
        client, transaction, announcement = destinations.client, destinations.transaction, destinations.announcement
        self.destinations, self.poster, self.client, self.transaction, self.announcement = (
            destinations,
            poster,
            client,
            transaction,
            announcement,
        )
        self.sent: dict[int, Place] = {}  # what this action has posted, or drawn over with its answer
        self.latest = client.latest.setdefault(transaction.campaign, Latest(transaction, announcement))
        if transaction.version > self.latest.transaction.version:
            self.latest.transaction, self.latest.announcement = transaction, announcement

    async def note_posted(self, bundle: MessageContent, place: Place, mail: Outbox, *, late: bool) -> None:
        self.destinations.note_post(place, bundle, repeats=mail.has_a_recap)
        again = [key for key in bundle.cards if number_of(key) != mail.number]
        known = await self.client.message_index.find(self.transaction.campaign, again)
        mail.to_delete += {*known.values()} - {place}
        for key in bundle.cards:
            self.destinations.note(key, place)
        mail.outdated.update(bundle.cards)
        if not late:  # or Discord may have answered with what an earlier try had posted
            self.sent |= dict.fromkeys(bundle.cards, place)

    async def bundle_at(self, place: Place, keys: Collection[int]) -> MessageContent:
        """Return what the message with these cards should show now, and remember that for its next edit."""
        message_index, campaign = self.client.message_index, self.transaction.campaign
        post = await message_index.post(campaign, place.message)
        bundle = (
            message_content.unpacked(post.content) if post and post.content else await self._only_cards(place, keys)
        )
        self._draw(bundle, self.transaction, self.announcement)
        if self.latest.transaction.version > self.transaction.version:
            self._draw(bundle, self.latest.transaction, self.latest.announcement)
        if post and post.content:
            message_index.note_post(campaign, post._replace(content=bundle.packed()))
        return bundle

    async def _only_cards(self, place: Place, keys: Collection[int]) -> MessageContent:
        """Start a message that has nothing stored. It holds one card, or several if version 2.0.0 posted it."""
        beside = {other for key in keys for other in self.announcement.made_with(key)} - {*keys}
        found = await self.client.message_index.find(self.transaction.campaign, beside)
        return MessageContent(dict.fromkeys(sorted([*keys, *(key for key in found if found[key] == place)]), UNDONE))

    @staticmethod
    def _draw(bundle: MessageContent, transaction: Transaction[Any], announcement: Announcement) -> None:
        """A card that closed before this commit stays as it was last drawn."""
        if transaction.version >= bundle.version:
            undone = announcement.table.docs.gone
            bundle.cards = {
                key: announcement.card(key) or (UNDONE if key in undone else was) for key, was in bundle.cards.items()
            }
            bundle.version = transaction.version

    @property
    def layout(self) -> Layout:
        return Layout(self.latest.transaction.documents.stamp, art=self.client.art)

    async def finish(self, mail: Outbox, spare: int) -> None:
        """Taking the buttons off old cards can wait: what `spare` requests don't cover is left for later actions."""
        campaign = self.transaction.campaign
        async with self.latest.lock:
            brand_new = {key for key in self.sent if number_of(key) == mail.number}
            known = self.sent | await self.client.message_index.find(campaign, mail.outdated - brand_new)
            messages: dict[Place, list[int]] = {}
            for key, place in known.items():
                messages.setdefault(place, []).append(key)
            mail.outdated &= known.keys()
            faded = self.client.faded.pop(campaign, {})
            for place, keys in messages.items():
                with or_later():
                    faded.pop(place, None)
                    # What was just sent is right, unless another action was committed while it was on its way.
                    if place not in self.sent.values() or self.latest.transaction.version != self.transaction.version:
                        bundle = await self.bundle_at(place, keys)
                        if all(map(self.announcement.fades, keys)) and not any(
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

    async def _edit(self, place: Place, bundle: MessageContent) -> None:
        layout = self.layout
        message = await discord_api.redrawn(
            self.client, self.transaction.campaign, place, bundle.panels(layout), layout
        )
        await discord_api.edit(self.client, place, message)

    async def _redraw(self, mail: Outbox, place: Place, bundle: MessageContent) -> None:
        """What somebody has deleted goes up again only if it still waits for an answer."""
        try:
            await self._edit(place, bundle)
        except discord.HTTPException as error:
            log.info("Could not edit message %s: %s", place.message, error)
            deleted = isinstance(error, discord.NotFound)
            if any(card.choices or (not deleted and card != UNDONE) for card in bundle.cards.values()):
                with suppress(discord.HTTPException):
                    await self._post_again(place, bundle)
                    mail.to_delete += [] if deleted else [place]

    async def _post_again(self, old: Place, bundle: MessageContent) -> None:
        destinations, layout = self.destinations, self.layout
        # A closed card no longer says whose it was, so only where it was can be trusted to keep its secrets.
        if await destinations.rooms.has_thread(old.channel, private=True):
            to = Address(old.channel, private=True)
        elif thread := next(filter(None, map(self.announcement.venue, bundle.cards)), None):
            to = Address(thread, private=True)
        elif any(map(self.announcement.is_in_sight, bundle.cards)):
            to = Address(old.channel)
        else:
            return
        if channel := await destinations.channel(to):
            message = await discord_api.card(
                self.client, self.transaction.campaign, channel, bundle.panels(layout), layout
            )
            again = await self.poster.speak(channel, message, destinations.nonce(old), apart=True)
            content = None if bundle.is_one_card else bundle.packed()
            self.client.message_index.note_post(
                self.transaction.campaign, Post(*again, number_of(min(bundle.cards)), False, content)
            )
            for key in bundle.cards:
                destinations.note(key, again)
