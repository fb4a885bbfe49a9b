"""Keeps posted cards up to date, by editing them or, if that is refused, by posting them again."""

import logging
from collections.abc import Collection
from contextlib import suppress
from typing import Any

import discord

from sidespeak.delivery import discord_api
from sidespeak.delivery.client import LatestCommit
from sidespeak.delivery.retries_and_limits import retry_later_on_failure
from sidespeak.delivery.sending.destinations import Destinations, Poster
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
    """Edits the messages whose cards one action has changed."""

    def __init__(self, destinations: Destinations, poster: Poster) -> None:
        client, transaction, announcement = destinations.client, destinations.transaction, destinations.announcement
        self.destinations, self.poster, self.client = destinations, poster, client
        self.transaction, self.announcement = transaction, announcement
        self.sent: dict[int, Place] = {}  # what this action has posted, or drawn over with its answer
        self.latest = client.latest.setdefault(transaction.campaign, LatestCommit(transaction, announcement))
        if transaction.version > self.latest.transaction.version:
            self.latest.transaction, self.latest.announcement = transaction, announcement

    async def note_posted(self, content: MessageContent, place: Place, outbox: Outbox, *, late: bool) -> None:
        """Record a new message, and mark for deletion any older message that showed the same cards."""
        self.destinations.note_post(place, content, repeats=outbox.has_a_recap)
        again = [key for key in content.cards if number_of(key) != outbox.number]
        known = await self.client.message_index.find(self.transaction.campaign, again)
        outbox.to_delete += {*known.values()} - {place}
        for key in content.cards:
            self.destinations.note(key, place)
        outbox.outdated.update(content.cards)
        if not late:  # or Discord may have answered with what an earlier try had posted
            self.sent |= dict.fromkeys(content.cards, place)

    async def content_at(self, place: Place, keys: Collection[int]) -> MessageContent:
        """Return what the message with these cards should show now, and remember that for its next edit."""
        message_index, campaign = self.client.message_index, self.transaction.campaign
        post = await message_index.post(campaign, place.message)
        content = (
            message_content.unpacked(post.content) if post and post.content else await self._only_cards(place, keys)
        )
        self._draw(content, self.transaction, self.announcement)
        if self.latest.transaction.version > self.transaction.version:
            self._draw(content, self.latest.transaction, self.latest.announcement)
        if post and post.content:
            message_index.note_post(campaign, post._replace(content=content.packed()))
        return content

    async def _only_cards(self, place: Place, keys: Collection[int]) -> MessageContent:
        """Return the content for a message that has none stored.

        Such a message holds one card, or several if version 2.0.0 posted it.
        """
        beside = {other for key in keys for other in self.announcement.made_with(key)} - {*keys}
        found = await self.client.message_index.find(self.transaction.campaign, beside)
        return MessageContent(dict.fromkeys(sorted([*keys, *(key for key in found if found[key] == place)]), UNDONE))

    @staticmethod
    def _draw(content: MessageContent, transaction: Transaction[Any], announcement: Announcement) -> None:
        """Redraw the cards in `content` as of one commit, unless they were drawn from a later one.

        A card that closed before this commit stays as it was last drawn.
        """
        if transaction.version >= content.version:
            undone = announcement.table.docs.gone
            content.cards = {
                key: announcement.card(key) or (UNDONE if key in undone else was) for key, was in content.cards.items()
            }
            content.version = transaction.version

    @property
    def layout(self) -> Layout:
        return Layout(self.latest.transaction.documents.stamp, art=self.client.art)

    async def update_outdated(self, outbox: Outbox, spare: int) -> None:
        """Edit every message that shows an outdated card.

        An edit that only takes the buttons off an old card can wait. Such edits are made while `spare` requests are
        left, and the rest are kept for later actions.
        """
        campaign = self.transaction.campaign
        async with self.latest.lock:
            brand_new = {key for key in self.sent if number_of(key) == outbox.number}
            known = self.sent | await self.client.message_index.find(campaign, outbox.outdated - brand_new)
            messages: dict[Place, list[int]] = {}
            for key, place in known.items():
                messages.setdefault(place, []).append(key)
            outbox.outdated &= known.keys()
            postponed_edits = self.client.postponed_edits.pop(campaign, {})
            for place, keys in messages.items():
                with retry_later_on_failure():
                    postponed_edits.pop(place, None)
                    # What was just sent is right, unless another action was committed while it was on its way.
                    if place not in self.sent.values() or self.latest.transaction.version != self.transaction.version:
                        content = await self.content_at(place, keys)
                        if all(map(self.announcement.only_loses_buttons, keys)) and not any(
                            each.tools for each in content.cards.values()
                        ):
                            postponed_edits[place] = content
                        else:
                            await self._redraw(outbox, place, content)
                            spare -= 1
                    outbox.outdated -= {*keys}
            for place in list(postponed_edits)[: max(0, spare)]:
                with retry_later_on_failure():
                    with suppress(discord.HTTPException):
                        await self._edit(place, postponed_edits[place])
                    del postponed_edits[place]
            if postponed_edits:
                self.client.postponed_edits[campaign] = postponed_edits

    async def _edit(self, place: Place, content: MessageContent) -> None:
        layout = self.layout
        message = await discord_api.redrawn(
            self.client, self.transaction.campaign, place, content.panels(layout), layout
        )
        await discord_api.edit(self.client, place, message)

    async def _redraw(self, outbox: Outbox, place: Place, content: MessageContent) -> None:
        """Edit a message, or post its cards again if the edit is refused.

        A message that somebody deleted is posted again only if it still waits for an answer.
        """
        try:
            await self._edit(place, content)
        except discord.HTTPException as error:
            log.info("Could not edit message %s: %s", place.message, error)
            deleted = isinstance(error, discord.NotFound)
            if any(card.choices or (not deleted and card != UNDONE) for card in content.cards.values()):
                with suppress(discord.HTTPException):
                    await self._post_again(place, content)
                    outbox.to_delete += [] if deleted else [place]

    async def _post_again(self, old: Place, content: MessageContent) -> None:
        destinations, layout = self.destinations, self.layout
        # A closed card no longer says whose it was, so only where it was can be trusted to keep its secrets.
        if await destinations.channels.has_thread(old.channel, private=True):
            to = Address(old.channel, private=True)
        elif thread := next(filter(None, map(self.announcement.secret_thread, content.cards)), None):
            to = Address(thread, private=True)
        elif any(map(self.announcement.is_in_sight, content.cards)):
            to = Address(old.channel)
        else:
            return
        if channel := await destinations.channel(to):
            message = await discord_api.card(
                self.client, self.transaction.campaign, channel, content.panels(layout), layout
            )
            again = await self.poster.post(channel, message, destinations.nonce(old), apart=True)
            stored = None if content.is_one_card else content.packed()
            self.client.message_index.note_post(
                self.transaction.campaign, Post(*again, number_of(min(content.cards)), False, stored)
            )
            for key in content.cards:
                destinations.note(key, again)
