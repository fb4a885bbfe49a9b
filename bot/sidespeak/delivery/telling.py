"""After an action: who is told what, where, and in which order."""

import logging
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from sidespeak.cards import turn
from sidespeak.cards.bulletin import Bulletin, calling, linked
from sidespeak.cards.bundle import Bundle
from sidespeak.cards.layout import Layout
from sidespeak.cards.panel import Panel, Person, Tone, aside, line, notice
from sidespeak.delivery import outbox
from sidespeak.delivery.boards import Boards
from sidespeak.delivery.client import Client
from sidespeak.delivery.outbox import Outbox
from sidespeak.delivery.rooms import Rooms
from sidespeak.delivery.upkeep import Upkeep
from sidespeak.storage.places import Place
from sidespeak.storage.store import Ticket, Visit
from sidespeak_rules.engine.table import Call
from sidespeak_rules.moves import notes
from sidespeak_rules.state.campaign import MAIN_SCENE
from sidespeak_rules.state.card import number_of

log = logging.getLogger(__name__)
_REQUESTS = 6  # for one action, since Discord limits how fast a channel's messages change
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
        return Layout(self.visit.shelf.stamp, links, art=self.client.art)

    async def answer(self, out: Outbox, pressed: int) -> None:
        """Answer the interaction, tell the table, then bring every other card up to date, and last the boards."""
        bulletin, source = self.bulletin, out.source
        in_place = source is not None and not (out.from_private or out.from_the_board) and pressed in bulletin.outdated
        out.discreet = bulletin.discreet
        out.unpinged |= {user for call in self.table.calls if turn.makes(call) for user in call.users}
        apart = [call for call in self.table.calls if not turn.makes(call)]
        try:
            venue = await self._venue(out)
            here, apart = bulletin.sort_calls(reached=venue is not None)
            news = bulletin.news([*bulletin.posts, pressed] if in_place else bulletin.posts, here)
            await self._locate(linked(news))
            card = source and in_place and await self._redraw_pressed(out, pressed, Place(out.channel, source.id))
            # A private panel that has done its work would only repeat what is about to be posted under it.
            spent = out.from_private and venue == out.channel and not bulletin.reply and bool(news or bulletin.posts)
            hushed = not card and not spent and (bulletin.discreet or out.from_private or venue != out.channel)
            private = bulletin.reply or bulletin.private(in_full=hushed, with_card=venue is None and not card)
            first = bulletin.reply or hushed or not (news or bulletin.posts or bulletin.shows or bulletin.new_boards)
            if spent and not private:
                await out.dismiss()
            elif private and (first or spent):
                await (out.replace if out.from_private else out.private)(private, self.layout)
            apart = await self._publish(out, news, venue, apart)
            if private and not (first or spent):
                await out.private(private, self.layout)
        finally:
            unreached = await self.announce(apart)
            await out.acknowledge()
            await self._keep_up(out)
        for user in unreached:
            advice = line("I could not send ", Person(user), " a direct message. Their /status has it.")
            await out.private(notice("", advice, tone=Tone.OFFER), self.layout)

    async def _redraw_pressed(self, out: Outbox, key: int, place: Place) -> bool:
        """Say whether that could be done. A direct message holds only a copy of a card."""
        if out.direct:
            card = self.bulletin.card(key, direct=True)
            if card:
                await out.redraw([card], self.layout)
            return card is not None
        bundle = await self.upkeep.bundle_at(place, [key])
        if key not in bundle.cards:
            return False
        await out.redraw(bundle.panels(self.upkeep.layout), self.upkeep.layout)
        self.upkeep.drawn[key] = place
        return True

    async def _venue(self, out: Outbox) -> int | None:
        """Return the channel for this action's news. A secret roll has none, nor has a thread that is out of reach."""
        table = self.table
        if table.venue is not None:
            return await self._if_reachable(table.venue)
        return await self._in_the_open(out, table.here) if table.audience is None else None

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

    async def _home_of(self, out: Outbox, scene: int) -> int | None:
        secret = self.bulletin.venue(scene)
        return await self._if_reachable(secret) if secret else await self._in_the_open(out, scene)

    async def _locate(self, documents: Iterable[int]) -> None:
        self.places |= await self.client.places.find(self.visit.campaign, set(documents) - self.places.keys())

    async def _publish(self, out: Outbox, news: Panel | None, venue: int | None, calls: Sequence[Call]) -> list[Call]:
        """Send one message to each place, with any calls that are for there. Return the calls that are left."""
        bundles, left = await self._bundles(out, news, venue), []
        await self._locate(call.card or call.scene for call in calls)
        for call in calls:
            bundle, present = bundles.get((await self._channel_for(call), 0)), self.bulletin.present(call)
            if bundle and present:
                bundle.news.append(calling(self.table, replace(call, users=present)))
            left.append(replace(call, users=[user for user in call.users if not (bundle and user in present)]))
        try:
            for (channel, _), bundle in bundles.items():
                assert channel
                place = await out.public(bundle.panels(self.layout), self.layout, channel, whole=not bundle.cards)
                self.upkeep.note_posted(bundle, place)
        except discord.Forbidden:
            await out.private(_CANNOT_POST, self.layout)
        return [call for call in left if call.users]

    async def _bundles(
        self, out: Outbox, news: Panel | None, venue: int | None
    ) -> dict[tuple[int | None, int], Bundle]:
        """Return them by channel. Only a card that is being posted again has one to itself, under its own id."""
        bulletin = self.bulletin
        bundles: dict[tuple[int | None, int], Bundle] = defaultdict(lambda: Bundle(version=self.visit.version))
        bundles[venue, 0].news += [*filter(None, [news]), *bulletin.shown()]
        for scene, panel in bulletin.for_the_scenes().items():
            bundles[await self._home_of(out, scene), 0].news.append(panel)
        for key in bulletin.posts:
            if card := bulletin.card(key):
                channel = await self._home_of(out, bulletin.scene(key)) if bulletin.is_apart(key) else venue
                bundles[channel, 0 if number_of(key) == self.table.number else key].cards[key] = card
        return {key: bundle for key, bundle in bundles.items() if key[0] and (bundle.cards or bundle.news)}

    async def _keep_up(self, out: Outbox) -> None:
        bulletin, calls = self.bulletin, {call.scene: call for call in self.table.calls if turn.makes(call)}
        coming = dict.fromkeys([*bulletin.new_boards, *calls])
        for_boards = len(coming) + len({*coming, *bulletin.old_boards, *bulletin.boards_over})
        await self.upkeep.finish(out, _REQUESTS - out.requests - for_boards)
        boards = Boards(self.client, self.visit, self.upkeep.latest, partial(out.speak, apart=True))
        for scene in {*bulletin.boards_over} - coming.keys():
            await boards.put_away(scene)
        for scene in {*bulletin.old_boards} - {*coming, *bulletin.boards_over}:
            await boards.redraw(scene)
        for scene in coming:
            call = calls.get(scene)
            if not await self._bring_down(out, boards, scene, call) and call:
                await self.announce([call])

    async def _bring_down(self, out: Outbox, boards: Boards, scene: int, call: Call | None) -> bool:
        """A board follows the play. A turn that passes for something done elsewhere is called where the board is."""
        played_here = scene == self.table.here and self.table.in_the_open and not out.direct
        if call and not played_here:
            await self._locate([scene])
        channel = await (self._channel_for(call) if call and not played_here else self._home_of(out, scene))
        if channel is None:
            return False
        try:
            await boards.bring_down(scene, channel, calling=call is not None, asked_for=not self.visit.saved)
        except discord.Forbidden:
            await out.private(_CANNOT_POST, self.layout)
            return False
        return True

    async def announce(self, calls: Sequence[Call]) -> list[int]:
        """Send calls that go with no answer. Return whom a card waits on that no direct message could reach."""
        await self._locate(call.card or call.scene for call in calls)
        unreached = []
        for call in calls:
            channel = await self._channel_for(call)
            present = self.bulletin.present(call) if channel else []
            if channel and present:
                await self._post(channel, calling(self.table, replace(call, users=present)), present)
            away = [user for user in call.users if user not in present]
            unreached += [
                user
                for user in away
                if not await self._write_to(user, call) and (call.card or isinstance(call.fact, notes.HandedToYou))
            ]
        return unreached

    async def _channel_for(self, call: Call) -> int | None:
        """Return the place beside a call's card, or None if it must go by direct message."""
        if call.private:
            return None
        if call.venue:
            return await self._if_reachable(call.venue)
        beside = self.places.get(call.card or call.scene)
        usual = self.rooms.home if call.scene == MAIN_SCENE else call.scene
        return await self.rooms.public(beside.channel if beside else usual)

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
            [panel], files = await outbox.with_pictures(self.client, self.visit.campaign, [panel])
            for at, view in enumerate(layout.pages(panel) if direct else [layout.card(panel)]):
                await outbox.post(self.client, channel, outbox.drawn(view, users, {} if at else files))
        except discord.HTTPException as error:  # /status and /log still have it
            log.warning("Could not call on anyone in channel %s: %s", channel, error)
            return False
        return True
