"""Identify, lock and load, play, commit, send. Every command, button and form goes through here."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import Any, TypeVar

import discord
from discord import app_commands

from sidespeak.delivery.channels import Rooms
from sidespeak.delivery.client import Interaction, OnAnswer
from sidespeak.delivery.destinations import Routes
from sidespeak.delivery.find_campaign import identify, in_a_post, located
from sidespeak.delivery.interaction_reply import Outbox
from sidespeak.delivery.playing import Errand, NeedsLeave, Outcome, Told, packed, perform
from sidespeak.delivery.responding import Telling, clear_the_menu
from sidespeak.delivery.retries import Unreached, or_later
from sidespeak.errors import Explained
from sidespeak.formats.download import Download
from sidespeak.lookup import which_character
from sidespeak.lookup.asker import Asker
from sidespeak.messages import all_words, outbox, refusals
from sidespeak.messages.announcement import Bulletin
from sidespeak.storage.database import Unsure
from sidespeak.storage.engines import StorageError
from sidespeak.storage.message_index import Place
from sidespeak.storage.store import NoCampaign, Visit
from sidespeak.ui import button_ids, taps, voice
from sidespeak.ui.layout import Layout
from sidespeak.ui.panel import Form, Item, Menu, Panel, Row, Section, Step, Tone, Weight, line, notice
from sidespeak_rules import Dice, Game, Refused

log = logging.getLogger(__name__)
T = TypeVar("T")


def no_campaign(dice: Dice) -> Game:
    """Dice, odds and help need no set-up: they get an empty game with no GM, which nobody saves."""
    return Game.new("No campaign", 0, dice, all_words.narrator)


class Responder:
    """Answers one interaction."""

    def __init__(self, interaction: Interaction, typed: Iterable[str] = ()) -> None:
        self.interaction, self.client = interaction, interaction.client
        self.ticket = identify(interaction)
        data: Mapping[str, Any] = interaction.data or {}
        self.out = Outbox(interaction, button_ids.campaign_in(data.get("custom_id", "")))
        self._picked = bool(data.get("values"))  # from a menu
        self._typed = typed
        self.retry: Step | None = None  # a button to put under a refusal
        self._too_late = self.client.stopping  # a clean stop waits only for what had already begun

    async def run(self, errand: Errand) -> None:
        if errand.writes and self._too_late:
            raise Explained("I am restarting, so nothing was saved. Try again in a moment.")
        if (home := self.out.campaign) is not None:
            guild = await Rooms(self.client, home).admit(self.ticket.user)
            self.ticket = replace(self.ticket, guild=guild, channel=home)
        origin = outbox.Origin(
            self.ticket.channel, self.out.channel, self.ticket.stamp, self.out.direct, self.interaction.token
        )
        if isinstance(command := self.interaction.command, app_commands.Command):
            errand = replace(errand, options=[option.display_name for option in command.parameters])
        store = self.client.store

        def work(game: Game) -> Outcome:
            return perform(errand, self.ticket, game, origin, from_a_card=self.out.from_a_card)

        try:
            if errand.writes:
                visit = await store.play(
                    self.ticket, work, founding=errand.founding, uploads=errand.uploads, mail=packed
                )
            else:
                visit = await store.look(self.ticket, work)
        except NoCampaign:
            if not errand.anywhere:
                raise
            await self._without_campaign(work)
            return
        self.out.saved |= visit.saved
        if self.retry and (visit.saved or errand.is_stale(visit.shelf)):  # to send the form again would be no use
            self.retry = None
        if visit.saved and self.ticket.open_thread and in_a_post(self.interaction):
            self.client.postbook.note_played_in(visit.campaign, Place(self.out.channel, self.ticket.stamp))
        if visit.due is not None:
            self.client.wake_by(visit.due)
        await self._send(visit, errand)
        drawn_over = self.out.from_private and not visit.refusal and not isinstance(visit.reply, Form)
        if self._picked and not visit.saved and not drawn_over:
            as_it_is = Bulletin(self.ticket.table(Game(visit.shelf, narrator=store.narrator)))
            with or_later():
                await clear_the_menu(Routes(self.client, visit, as_it_is, self.ticket.guild, origin), self.out)

    async def look(self, question: Callable[[Asker], T]) -> T:
        """Find something out, for work that is too slow to do under the lock."""

        def work(game: Game) -> T:
            table = self.ticket.table(game)
            try:
                return question(Asker(table))
            except Refused as refused:
                raise refusals.explain(refused, voice.Voice(table, table.viewer), table) from None

        looked = await self.client.store.look(self.ticket, work)
        self.out.gallery = looked.campaign
        if looked.refusal:
            raise looked.refusal
        assert looked.reply is not None
        return looked.reply

    async def _without_campaign(self, work: Callable[[Game], Outcome]) -> None:
        told = work(no_campaign(self.client.store.dice))
        assert isinstance(told, Told)
        bulletin = told.bulletin
        panel = next(filter(None, [bulletin.reply, *bulletin.shows, *map(bulletin.card, bulletin.posts)]))
        if not bulletin.reply and bulletin.table.audience is None:
            await self.out.public(panel)
        elif self.out.from_private:
            await self.out.replace(panel, Layout())
        else:
            await self.out.private(panel, Layout())

    async def _send(self, visit: Visit[Outcome], errand: Errand) -> None:
        layout, outcome = Layout(visit.shelf.stamp), visit.reply
        self.out.gallery = visit.campaign
        if isinstance(visit.refusal, which_character.Unclear):
            await self._ask_who(visit.refusal, errand)
        elif isinstance(visit.refusal, NeedsLeave):
            await self._ask_first(
                [line(visit.refusal.text)], {"Show the whole table": replace(errand, openly=True)}, errand
            )
        elif isinstance(asked := visit.refusal, refusals.AskFirst):
            answers = {label: errand.agreeing(fields) for label, fields in asked.answers}
            await self._ask_first([line(asked.text), *asked.rows], answers, errand, asked.ticks)
        elif visit.refusal:
            await self.refuse(visit.refusal, layout)
        elif isinstance(outcome, Form):
            self.client.forms[self.ticket.user] = outcome
            await self.out.form(outcome, layout)
        elif isinstance(outcome, Download):
            await self.out.file(outcome, outcome.note)
        elif outcome:
            routes = Routes(self.client, visit, outcome.bulletin, self.ticket.guild, outcome.mail.origin)
            debt = visit.version if visit.saved else None
            if errand.announces is not None:  # no entry has a negative number
                debt, outcome.mail.litter = -visit.version, list(errand.announces)
            await Telling(routes, self.out, outcome.mail, debt).answer(outcome.in_place)

    async def refuse(self, refused: Refused, layout: Layout | None = None) -> None:
        first, *rest = refusals.panels(refused, self._typed)
        for panel in (replace(first, tools=[self.retry]) if self.retry else first, *rest):
            await self.out.private(panel, layout or Layout())

    async def _ask_who(self, unclear: which_character.Unclear, errand: Errand) -> None:
        names = unclear.names
        question = self.question(lambda again, picked: run(again, replace(errand, picked=names[picked[0]])))
        menu = Menu("Who acts?", [Item(name, replace(question, picked=at)) for at, name in enumerate(names)])
        await self.out.private(Panel("", [Section("", [line(unclear.text)])], Tone.OFFER, menus=[menu]), Layout())

    async def _ask_first(
        self, rows: Sequence[Row], answers: Mapping[str, Errand], errand: Errand, ticks: refusals.Ticks | None = None
    ) -> None:
        errands, values = list(answers.values()), list(ticks.values.values()) if ticks else []

        def meant(picked: list[int]) -> Errand:
            if ticks and picked[0] >= len(errands):
                return errand.agreeing({ticks.field: tuple(values[at - len(errands)] for at in picked)})
            return errands[picked[0]]

        press = self.question(lambda again, picked: run(again, meant(picked)))
        weight: Weight = "plain" if errands[1:] or ticks else "grave"
        steps = [Step(label, replace(press, picked=at), weight) for at, label in enumerate(answers)]
        question = notice("", *rows, line("Nothing has changed yet."), tone=Tone.OFFER, choices=steps)
        if ticks:
            items = [Item(label, replace(press, picked=at)) for at, label in enumerate(ticks.values, len(errands))]
            question = replace(question, menus=[Menu(ticks.label, items, several=True)])
        await self.out.private(question, Layout())

    def question(self, on_answer: OnAnswer) -> taps.Answer:
        """Return a press that carries on from here. Unlike a card's, it lasts only while this process remembers it."""
        self.client.questions[self.interaction.id] = on_answer
        return taps.Answer(self.interaction.id)


