"""The entry point to the rules: `Game.play` changes a campaign, and `Game.options` lists the legal actions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from sidespeak_rules import systems
from sidespeak_rules.engine import people, stage, waiting
from sidespeak_rules.engine.action import NOBODY, Action
from sidespeak_rules.engine.cards import card_review, offers
from sidespeak_rules.engine.documents.memory_documents import MemoryDocuments
from sidespeak_rules.engine.documents.working_copies import Documents
from sidespeak_rules.engine.effects import limited_uses
from sidespeak_rules.engine.record import Call
from sidespeak_rules.engine.secrets import private_words, thread_members
from sidespeak_rules.engine.table import Narrator, Table
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.maths.dice import BLANK, Dice
from sidespeak_rules.moves.campaign import campaigns
from sidespeak_rules.rulesets import ISLANDS
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.campaign import MAIN_SCENE, OUTSIDE_THE_JOURNAL
from sidespeak_rules.state.documents import DocumentStore
from sidespeak_rules.state.journal import Entry, Event
from sidespeak_rules.state.roll import Roll
from sidespeak_rules.state.ruleset import Ruleset

F = TypeVar("F", bound=Fact)


def _no_words(_table: Table, _fact: Fact, _viewer: Viewer) -> str:
    """Return an empty text for any fact, for a game that is played without wording."""
    return ""


@dataclass(frozen=True)
class Played:
    """The result of an action, which yields its events when iterated over."""

    table: Table  # as the action left it
    events: Sequence[Event] = ()
    changed: Sequence[int] = ()  # the ids of the documents that it changed

    def __iter__(self) -> Iterator[Event]:
        return iter(self.events)

    @property
    def calls(self) -> Sequence[Call]:
        """The notifications that the action sends to users."""
        return self.table.record.calls

    @property
    def card(self) -> int:
        """The id of the card that the action made."""
        return self.table.record.posted[0]

    def facts(self, kind: type[F]) -> list[F]:
        """List the facts of one kind that the action reported."""
        return [event.fact for event in self.events if isinstance(event.fact, kind)]


@dataclass
class Game:
    """One campaign, with the store that holds it and the dice that it is played with."""

    store: DocumentStore = field(default_factory=MemoryDocuments)
    dice: Dice = BLANK
    narrator: Narrator = _no_words  # gives each fact the words that are kept beside it

    @classmethod
    def new(
        cls, name: str, gm: int, dice: Dice = BLANK, narrator: Narrator = _no_words, rules: Ruleset = ISLANDS
    ) -> "Game":
        """Start a campaign in memory.

        Unless you pass `dice`, every die shows a blank.
        """
        game = cls(MemoryDocuments(), dice, narrator)
        game.play(gm, campaigns.StartCampaign(name, gm, rules))
        return game

    def table(self, user: int, *, thread: int | None = None, open_thread: int | None = None, now: int = 0) -> Table:
        """Return the game as one user sees it.

        Changes to the table are not saved, unless it is passed to `play_at`.
        """
        return Table(Documents(self.store), user, systems.for_rules, self.dice, self.narrator, now, thread, open_thread)

    def play(
        self, user: int, action: Action, *, thread: int | None = None, open_thread: int | None = None, now: int = 0
    ) -> Played:
        """Apply an action whole, or raise `Refused` and change nothing.

        `thread` is the private thread that the user is in, or `open_thread` the public one.
        """
        return self.play_at(self.table(user, thread=thread, open_thread=open_thread, now=now), action)

    def play_at(self, table: Table, action: Action) -> Played:
        """Apply an action to a table that is already loaded but unchanged, so that nothing is read twice."""
        if action.anonymous:
            table = self.table(NOBODY, now=table.now)
        _apply_and_follow_up(table, action)
        events, changes = table.news.events, table.docs.changes()
        changed = [key for key in changes if key not in OUTSIDE_THE_JOURNAL]
        entry = None
        if events or changed:
            used = [] if table.record.nature in ("draft", "words") else sorted(table.docs.used - changes.keys())
            entry = Entry(
                table.number,
                table.user,
                table.now,
                table.record.nature,
                events,
                table.record.tallies,
                changed,
                used,
                table.secrecy.audience,
                table.secrecy.venue,
                table.action_scene,
                table.user_scene,
            )
        if entry or changes:
            self.store.save(changes, entry, table.record.undoes, table.record.withdrawn)
        return Played(table, events, changed)

    def options(self, user: int, *, thread: int | None = None, open_thread: int | None = None) -> Iterator[Action]:
        """Yield the actions that the user may take now.

        Their free text is left blank. Where an action takes any number or sheet, only a few usual ones are tried.
        """
        where = {"thread": thread, "open_thread": open_thread}
        proposed = self.proposals(user, **where)
        distinct = (action for at, action in enumerate(proposed) if action not in proposed[:at])
        return (action for action in distinct if self.allows(user, action, **where))

    def proposals(self, user: int, *, thread: int | None = None, open_thread: int | None = None) -> list[Action]:
        """List the actions that might be legal, without checking them.

        This includes all that `options` yields, and is much quicker.
        """
        table = self.table(user, thread=thread, open_thread=open_thread)
        actors = [one for one in people.present(table) if people.controls(table, one)]
        cards = [one for one in table.docs.every(Roll) if table.secrecy.sees(one)]
        found: list[Action] = []
        for topic in table.system.topics:
            found += topic.options(table)
            found += (
                action
                for actor in actors
                for action in topic.options_as(
                    table.at(actor.scene) if table.user_scene == MAIN_SCENE else table, actor
                )
            )
            found += (action for card in cards for action in topic.openings(table.at(card.scene), card))
            found += (
                action for card in cards if not card.verdict for action in topic.options_on(table.at(card.scene), card)
            )
        return [action for action in found if table.is_gm or not action.gm_only]

    def allows(self, user: int, action: Action, *, thread: int | None = None, open_thread: int | None = None) -> bool:
        """Say whether an action is legal, by trying it with blank dice and any words."""
        table = Game(self.store).table(user, thread=thread, open_thread=open_thread)
        try:
            _apply_and_follow_up(table, action.worded(f"Words {table.number}"))
        except Refused:
            return False
        return True


def apply(table: Table, action: Action) -> None:
    """Check that the user may take an action, and apply it.

    Nothing follows from it and nothing is saved, so a forecast uses this to see what would be rolled.
    """
    if not isinstance(action, campaigns.StartCampaign):  # before which there are no rules
        table.require(type(action))
    if action.gm_only:
        table.require_gm(type(action).__name__)
    thread_members.require_not_shut_out(table)
    table.secrecy.acting, table.secrecy.scene_wide = True, action.reach == "scene"
    table.secrecy.openly |= action.reach == "table"
    stage.locate(table, action)
    action.apply(table)


def _apply_and_follow_up(table: Table, action: Action) -> None:
    """Apply an action, and run everything that follows from it."""
    table.docs.used.clear()
    members = table.secrecy.members()
    apply(table, action)
    used_by_itself = set(table.docs.used)
    if table.record.nature not in ("draft", "bookkeeping"):
        card_review.follow_up(table)
        while stage.pass_time(table):
            card_review.follow_up(table)
        offers.follow_up(table)
        limited_uses.follow_up(table)
        thread_members.note_acting(table, action)
        thread_members.let_in_those_brought(table)
        private_words.follow_up(table)
        stage.advance_all_turns(table)
    if members:
        thread_members.follow_departures(table, members)
    waiting.update_deadlines(table)
    if action.aside:
        table.docs.used = used_by_itself
