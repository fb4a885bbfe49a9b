"""Identify, lock and load, move, commit, send. Every command, button and form goes through here."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec

import discord

from sidespeak.cards import ids
from sidespeak.cards.layout import Layout
from sidespeak.files.download import Download
from sidespeak.delivery.client import Answer, Interaction
from sidespeak.delivery.telling import Delivery
from sidespeak.delivery.outbox import Outbox
from sidespeak.delivery.rooms import Rooms
from sidespeak.storage.database import Unsure
from sidespeak.storage.engines import StorageError
from sidespeak.storage.store import NoCampaign, Played, Ticket

log = logging.getLogger(__name__)
P = ParamSpec("P")
Reply = Panel | Form | Download | None
Move = Callable[[Game], Reply]
ANSWER = "answer"
_QUESTIONS_KEPT = 200


def installed_here(interaction: Interaction) -> bool:
    """A person who has added the app to their own account can use it in servers that never let it in."""
    return interaction.is_guild_integration() or not interaction.is_user_integration()


def identify(interaction: Interaction) -> Ticket:
    """A thread belongs to its channel's campaign. A channel's own parent is only a category."""
    channel = interaction.channel
    thread = channel if isinstance(channel, discord.Thread) else None
    home = thread.parent_id if thread else interaction.channel_id
    return Ticket(
        guild=interaction.guild_id or 0,
        channel=home if home and installed_here(interaction) else 0,
        user=interaction.user.id,
        stamp=interaction.id,
        now=int(discord.utils.utcnow().timestamp()),
        private_thread=thread.id if thread and thread.is_private() else None,
    )


class Bound:
    """A move with everything but the game filled in."""

    def __init__(self, move: Callable[Concatenate[Game, P], Reply], /, *args: P.args, **kwargs: P.kwargs) -> None:
        self._move: Callable[..., Reply] = move
        self._args, self._kwargs = args, kwargs
        self.takes_as = "as_" in kwargs

    def __call__(self, game: Game) -> Reply:
        return self._move(game, *self._args, **self._kwargs)

    def acting_as(self, name: str) -> "Bound":
        return Bound(self._move, *self._args, **{**self._kwargs, "as_": name})


class Turn:
    """One interaction being answered."""

    def __init__(self, interaction: Interaction, typed: Iterable[str] = (), pressed: int = 0) -> None:
        self.interaction, self.client = interaction, interaction.client
        self.ticket = identify(interaction)
        data: Mapping[str, Any] = interaction.data or {}
        carried = ids.read(data.get("custom_id", ""))
        self.out = Outbox(interaction, carried.campaign if carried else None)
        self._typed, self._pressed = typed, pressed
        self._too_late = self.client.stopping  # a clean stop waits only for what had already begun

    async def run(self, move: Move, *, writes: bool, anywhere: bool = False, founding: bool = False) -> None:
        store = self.client.store
        if writes and self._too_late:
            raise Explained("I am restarting, so nothing was saved. Try again in a moment.")
        if (home := self.out.campaign) is not None:
            guild = await Rooms(self.client, home).admit(self.ticket.user)
            self.ticket = replace(self.ticket, guild=guild, channel=home)
        try:
            played = await (
                store.play(self.ticket, move, founding=founding) if writes else store.look(self.ticket, move)
            )
        except NoCampaign:
            if not anywhere:
                raise
            await self._without_campaign(move)
            return
        self.out.saved |= played.saved
        if played.due is not None:
            self.client.wake_by(played.due)
        if isinstance(played.refusal, Overheard):
            await self._ask_leave(played.refusal, move, founding=founding)
        else:
            await self._send(played, move, writes=writes)

    async def _without_campaign(self, move: Move) -> None:
        """Dice, odds and help need no set-up: they get an empty game that nobody saves."""
        game = Game.new("", gm=0, dice=self.client.store.dice)
        game.user = self.ticket.user
        reply = move(game)
        cards = [*game.shows, *(card for key in game.posts if (card := bulletin.card(game, key)))]
        if isinstance(reply, Panel) or game.audience is not None:
            source = self.out.source
            await (self.out.replace if source and source.flags.ephemeral else self.out.private)(
                reply if isinstance(reply, Panel) else cards[0], Layout()
            )
        else:
            await self.out.public(cards[0], Layout(), self.interaction.channel_id or 0, whole=True)

    async def _send(self, played: Played[Any], move: Move, *, writes: bool) -> None:
        layout, reply = Layout(played.shelf.stamp), played.reply
        if isinstance(played.refusal, Unclear) and isinstance(move, Bound) and move.takes_as:
            await self._ask_who(played.refusal, move, writes=writes)
        elif played.refusal:
            await self.refuse(played.refusal, layout)
        elif isinstance(reply, Form):
            await self.out.form(reply, layout)
        elif isinstance(reply, Download):
            await self.out.file(reply, "Here it is.")
        else:
            await Delivery(self.client, played, self.ticket.guild, self.ticket.channel).answer(
                self.out, reply, self._pressed
            )

    async def refuse(self, refused: Refused, layout: Layout | None = None) -> None:
        for panel in bulletin.refusal(refused, self._typed):
            await self.out.private(panel, layout or Layout())

    async def _ask_who(self, unclear: Unclear, move: Bound, *, writes: bool) -> None:
        names: Sequence[str] = unclear.names[:25]

        async def again(interaction: Interaction, picked: str) -> None:
            async with answering(interaction) as turn:
                await turn.run(move.acting_as(names[int(picked)]), writes=writes)

        menu = Menu(self.question("Who acts?", again), [Option(name, str(at)) for at, name in enumerate(names)])
        await self.out.private(Panel("", [Section("", [line(str(unclear))])], Tone.OFFER, menus=[menu]), Layout())

    async def _ask_leave(self, overheard: Overheard, move: Move, *, founding: bool) -> None:
        def openly(game: Game) -> Reply:
            game.openly = True
            return move(game)

        async def again(interaction: Interaction, _picked: str) -> None:
            async with answering(interaction) as turn:
                await turn.run(openly, writes=True, founding=founding)

        step = self.question("Show the whole table", again)
        rows = line(str(overheard)), line("Nothing has changed yet.")
        await self.out.private(notice("", *rows, tone=Tone.OFFER, choices=[step]), Layout())

    def question(self, label: str, answer: Answer) -> Step:
        """Return a step that carries on from here. Unlike a card's, it lasts only while this process remembers it."""
        questions = self.client.questions
        questions[self.interaction.id] = answer
        while len(questions) > _QUESTIONS_KEPT:
            questions.popitem(last=False)
        return Step(label, ANSWER, detail=str(self.interaction.id), weight="grave")


