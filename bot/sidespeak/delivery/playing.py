"""The middle of the path, which runs under the lock: work out what is wanted, play it, and word what came of it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from sidespeak.english import sentence
from sidespeak.errors import Explained
from sidespeak.formats.download import Download
from sidespeak.lookup.asker import Asker
from sidespeak.messages import after_action, outbox, refusals
from sidespeak.messages.announcement import Bulletin
from sidespeak.messages.outbox import Mail, Origin
from sidespeak.storage import picture_store
from sidespeak.storage.message_index import Place
from sidespeak.storage.sql_documents import Shelf
from sidespeak.storage.store import Ticket
from sidespeak.ui import taps
from sidespeak.ui.button_ids import Carried
from sidespeak.ui.panel import Form, Panel, aside, line, notice, with_rows
from sidespeak.ui.voice import Voice
from sidespeak_rules import Game, Refused
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.table import Overheard
from sidespeak_rules.state.audience import EVERYONE
from sidespeak_rules.state.documents import Keeper
from sidespeak_rules.state.journal import Event
from sidespeak_rules.text import NotThere

_EVENTS_REPEATED = 3  # above a list that stays open


@dataclass(frozen=True)
class Share:
    """What to put before the table without changing anything."""

    panels: Sequence[Panel] = ()
    cards: Sequence[int] = ()  # to post again
    boards: Sequence[int] = ()
    news: str = ""


Wanted = Action | Panel | Form | Download | Share
Intent = Callable[[Asker], Wanted]


@dataclass(frozen=True)
class Told:
    bulletin: Bulletin
    mail: Mail
    in_place: int | None = None  # the card whose own message was pressed, and that the answer draws over


Outcome = Told | Form | Download


@dataclass(frozen=True)
class Errand:
    """What one interaction asks for."""

    intent: Intent
    writes: bool = True
    anywhere: bool = False  # it works where there is no campaign
    founding: bool = False
    had_options: bool = False
    options: Sequence[str] = ()  # the names of all those that its command has
    pressed: Carried | None = None
    picked: str | None = None  # the answer to "Who acts?"
    openly: bool = False  # the user has agreed to show it to the whole table
    upload: bytes | None = None  # a picture that came with it
    agreed: Mapping[str, Any] | None = None  # the answer to a question that came first, as fields of the action
    # For the news of something that was saved outside the journal: the old messages that are still to be taken down.
    announces: Sequence[Place] | None = None

    def agreeing(self, fields: Mapping[str, Any]) -> "Errand":
        return replace(self, agreed={**(self.agreed or {}), **fields})

    @property
    def uploads(self) -> dict[str, bytes]:
        return {picture_store.picture_of(self.upload).key: self.upload} if self.upload else {}

    @property
    def subject(self) -> int:
        return taps.subject(self.pressed.press) if self.pressed else 0

    def is_stale(self, keeper: Keeper) -> bool:
        """Say whether it comes from a button or a form whose subject has changed since it was drawn."""
        if not self.pressed or not taps.must_be_fresh(self.pressed.press) or not isinstance(keeper, Shelf):
            return False
        return not self.pressed.was_drawn_at(keeper.stamp(self.subject))


class NeedsLeave(Explained):
    """It would show the whole table what was typed in a private thread."""


def perform(
    errand: Errand, ticket: Ticket, game: Game, origin: Origin | None = None, *, from_a_card: bool = False
) -> Outcome:
    """Every refusal leaves here in words, as an `Explained`."""
    done = _carry_out(errand, ticket, game)
    if not isinstance(done, Bulletin):
        return done
    in_place = errand.subject if from_a_card and errand.subject in done.outdated else None
    origin = origin or Origin(ticket.channel, ticket.channel, ticket.stamp)
    return Told(done, outbox.of(done, origin, in_place=in_place), in_place)


def packed(outcome: Outcome, undone: str | None) -> str | None:
    """`undone` is what was left to show of an action that this one undoes."""
    if not isinstance(outcome, Told):
        return None
    if undone:
        outcome.mail.follow(outbox.unpacked(undone))
    return outcome.mail.packed()


def _carry_out(errand: Errand, ticket: Ticket, game: Game) -> Bulletin | Form | Download:
    table_of = ticket.table
    ask, action = Asker(table_of(game), errand.picked, errand.agreed or ()), None
    if errand.pressed and isinstance(errand.pressed.press, Action):
        action = errand.pressed.press
    ask.table.openly = errand.openly
    ask.picture = picture_store.picture_of(errand.upload) if errand.upload else None
    try:
        if errand.is_stale(game.keeper):
            raise NotThere
        wanted = errand.intent(ask)
        if not isinstance(wanted, Action):
            return _shown(ask, wanted)
        action = replace(wanted, **errand.agreed) if errand.agreed else wanted  # type: ignore[type-var]
        played = game.play_at(ask.table, action)
    except Overheard as overheard:
        raise NeedsLeave(Voice(ask.table, EVERYONE).say(overheard)) from None
    except Refused as refused:
        viewer = EVERYONE if errand.founding else table_of(game).viewer
        explained = refusals.explain(
            refused, Voice(ask.table, viewer, action, options=errand.options), table_of(game), errand.subject
        )
        if isinstance(explained, refusals.AskFirst):
            explained.rows = [*explained.rows, *ask.remarks]
        raise explained from None
    # Without a shelf this is a throwaway game, in which nothing was on the table before.
    before = game.keeper.as_it_was() if isinstance(game.keeper, Shelf) else game.keeper
    bulletin = after_action.of(action, played, table_of(replace(game, keeper=before)), had_options=errand.had_options)
    bulletin.discreet |= ask.named_a_secret
    if ask.then:
        bulletin.reply = ask.then(table_of(game))
        ask.remarks += [line(sentence(event.text)) for event in played.events[:_EVENTS_REPEATED]]
        if len(played.events) > _EVENTS_REPEATED:
            ask.remarks.append(aside("The rest is in /log."))
    if ask.remarks and bulletin.reply:
        bulletin.reply = with_rows(bulletin.reply, *ask.remarks)
    return bulletin


def _shown(ask: Asker, wanted: Panel | Form | Download | Share) -> Bulletin | Form | Download:
    if isinstance(wanted, Form | Download):
        return wanted
    if isinstance(wanted, Panel):
        return Bulletin(ask.table, reply=wanted)
    ask.table.here = ask.table.place
    events = [Event("shared", wanted.news, scene=ask.table.here)] if wanted.news else []
    reply = notice("", *ask.remarks) if ask.remarks else None
    return Bulletin(
        ask.table,
        events,
        reply=reply,
        shows=wanted.panels,
        posts=wanted.cards,
        new_boards=wanted.boards,
        discreet=ask.named_a_secret,
    )


def shared_or_private(panel: Panel, *, share: bool) -> Panel | Share:
    return Share([panel]) if share else panel
