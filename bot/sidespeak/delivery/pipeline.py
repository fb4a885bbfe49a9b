"""Identify, lock and load, play, commit, send. Every command, button and form goes through here."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Any, TypeVar

import discord
from discord import app_commands

from sidespeak.delivery.channels import CampaignChannels
from sidespeak.delivery.client import Interaction, OnAnswer
from sidespeak.delivery.destinations import Destinations
from sidespeak.delivery.find_campaign import identify, in_a_forum_post, located
from sidespeak.delivery.interaction_reply import InteractionReply
from sidespeak.delivery.playing import NeedsLeave, Outcome, Request, Response, packed, perform
from sidespeak.delivery.responding import ActionReply, clear_the_menu
from sidespeak.delivery.retries import DiscordUnreachable, retry_later_on_failure
from sidespeak.errors import Explained
from sidespeak.formats.download import Download
from sidespeak.lookup import which_character
from sidespeak.lookup.asker import Asker
from sidespeak.messages import all_words, refusals
from sidespeak.messages.announcement import Announcement
from sidespeak.messages.outbox import Origin
from sidespeak.storage.database import CommitUnknown
from sidespeak.storage.engines import StorageError
from sidespeak.storage.message_index import Place
from sidespeak.storage.store import NoCampaign, Transaction
from sidespeak.ui import button_ids, taps, voice
from sidespeak.ui.layout import Layout
from sidespeak.ui.panel import Form, Item, Menu, Panel, Row, Section, Step, Tone, Weight, line, notice
from sidespeak_rules import Dice, Game, Refused

log = logging.getLogger(__name__)
T = TypeVar("T")


def no_campaign(dice: Dice) -> Game:
    """Return an empty game with no GM, which is never saved.

    Dice, odds and help use it where no campaign has been set up.
    """
    return Game.new("No campaign", 0, dice, all_words.narrator)


class Responder:
    """Answers one interaction."""

    def __init__(self, interaction: Interaction, typed: Iterable[str] = ()) -> None:
        self.interaction, self.client = interaction, interaction.client
        self.caller = identify(interaction)
        data: Mapping[str, Any] = interaction.data or {}
        self.out = InteractionReply(interaction, button_ids.campaign_in(data.get("custom_id", "")))
        self._picked = bool(data.get("values"))  # from a menu
        self._typed = typed
        self.retry: Step | None = None  # a button to put under a refusal
        self._too_late = self.client.stopping  # a clean stop waits only for what had already begun

    async def run(self, request: Request) -> None:
        if request.writes and self._too_late:
            raise Explained("I am restarting, so nothing was saved. Try again in a moment.")
        if (home := self.out.campaign) is not None:
            guild = await CampaignChannels(self.client, home).admit(self.caller.user)
            self.caller = replace(self.caller, guild=guild, channel=home)
        origin = Origin(
            self.caller.channel, self.out.channel, self.caller.stamp, self.out.direct, self.interaction.token
        )
        if isinstance(command := self.interaction.command, app_commands.Command):
            request = replace(request, options=[option.display_name for option in command.parameters])
        store = self.client.store

        def work(game: Game) -> Outcome:
            return perform(request, self.caller, game, origin, from_a_card=self.out.from_a_card)

        try:
            if request.writes:
                transaction = await store.play(
                    self.caller, work, founding=request.founding, uploads=request.uploads, mail=packed
                )
            else:
                transaction = await store.look(self.caller, work)
        except NoCampaign:
            if not request.anywhere:
                raise
            await self._without_campaign(work)
            return
        self.out.saved |= transaction.saved
        if self.retry and (
            transaction.saved or request.is_stale(transaction.documents)
        ):  # to send the form again would be no use
            self.retry = None
        if transaction.saved and self.caller.open_thread and in_a_forum_post(self.interaction):
            self.client.message_index.note_played_in(transaction.campaign, Place(self.out.channel, self.caller.stamp))
        if transaction.due is not None:
            self.client.wake_by(transaction.due)
        await self._send(transaction, request)
        drawn_over = self.out.from_private and not transaction.refusal and not isinstance(transaction.reply, Form)
        if self._picked and not transaction.saved and not drawn_over:
            as_it_is = Announcement(self.caller.table(Game(transaction.documents, narrator=store.narrator)))
            with retry_later_on_failure():
                await clear_the_menu(
                    Destinations(self.client, transaction, as_it_is, self.caller.guild, origin), self.out
                )

    async def look(self, question: Callable[[Asker], T]) -> T:
        """Read something from the campaign without locking it.

        This is for commands whose work is too slow to do under the lock.
        """

        def work(game: Game) -> T:
            table = self.caller.table(game)
            try:
                return question(Asker(table))
            except Refused as refused:
                raise refusals.explain(refused, voice.Voice(table, table.viewer), table) from None

        looked = await self.client.store.look(self.caller, work)
        self.out.gallery = looked.campaign
        if looked.refusal:
            raise looked.refusal
        assert looked.reply is not None
        return looked.reply

    async def _without_campaign(self, work: Callable[[Game], Outcome]) -> None:
        """Answer a request that works anywhere, in a channel that has no campaign."""
        response = work(no_campaign(self.client.store.dice))
        assert isinstance(response, Response)
        announcement = response.announcement
        panel = next(
            filter(None, [announcement.reply, *announcement.shows, *map(announcement.card, announcement.posts)])
        )
        if not announcement.reply and announcement.table.audience is None:
            await self.out.public(panel)
        elif self.out.from_private:
            await self.out.replace(panel, Layout())
        else:
            await self.out.private(panel, Layout())

    async def _send(self, transaction: Transaction[Outcome], request: Request) -> None:
        layout, outcome = Layout(transaction.documents.stamp), transaction.reply
        self.out.gallery = transaction.campaign
        if isinstance(transaction.refusal, which_character.Unclear):
            await self._ask_who(transaction.refusal, request)
        elif isinstance(transaction.refusal, NeedsLeave):
            await self._ask_first(
                [line(transaction.refusal.text)], {"Show the whole table": replace(request, openly=True)}, request
            )
        elif isinstance(asked := transaction.refusal, refusals.AskFirst):
            answers = {label: request.agreeing(fields) for label, fields in asked.answers}
            await self._ask_first([line(asked.text), *asked.rows], answers, request, asked.ticks)
        elif transaction.refusal:
            await self.refuse(transaction.refusal, layout)
        elif isinstance(outcome, Form):
            self.client.forms[self.caller.user] = outcome
            await self.out.form(outcome, layout)
        elif isinstance(outcome, Download):
            await self.out.file(outcome, outcome.note)
        elif outcome:
            destinations = Destinations(
                self.client, transaction, outcome.announcement, self.caller.guild, outcome.mail.origin
            )
            outbox_id = transaction.version if transaction.saved else None
            if request.announces is not None:  # no entry has a negative number
                outbox_id, outcome.mail.to_delete = -transaction.version, list(request.announces)
            await ActionReply(destinations, self.out, outcome.mail, outbox_id).answer(outcome.in_place)

    async def refuse(self, refused: Refused, layout: Layout | None = None) -> None:
        """Show a refusal to the user alone."""
        first, *rest = refusals.panels(refused, self._typed)
        for panel in (replace(first, tools=[self.retry]) if self.retry else first, *rest):
            await self.out.private(panel, layout or Layout())

    async def _ask_who(self, unclear: which_character.Unclear, request: Request) -> None:
        """Ask which character acts, and run the request again with the answer."""
        names = unclear.names
        question = self.question(lambda again, picked: run(again, replace(request, picked=names[picked[0]])))
        menu = Menu("Who acts?", [Item(name, replace(question, picked=at)) for at, name in enumerate(names)])
        await self.out.private(Panel("", [Section("", [line(unclear.text)])], Tone.OFFER, menus=[menu]), Layout())

    async def _ask_first(
        self, rows: Sequence[Row], answers: Mapping[str, Request], request: Request, ticks: refusals.Ticks | None = None
    ) -> None:
        """Ask a question in private, and run the request that belongs to the answer.

        Each of `answers` is a button. The items of the `ticks` menu are numbered after the buttons.
        """
        requests, values = list(answers.values()), list(ticks.values.values()) if ticks else []

        def meant(picked: list[int]) -> Request:
            if ticks and picked[0] >= len(requests):
                return request.agreeing({ticks.field: tuple(values[at - len(requests)] for at in picked)})
            return requests[picked[0]]

        press = self.question(lambda again, picked: run(again, meant(picked)))
        weight: Weight = "plain" if requests[1:] or ticks else "grave"
        steps = [Step(label, replace(press, picked=at), weight) for at, label in enumerate(answers)]
        question = notice("", *rows, line("Nothing has changed yet."), tone=Tone.OFFER, choices=steps)
        if ticks:
            items = [Item(label, replace(press, picked=at)) for at, label in enumerate(ticks.values, len(requests))]
            question = replace(question, menus=[Menu(ticks.label, items, several=True)])
        await self.out.private(question, Layout())

    def question(self, on_answer: OnAnswer) -> taps.Answer:
        """Return a button press that calls `on_answer`.

        Unlike a card's button, it works only while this process remembers it.
        """
        self.client.questions[self.interaction.id] = on_answer
        return taps.Answer(self.interaction.id)


@asynccontextmanager
async def responding(interaction: Interaction, typed: Iterable[str] = ()) -> AsyncIterator[Responder]:
    """Give the caller a `Responder`, and turn any exception into a message for the user.

    This is the only error boundary. Whatever goes wrong, the user is told whether anything was saved.
    """
    responder, task = Responder(interaction, typed), asyncio.current_task()
    assert task
    interaction.client.busy.add(task)
    try:
        try:
            responder.caller = await located(interaction)
            yield responder
        except Refused as refused:
            await responder.refuse(refused)
    except Exception as error:
        if isinstance(error, DiscordUnreachable):
            log.warning("Interaction %s could not be answered: %s", interaction.id, error)
        else:
            log.exception("Interaction %s failed", interaction.id)
        if isinstance(error, CommitUnknown):
            interaction.client.send_later()
        with suppress(discord.HTTPException):
            await responder.refuse(Explained(_apology(error, saved=responder.out.saved)))
    finally:
        await responder.out.close()
        interaction.client.busy.discard(task)


def _apology(error: Exception, *, saved: bool) -> str:
    if saved:
        return "That is saved, but I could not show it. Don't do it again: /status has its card, and /log the news."
    if isinstance(error, CommitUnknown):
        return "The database went away while saving, so that may or may not stand. Check /log before you try again."
    if isinstance(error, DiscordUnreachable):
        return "Discord did not answer me, so nothing was saved. Try again."
    if isinstance(error, StorageError):
        return f"{error.for_players} Nothing was saved. Try again, and tell whoever hosts the bot if it goes on."
    return "Something went wrong on my side, and nothing was saved. It is in the bot's log; try again."


async def run(interaction: Interaction, request: Request) -> None:
    """Answer an interaction with one request."""
    async with responding(interaction) as responder:
        await responder.run(request)
