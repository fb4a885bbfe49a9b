"""After a move: who is told what, where, and in which order."""

import logging
from collections.abc import Iterable
from typing import Any

import discord

from sidespeak.cards.layout import Layout
from sidespeak.interact import outbox
from sidespeak.interact.client import Client
from sidespeak.interact.outbox import Outbox
from sidespeak.interact.upkeep import Upkeep
from sidespeak.storage.places import Place
from sidespeak.storage.store import Played
from sidespeak_rules.game import Call
from sidespeak_rules.panel import Panel, Tone, aside, line, notice
from sidespeak_rules.scene import SCENE
from sidespeak_rules.views import bulletin

log = logging.getLogger(__name__)
_CANNOT_POST = notice(
    "",
    line("I can't post here. I need View Channel, Send Messages and Send Messages in Threads."),
    line("To let me into a private thread, @mention me in it."),
    aside("What you did is saved, and /status has its card."),
    tone=Tone.REFUSAL,
)


class Delivery:
    def __init__(self, client: Client, played: Played[Any], guild: int, home: int) -> None:
        """`home` is the campaign's own channel."""
        self.client, self.played, self.game = client, played, played.game
        self.guild, self.home = guild, home
        self.places: dict[int, Place] = {}
        self.upkeep = Upkeep(client, played)

    @property
    def layout(self) -> Layout:
        address = f"https://discord.com/channels/{self.guild}"
        links = {key: f"{address}/{place.channel}/{place.message}" for key, place in self.places.items()}
        return Layout(self.played.shelf.stamp, links)

    async def answer(self, out: Outbox, reply: Panel | None, pressed: int) -> None:
        """Answer the interaction, tell the table, then bring every other card up to date."""
        game, source = self.game, out.source
        venue = game.confined_to.venue if game.confined_to else out.channel  # None for a secret roll
        # Mentioning someone in a private thread would bring them into it, so the table's business goes home.
        in_private = bool(game.confined_to or game.private_thread)
        apart = [
            call for call in game.calls if call.private or (in_private and bulletin.venue(game, call.card) != venue)
        ]
        from_private = bool(source and source.flags.ephemeral)
        card = bulletin.card(game, pressed) if source and not from_private and pressed in self.upkeep.outdated else None
        news = bulletin.news(
            game, [*game.posts, *[pressed] * bool(card)], [call for call in game.calls if call not in apart]
        )
        out.discreet = game.names_a_secret
        try:
            await self._locate(bulletin.linked(news))
            if card and source:
                await out.replace(card, self.layout)
                self.upkeep.drawn[pressed] = Place(out.channel, source.id)
            hushed = not card and (game.names_a_secret or from_private or venue != out.channel)
            private = reply or bulletin.private(game, in_full=hushed)
            first = reply or hushed or not (news or game.posts or game.shows)
            if private and first:
                await (out.replace if from_private else out.private)(private, self.layout)
            if venue is not None:
                await self._publish(out, news, venue, self.home if in_private else venue)
            if private and not first:
                await out.private(private, self.layout)
        finally:
            await self.announce(apart)
            await self.upkeep.finish(out)

    async def _locate(self, documents: Iterable[int]) -> None:
        self.places |= await self.client.places.find(self.played.campaign, set(documents) - self.places.keys())

    async def _publish(self, out: Outbox, news: Panel | None, venue: int, board_venue: int) -> None:
        game = self.game
        cards = {key: card for key in game.posts if (card := bulletin.card(game, key))}
        board = cards.pop(SCENE, None)
        try:
            for key, card in cards.items():
                self.upkeep.posted[key] = await out.public(card, self.layout, venue, whole=False)
            for panel in (*game.shows, *filter(None, [news])):
                await out.public(panel, self.layout, venue, whole=True)
            if board:
                self.upkeep.posted[SCENE] = await out.public(board, self.layout, board_venue, whole=False)
        except discord.Forbidden:
            await out.private(_CANNOT_POST, self.layout)

    async def announce(self, calls: list[Call]) -> None:
        """Send calls that go with no answer: each beside its card, or by direct message if it is private."""
        await self._locate(call.card or SCENE for call in calls)
        for call in calls:
            beside = self.places.get(call.card or SCENE)
            channel = bulletin.venue(self.game, call.card) or (beside.channel if beside else self.home)
            try:
                if call.private:
                    channel = (await self.client.create_dm(discord.Object(call.users[0]))).id
                await outbox.post(self.client, channel, self.layout.card(bulletin.calling(call)), call.users)
            except discord.HTTPException as error:  # /status and /log still have it
                log.warning("Could not call on anyone in channel %s: %s", channel, error)