@asynccontextmanager
async def responding(interaction: Interaction, typed: Iterable[str] = ()) -> AsyncIterator[Responder]:
    """The one error boundary. Whatever goes wrong, the user hears whether anything was saved."""
    responder, task = Responder(interaction, typed), asyncio.current_task()
    assert task
    interaction.client.busy.add(task)
    try:
        try:
            responder.ticket = await located(interaction)
            yield responder
        except Refused as refused:
            await responder.refuse(refused)
    except Exception as error:
        if isinstance(error, Unreached):
            log.warning("Interaction %s could not be answered: %s", interaction.id, error)
        else:
            log.exception("Interaction %s failed", interaction.id)
        if isinstance(error, Unsure):
            interaction.client.send_later()
        with suppress(discord.HTTPException):
            await responder.refuse(Explained(_apology(error, saved=responder.out.saved)))
    finally:
        await responder.out.close()
        interaction.client.busy.discard(task)


def _apology(error: Exception, *, saved: bool) -> str:
    if saved:
        return "That is saved, but I could not show it. Don't do it again: /status has its card, and /log the news."
    if isinstance(error, Unsure):
        return "The database went away while saving, so that may or may not stand. Check /log before you try again."
    if isinstance(error, Unreached):
        return "Discord did not answer me, so nothing was saved. Try again."
    if isinstance(error, StorageError):
        return f"{error.for_players} Nothing was saved. Try again, and tell whoever hosts the bot if it goes on."
    return "Something went wrong on my side, and nothing was saved. It is in the bot's log; try again."


async def run(interaction: Interaction, errand: Errand) -> None:
    async with responding(interaction) as responder:
        await responder.run(errand)
