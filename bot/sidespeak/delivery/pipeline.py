"""The pipeline that every command, button and form goes through. `Responder.run` is the place to start reading.

1. Find the campaign: `responding`, with `find_campaign`.
2. Lock and load it: `Store.play`.
3. Parse the request, play its action, and plan the messages: `playing.perform`.
4. Commit the action together with its outbox: `Store.play` again, once `perform` has returned.
5. Render the messages and send them: `ActionReply.answer`.

A request that only reads goes through `Store.look` instead, which neither locks nor commits.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable, Iterable, Mapping, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

import discord
from discord import app_commands

from sidespeak.delivery.action_reply import ActionReply, clear_the_menu
from sidespeak.delivery.client import Interaction, OnAnswer
from sidespeak.delivery.find_campaign import find_caller, identify, in_a_forum_post
from sidespeak.delivery.interaction_reply import InteractionReply
from sidespeak.delivery.playing import NeedsConsent, Outcome, Request, Response, outbox_to_store, perform
from sidespeak.delivery.retries_and_limits import DiscordUnreachable, retry_later_on_failure
from sidespeak.delivery.sending.destinations import CampaignChannels, Destinations
from sidespeak.errors import Explained
from sidespeak.features.shared import voice
from sidespeak.formats.download import Download
from sidespeak.lookup import which_character
from sidespeak.lookup.by_name import Lookup
from sidespeak.messages import all_words, refusals
from sidespeak.messages.announcement import Announcement
from sidespeak.messages.outbox import Origin
from sidespeak.storage.database import CommitUnknown
from sidespeak.storage.engines import StorageError
from sidespeak.storage.message_index import Place
from sidespeak.storage.store import NoCampaign, Transaction
from sidespeak.ui import button_ids, taps
from sidespeak.ui.layout import Layout
from sidespeak.ui.panel import Button, Form, Menu, MenuItem, Panel, Row, Section, Tone, Weight, line, notice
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
        self.retry: Button | None = None  # a button to put under a refusal
        self._too_late = self.client.stopping  # a clean stop waits only for what had already begun

    async def run(self, request: Request) -> None:
        """Take one request through the pipeline: lock, parse, play, commit, render and send."""
        if request.writes and self._too_late:
            raise Explained("I am restarting, so nothing was saved. Try again in a moment.")
        await self._admit_if_direct()
        request, origin = self._with_option_names(request), self._origin()
        work = partial(perform, request, self.caller, origin=origin, from_a_card=self.out.from_a_card)
        try:
            transaction = await self._lock_play_and_commit(request, work)
        except NoCampaign:
            if not request.anywhere:
                raise
            await self._without_campaign(work)
            return
        self._note_result(transaction, request)
        await self._send(transaction, request)
        await self._reset_menu(transaction, origin)

    async def _admit_if_direct(self) -> None:
        """For a press in a direct message, point the caller at the campaign that the button names."""
        if (home := self.out.campaign) is not None:
            guild = await CampaignChannels(self.client, home).admit(self.caller.user)
            self.caller = replace(self.caller, guild=guild, channel=home)

    def _with_option_names(self, request: Request) -> Request:
        if isinstance(command := self.interaction.command, app_commands.Command):
            return replace(request, options=[option.display_name for option in command.parameters])
        return request

    def _origin(self) -> Origin:
        return Origin(self.caller.channel, self.out.channel, self.caller.stamp, self.out.direct, self.interaction.token)

    async def _lock_play_and_commit(self, request: Request, work: Callable[[Game], Outcome]) -> Transaction[Outcome]:
        """Run `work` on the campaign. A request that only reads takes no lock, and commits nothing."""
        store = self.client.store
        if not request.writes:
            return await store.look(self.caller, work)
        return await store.play(
            self.caller, work, founding=request.founding, uploads=request.uploads, pack_outbox=outbox_to_store
        )

    def _note_result(self, transaction: Transaction[Outcome], request: Request) -> None:
        """Record what follows from the transaction, before anything is sent and so before sending can fail."""
        self.out.saved |= transaction.saved
        if self.retry and (transaction.saved or request.is_stale(transaction.documents)):
            self.retry = None  # sending the form again would be no use
        if transaction.saved and self.caller.open_thread and in_a_forum_post(self.interaction):
            self.client.message_index.note_played_in(transaction.campaign, Place(self.out.channel, self.caller.stamp))
        if transaction.due is not None:
            self.client.wake_by(transaction.due)

    async def _send(self, transaction: Transaction[Outcome], request: Request) -> None:
        """Render and send what came of the request: a refusal, a form, a file or messages."""
        layout, outcome = Layout(transaction.documents.stamp), transaction.reply
        self.out.picture_campaign = transaction.campaign
        if transaction.refusal:
            await self._ask_or_refuse(transaction.refusal, request, layout)
        elif isinstance(outcome, Form):
            self.client.forms[self.caller.user] = outcome
            await self.out.form(outcome, layout)
        elif isinstance(outcome, Download):
            await self.out.file(outcome, outcome.note)
        elif outcome:
            await self._send_messages(transaction, outcome, request)

    async def _send_messages(self, transaction: Transaction[Outcome], response: Response, request: Request) -> None:
        outbox = response.outbox
        destinations = Destinations(self.client, transaction, response.announcement, self.caller.guild, outbox.origin)
        outbox_id = transaction.version if transaction.saved else None
        if request.announces is not None:  # it has no journal entry, and no entry has a negative number
            outbox_id, outbox.to_delete = -transaction.version, list(request.announces)
        await ActionReply(destinations, self.out, outbox, outbox_id).answer(response.in_place)

    async def _reset_menu(self, transaction: Transaction[Outcome], origin: Origin) -> None:
        """Clear what was picked in a menu, if nothing was saved and the answer has not replaced its message."""
        replaced = self.out.from_private and not transaction.refusal and not isinstance(transaction.reply, Form)
        if not self._picked or transaction.saved or replaced:
            return
        table = self.caller.table(Game(transaction.documents, narrator=self.client.store.narrator))
        with retry_later_on_failure():
            destinations = Destinations(self.client, transaction, Announcement(table), self.caller.guild, origin)
            await clear_the_menu(destinations, self.out)

    async def look(self, question: Callable[[Lookup], T]) -> T:
        """Read something from the campaign without locking it.

        This is for commands whose work is too slow to do under the lock.
        """

        def work(game: Game) -> T:
            table = self.caller.table(game)
            try:
                return question(Lookup(table))
            except Refused as refused:
                raise refusals.explain(refused, voice.Voice(table, table.viewer), table) from None

        looked = await self.client.store.look(self.caller, work)
        self.out.picture_campaign = looked.campaign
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
        if not announcement.reply and announcement.table.secrecy.audience is None:
            await self.out.public(panel)
        elif self.out.from_private:
            await self.out.replace(panel, Layout())
        else:
            await self.out.private(panel, Layout())

    async def _ask_or_refuse(self, refused: Refused, request: Request, layout: Layout) -> None:
        """Show a refusal, as a question if an answer would let the request go ahead."""
        if isinstance(refused, which_character.Unclear):
            await self._ask_who(refused, request)
        elif isinstance(refused, NeedsConsent):
            await self._ask_first(
                [line(refused.text)], {"Show the whole table": replace(request, openly=True)}, request
            )
        elif isinstance(refused, refusals.AskFirst):
            answers = {label: request.agreeing(fields) for label, fields in refused.answers}
            await self._ask_first([line(refused.text), *refused.rows], answers, request, refused.ticks)
        else:
            await self.refuse(refused, layout)

    async def refuse(self, refused: Refused, layout: Layout | None = None) -> None:
        """Show a refusal to the user alone."""
        first, *rest = refusals.panels(refused, self._typed)
        for panel in (replace(first, tools=[self.retry]) if self.retry else first, *rest):
            await self.out.private(panel, layout or Layout())

    async def _ask_who(self, unclear: which_character.Unclear, request: Request) -> None:
        """Ask which character acts, and run the request again with the answer."""
        names = unclear.names
        question = self.question(lambda again, picked: run(again, replace(request, picked=names[picked[0]])))
        menu = Menu("Who acts?", [MenuItem(name, replace(question, picked=at)) for at, name in enumerate(names)])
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
        steps = [Button(label, replace(press, picked=at), weight) for at, label in enumerate(answers)]
        question = notice("", *rows, line("Nothing has changed yet."), tone=Tone.OFFER, choices=steps)
        if ticks:
            items = [MenuItem(label, replace(press, picked=at)) for at, label in enumerate(ticks.values, len(requests))]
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
            responder.caller = await find_caller(interaction)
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
