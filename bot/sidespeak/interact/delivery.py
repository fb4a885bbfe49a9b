"""After a move: who is told what, in which order."""

import logging
from collections.abc import Iterable
from typing import Any

import discord

from sidespeak.cards.layout import Layout
from sidespeak.interact import outbox
from sidespeak.interact.client import Client, Easel
from sidespeak.interact.outbox import Outbox
from sidespeak.storage.places import Place
from sidespeak.storage.store import Played
from sidespeak_rules.card import number_of
from sidespeak_rules.panel import Panel, Tone, aside, line, notice
from sidespeak_rules.scene import SCENE
from sidespeak_rules.views import bulletin

log = logging.getLogger(__name__)
_MOVED = Panel("", subtitle="This has been posted again further down.")
_PUT_AWAY = Panel("", subtitle="This scene is over.")


class Delivery:
    def __init__(self, client: Client, played: Played[Any], guild: int, channel: int, pressed: int = 0) -> None:
        self.client, self.played, self.game = client, played, played.game
        self.guild, self.channel, self.pressed = guild, channel, pressed
        self.places: dict[int, Place] = {}
        self.fresh: dict[int, Place] = {}
        # Made before the first await, so that easels hear of commits in order.
        self.easel = client.easels.setdefault(played.campaign, Easel(played))
        if played.saved and played.game.number > self.easel.latest.game.number - (not self.easel.latest.saved):
            self.easel.latest = played

    @property
    def layout(self) -> Layout:
        links = {
            key: f"https://discord.com/channels/{self.guild}/{at.channel}/{at.message}"
            for key, at in self.places.items()
        }
        return Layout(self.played.shelf.stamp, links)

    async def answer(self, out: Outbox, reply: Panel | None) -> None:
        """Answer the interaction, tell the table, then bring every other card up to date."""
        game, source = self.game, out.source
        on_card = bool(source and not source.flags.ephemeral and self.pressed in self._redrawn())
        news = bulletin.news(game, shown=[*game.posts, *[self.pressed] * on_card])
        await self._locate(bulletin.linked(news))
        venue = game.confined_to.venue if game.confined_to else self.channel
        try:
            if on_card and (card := bulletin.card(game, self.pressed)):
                await out.replace(card, self.layout)
                assert source
                self.fresh[self.pressed] = Place(self.channel, source.id)
            hushed = game.names_a_secret or venue != self.channel or (source and source.flags.ephemeral)
            private = reply or bulletin.private(game, in_full=bool(hushed) and not on_card)
            first = private and (reply or hushed or not (news or game.posts or game.shows))
            if private and first:
                await (out.replace if source and source.flags.ephemeral and not on_card else out.private)(
                    private, self.layout
                )
            if venue is not None:
                await self._publish(out, venue, news)
            if private and not first:
                await out.private(private, self.layout)
        finally:
            await self._follow_through()

    async def announce(self) -> None:
        """Tell the table something that nobody asked for."""
        await self._locate(call.card for call in self.game.calls if call.card)
        for call in self.game.calls:
            await outbox.post(self.client, self.channel, self.layout.card(bulletin.calling(call)), call.users)

    async def _locate(self, documents: Iterable[int]) -> None:
        self.places |= await self.client.places.find(self.played.campaign, set(documents) - self.places.keys())

    async def _publish(self, out: Outbox, venue: int, news: Panel | None) -> None:
        game = self.game
        # In a private thread the board is edited where it is, and not taken from the rest of the table.
        posts = [key for key in dict.fromkeys(game.posts) if key != SCENE or not (game.private_thread and game.events)]
        cards = [(key, card) for key in posts if (card := bulletin.card(game, key))]
        told: list[tuple[int, Panel]] = [(0, panel) for panel in (*game.shows, *filter(None, [news]))]
        ordered = [*(each for each in cards if each[0] != SCENE), *told, *(each for each in cards if each[0] == SCENE)]
        try:
            for key, panel in ordered:
                place = await out.public(panel, self.layout, venue, whole=not key)
                if key:
                    self.fresh[key] = place
        except discord.Forbidden:
            need = (
                "I can't post in this channel. Give me View Channel, Send Messages and Send Messages in Threads here."
            )
            await out.private(
                notice("", line(need), aside("What you did is saved, and /status has its card."), tone=Tone.REFUSAL),
                self.layout,
            )

    def _redrawn(self) -> set[int]:
        return bulletin.redrawn(self.game, self.played.changed)

    async def _follow_through(self) -> None:
        campaign, places = self.played.campaign, self.client.places
        new = {key for key in self.fresh if number_of(key) == self.game.number}
        wanted = (self._redrawn() | self.fresh.keys() | self.game.retires) - new
        async with self.easel.lock:
            known = await places.find(campaign, wanted)
            for key, place in self.fresh.items():
                if known.get(key) != place and not (
                    key == self.pressed and key in known and key not in self.game.posts
                ):
                    await places.remember(campaign, key, place)
            for key, place in known.items():
                await self._redraw(key, place)
        await self._whisper()

    async def _redraw(self, key: int, place: Place) -> None:
        latest = self.easel.latest
        state = latest if key in latest.shelf.stored or key in latest.shelf.dropped else self.played
        if key in self.game.posts and key in self.fresh:
            panel = _MOVED
        elif key in self.game.retires:
            panel = _PUT_AWAY
            await self.client.places.forget(self.played.campaign, key)
        elif self.fresh.get(key) == place and state is self.played:
            return
        else:
            panel = bulletin.card(state.game, key) or bulletin.UNDONE
        layout = Layout(state.shelf.stamp)
        try:
            await outbox.edit(self.client, place, panel, layout)
        except discord.NotFound:
            await self._repost(key, panel, layout)
        except discord.HTTPException as error:
            log.warning("Could not edit message %s: %s", place.message, error)

    async def _repost(self, key: int, panel: Panel, layout: Layout) -> None:
        """Someone deleted a card. If it still waits for an answer, it goes up again."""
        campaign = self.played.campaign
        if key in self.fresh and key in self.game.posts:
            return
        if key != SCENE and panel.choices and bulletin.is_public(self.game, key):
            await self.client.places.remember(
                campaign, key, await outbox.post(self.client, self.channel, layout.card(panel))
            )
        else:
            await self.client.places.forget(campaign, key)

    async def _whisper(self) -> None:
        """Send what is for one person alone by direct message. If theirs are closed, /status and /log have it."""
        for call in (call for call in self.game.calls if call.private):
            for user in (user for user in call.users if user != self.game.user):
                try:
                    direct = await self.client.create_dm(discord.Object(user))
                    await outbox.post(self.client, direct.id, Layout().card(bulletin.calling(call)))
                except discord.HTTPException as error:
                    log.info("Could not send a direct message: %s", error)
