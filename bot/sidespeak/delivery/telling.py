"""After an action: who is told what, where, and in which order."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import discord

from sidespeak.cards.bulletin import Bulletin, calling, linked
from sidespeak.cards.layout import Layout
from sidespeak.cards.panel import Panel, Person, Tone, aside, line, notice
from sidespeak.delivery import outbox
from sidespeak.delivery.client import Client
from sidespeak.delivery.outbox import Outbox
from sidespeak.delivery.rooms import Rooms
from sidespeak.delivery.upkeep import Upkeep
from sidespeak.storage.places import Place
from sidespeak.storage.store import Ticket, Visit
from sidespeak_rules.engine.table import Call
from sidespeak_rules.state.campaign import MAIN_SCENE

log = logging.getLogger(__name__)
_CANNOT_POST = notice(
    "",
    line("I can't post here. I need View Channel, Send Messages and Send Messages in Threads."),
    line("To let me into a private thread, @mention me in it."),
    aside("What you did is saved, and /status has its card."),
    tone=Tone.REFUSAL,
)


class Telling:
    def __init__(self, client: Client, visit: Visit[Any], bulletin: Bulletin, ticket: Ticket) -> None:
        self.client, self.visit, self.bulletin, self.table = client, visit, bulletin, bulletin.table
        self.guild, self.rooms = ticket.guild, Rooms(client, ticket.channel)
        self.places: dict[int, Place] = {}
        self.upkeep = Upkeep(client, visit, bulletin, self.rooms)

    @property
    def layout(self) -> Layout:
        address = f"https://discord.com/channels/{self.guild}"
        links = {key: f"{address}/{place.channel}/{place.message}" for key, place in self.places.items()}
        return Layout(self.visit.shelf.stamp, links)

    async def answer(self, out: Outbox, pressed: int) -> None:
        """Answer the interaction, tell the table, then bring every other card up to date."""
        bulletin, source = self.bulletin, out.source
        in_place = source is not None and not out.from_private and pressed in bulletin.outdated
        out.discreet = bulletin.discreet
        apart = list(self.table.calls)
        try:
            venue = await self._venue(out)
            here, apart = bulletin.sort_calls(reached=venue is not None)
            news = bulletin.news([*bulletin.posts, pressed] if in_place else bulletin.posts, here)
            await self._locate(linked(news))
            card = bulletin.card(pressed, direct=out.direct) if in_place else None
            if card and source:
                await out.replace(card, self.layout)
                if not out.direct:
                    self.upkeep.drawn[pressed] = Place(out.channel, source.id)
            hushed = not card and (bulletin.discreet or out.from_private or venue != out.channel)
            private = bulletin.reply or bulletin.private(in_full=hushed, with_card=venue is None and not card)
            first = bulletin.reply or hushed or not (news or bulletin.posts or bulletin.shows)
            if private and first:
                await (out.replace if out.from_private else out.private)(private, self.layout)
            await self._publish(out, news, venue)
            if private and not first:
                await out.private(private, self.layout)
        finally:
            unreached = await self.announce(apart)
            await self.upkeep.finish(out)
        for user in unreached:
            advice = line("I could not send ", Person(user), " a direct message. Their /status has the card.")
            await out.private(notice("", advice, tone=Tone.OFFER), self.layout)

    async def _venue(self, out: Outbox) -> int | None:
        """Return the channel for this action's news. A secret roll has none, nor has a thread that is out of reach."""
        table = self.table
        if table.venue is None:
            return self._in_the_open(out) if table.audience is None else None
        if table.venue == table.private_thread or await self.rooms.has_thread(table.venue, private=True):
            return table.venue
        return None

    def _in_the_open(self, out: Outbox) -> int:
        return self.rooms.home if self.table.private_thread or out.direct else out.channel

    async def _locate(self, documents: Iterable[int]) -> None:
        self.places |= await self.client.places.find(self.visit.campaign, set(documents) - self.places.keys())

    async def _publish(self, out: Outbox, news: Panel | None, venue: int | None) -> None:
        bulletin, in_the_open = self.bulletin, self._in_the_open(out)
        cards = {key: card for key in bulletin.posts if (card := bulletin.card(key))}
        board = cards.pop(MAIN_SCENE, None)
        try:
            if venue is not None:
                for key, card in cards.items():
                    self.upkeep.posted[key] = await out.public(card, self.layout, venue, whole=False)
                for panel in (*bulletin.shown(), *filter(None, [news])):
                    await out.public(panel, self.layout, venue, whole=True)
            if for_the_table := bulletin.for_the_table():
                await out.public(for_the_table, self.layout, in_the_open, whole=True)
            if board:
                self.upkeep.posted[MAIN_SCENE] = await out.public(board, self.layout, in_the_open, whole=False)
        except discord.Forbidden:
            await out.private(_CANNOT_POST, self.layout)

    async def announce(self, calls: Sequence[Call]) -> list[int]:
        """Send calls that go with no answer. Return whom a card waits on that no direct message could reach."""
        await self._locate(call.card or MAIN_SCENE for call in calls)
        unreached = []
        for call in calls:
            channel = await self._channel_for(call)
            present = self.bulletin.present(call) if channel else []
            if channel and present:
                await self._post(channel, calling(replace(call, users=present)), present)
            away = [user for user in call.users if user not in present]
            unreached += [user for user in away if not await self._write_to(user, call) and call.card]
        return unreached

    async def _channel_for(self, call: Call) -> int | None:
        """Return the place beside a call's card, or None if it must go by direct message."""
        if call.private:
            return None
        if thread := self.bulletin.venue(call.card):
            reachable = thread == self.table.private_thread or await self.rooms.has_thread(thread, private=True)
            return thread if reachable else None
        beside = self.places.get(call.card or MAIN_SCENE)
        return await self.rooms.public(beside.channel) if beside else self.rooms.home

    async def _write_to(self, user: int, call: Call) -> bool:
        try:
            member = await self.rooms.member(user)
            channel = await member.create_dm() if member else None
        except discord.HTTPException as error:
            log.warning("Could not open a direct message: %s", error)
            return False
        return channel is not None and await self._post(channel.id, self.bulletin.letter(call), (), direct=True)

    async def _post(self, channel: int, panel: Panel, users: Sequence[int], *, direct: bool = False) -> bool:
        layout = replace(self.layout, campaign=self.rooms.home) if direct else self.layout
        try:
            await outbox.post(self.client, channel, layout.card(panel), users)
        except discord.HTTPException as error:  # /status and /log still have it
            log.warning("Could not call on anyone in channel %s: %s", channel, error)
            return False
        return True
