"""After an action: who is told what, and in which order."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import discord

from sidespeak.cards import turn
from sidespeak.cards.bulletin import calling, linked
from sidespeak.cards.bundle import Bundle
from sidespeak.cards.panel import Panel, Person, Tone, aside, line, notice
from sidespeak.delivery.boards import Boards
from sidespeak.delivery.calling import announce
from sidespeak.delivery.outbox import Outbox
from sidespeak.delivery.routes import Routes
from sidespeak.delivery.upkeep import Upkeep
from sidespeak.storage.places import Place
from sidespeak_rules.engine.table import Call
from sidespeak_rules.state.card import number_of

_REQUESTS = 6  # for one action, since Discord limits how fast a channel's messages change
_CANNOT_POST = notice(
    "",
    line("I can't post here. I need View Channel, Send Messages and Send Messages in Threads."),
    line("To let me into a private thread, @mention me in it."),
    aside("What you did is saved, and /status has its card."),
    tone=Tone.REFUSAL,
)


class Telling:
    def __init__(self, routes: Routes, out: Outbox) -> None:
        self.routes, self.out, self.bulletin, self.table = routes, out, routes.bulletin, routes.table
        self.upkeep = Upkeep(routes.client, routes.visit, routes.bulletin, routes.rooms)
        self.turns = {call.scene: call for call in self.table.calls if turn.makes(call)}

    async def answer(self, pressed: int) -> None:
        """Answer the interaction, tell the table, then bring every other card up to date, and last the boards."""
        bulletin, out = self.bulletin, self.out
        out.discreet = bulletin.discreet
        out.unpinged |= {user for call in self.turns.values() for user in call.users}
        apart = [call for call in self.table.calls if not turn.makes(call)]
        try:
            venue = await self.routes.for_news(out)
            here, apart = bulletin.sort_calls(reached=venue is not None)
            in_place = await self._redraw_pressed(pressed)
            news = bulletin.news([*bulletin.posts, pressed] if in_place else bulletin.posts, here)
            await self.routes.locate(linked(news))
            afterwards = await self._tell_the_user(venue, in_place=in_place, has_news=news is not None)
            apart = await self._publish(news, venue, apart)
            if afterwards:
                await self._whisper(afterwards)
        finally:
            unreached = await announce(self.routes, apart)
            await out.acknowledge()
            await self._keep_up()
        for user in unreached:
            advice = line("I could not send ", Person(user), " a direct message. Their /status has it.")
            await self._whisper(notice("", advice, tone=Tone.OFFER))

    async def _whisper(self, panel: Panel) -> None:
        await self.out.private(panel, self.routes.layout)

    async def _redraw_pressed(self, key: int) -> bool:
        """Say whether the message that was pressed is that card's. A direct message holds only a copy of one."""
        out = self.out
        if not out.source or out.from_private or out.from_the_board or key not in self.bulletin.outdated:
            return False
        if out.direct:
            card = self.bulletin.card(key, direct=True)
            if card:
                await out.redraw([card], self.routes.layout)
            return card is not None
        place = Place(out.channel, out.source.id)
        bundle = await self.upkeep.bundle_at(place, [key])
        if key not in bundle.cards:
            return False
        await out.redraw(bundle.panels(self.upkeep.layout), self.upkeep.layout)
        self.upkeep.drawn[key] = place
        return True

    async def _tell_the_user(self, venue: int | None, *, in_place: bool, has_news: bool) -> Panel | None:
        """Send what is for them alone, or return it if the public answer must come first."""
        bulletin, out = self.bulletin, self.out
        in_sight = venue == out.channel
        # A private panel that has done its work would only repeat what is about to be posted under it.
        spent = out.from_private and in_sight and not bulletin.reply and bool(has_news or bulletin.posts)
        hushed = not in_place and not spent and (bulletin.discreet or out.from_private or not in_sight)
        private = bulletin.reply or bulletin.private(in_full=hushed, with_card=venue is None and not in_place)
        if not private:
            if spent:
                await out.dismiss()
            return None
        public = has_news or bulletin.posts or bulletin.shows or bulletin.new_boards
        if public and not (bulletin.reply or hushed or spent):
            return private
        await (out.replace if out.from_private else out.private)(private, self.routes.layout)
        return None

    async def _publish(self, news: Panel | None, venue: int | None, calls: Sequence[Call]) -> list[Call]:
        """Send one message to each place, with any calls that are for there. Return the calls that are left."""
        bundles, left = await self._bundles(news, venue), []
        for call in calls:
            bundle, present = bundles.get((await self.routes.for_call(call) or 0, 0)), self.bulletin.present(call)
            if bundle and present:
                bundle.news.append(calling(self.table, replace(call, users=present)))
            left.append(replace(call, users=[user for user in call.users if not (bundle and user in present)]))
        layout = self.routes.layout
        try:
            for (channel, _), bundle in bundles.items():
                place = await self.out.public(bundle.panels(layout), layout, channel, whole=not bundle.cards)
                self.upkeep.note_posted(bundle, place)
        except discord.Forbidden:
            await self._whisper(_CANNOT_POST)
        return [call for call in left if call.users]

    async def _bundles(self, news: Panel | None, venue: int | None) -> dict[tuple[int, int], Bundle]:
        """Return them by channel. Only a card that is being posted again has one to itself, under its own id."""
        bulletin, home_of = self.bulletin, partial(self.routes.for_scene, self.out)
        found: dict[tuple[int | None, int], Bundle] = defaultdict(lambda: Bundle(version=self.routes.visit.version))
        found[venue, 0].news += [*filter(None, [news]), *bulletin.shown()]
        for scene, panel in bulletin.for_the_scenes().items():
            found[await home_of(scene), 0].news.append(panel)
        for key in bulletin.posts:
            if card := bulletin.card(key):
                channel = await home_of(bulletin.scene(key)) if bulletin.is_apart(key) else venue
                found[channel, 0 if number_of(key) == self.table.number else key].cards[key] = card
        return {(channel, key): each for (channel, key), each in found.items() if channel and (each.cards or each.news)}

    async def _keep_up(self) -> None:
        bulletin, out, routes = self.bulletin, self.out, self.routes
        coming = dict.fromkeys([*bulletin.new_boards, *self.turns])
        for_boards = len(coming) + len({*coming, *bulletin.old_boards, *bulletin.boards_over})
        await self.upkeep.finish(out, _REQUESTS - out.requests - for_boards)
        boards = Boards(routes.client, routes.visit, self.upkeep.latest, partial(out.speak, apart=True))
        for scene in {*bulletin.boards_over} - coming.keys():
            await boards.put_away(scene)
        for scene in {*bulletin.old_boards} - {*coming, *bulletin.boards_over}:
            await boards.redraw(scene)
        for scene in coming:
            if not await self._bring_down(boards, scene) and scene in self.turns:
                await announce(routes, [self.turns[scene]])

    async def _bring_down(self, boards: Boards, scene: int) -> bool:
        channel = await self.routes.for_board(self.out, scene, self.turns.get(scene))
        if channel is None:
            return False
        try:
            await boards.bring_down(scene, channel, calling=scene in self.turns, asked_for=not self.routes.visit.saved)
        except discord.Forbidden:
            await self._whisper(_CANNOT_POST)
            return False
        return True