@asynccontextmanager
async def answering(interaction: Interaction, typed: Iterable[str] = (), pressed: int = 0) -> AsyncIterator[Turn]:
    """The one error boundary. Whatever goes wrong, the user hears whether anything was saved."""
    turn, task = Turn(interaction, typed, pressed), asyncio.current_task()
    assert task
    interaction.client.busy.add(task)
    try:
        try:
            yield turn
        except Refused as refused:
            await turn.refuse(refused)
    except Exception as error:
        log.exception("Interaction %s failed", interaction.id)
        with suppress(discord.HTTPException, OSError):
            await turn.refuse(Refused(_apology(error, saved=turn.out.saved)))
    finally:
        await turn.out.close()
        interaction.client.busy.discard(task)


def _apology(error: Exception, *, saved: bool) -> str:
    if saved:
        return "That is saved, but I could not show it. Don't do it again: /status has its card, and /log the news."
    if isinstance(error, Unsure):
        return "The database went away while saving, so that may or may not stand. Check /log before you try again."
    if isinstance(error, StorageError):
        return f"{error.for_players} Nothing was saved. Try again, and tell whoever hosts the bot if it goes on."
    return "Something went wrong on my side, and nothing was saved. It is in the bot's log; try again."


async def play(
    interaction: Interaction, move: Callable[Concatenate[Game, P], Reply], /, *args: P.args, **kwargs: P.kwargs
) -> None:
    async with answering(interaction) as turn:
        await turn.run(Bound(move, *args, **kwargs), writes=True)


async def look(
    interaction: Interaction, view: Callable[Concatenate[Game, P], Reply], /, *args: P.args, **kwargs: P.kwargs
) -> None:
    async with answering(interaction) as turn:
        await turn.run(Bound(view, *args, **kwargs), writes=False)
