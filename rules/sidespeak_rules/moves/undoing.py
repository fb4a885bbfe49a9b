"""Undo: an entry's documents go back to how they were, as a new entry."""

from collections.abc import Iterator
from itertools import islice

from sidespeak_rules import limits
from sidespeak_rules.engine import integrity, people, turns
from sidespeak_rules.engine.action import Action
from sidespeak_rules.engine.integrity import Fault
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.card import Card
from sidespeak_rules.state.journal import Entry, Event


class NothingToUndo(Refused):
    entry: int | None  # if one was asked for


class NotYourLast(Refused):
    pass


class OnlyTheGMCanUndo(Refused):
    """It rolled dice, or bought a story effect."""


class DependedOn(Refused):
    entry: Entry
    later: Entry


class TooOld(Refused):
    entry: Entry


class WouldNotFit(Refused):
    entry: Entry
    fault: Fault


class Undone(Fact):
    events: tuple[Event, ...]  # those that one audience had been told


class Undo(Action):
    """The GM undoes any entry that nothing later depends on, and a player their own last if it rolled no dice."""

    entry: int | None = None  # by default the user's latest, or for the GM anyone's

    def apply(self, table: Table) -> None:
        later: list[Entry] = []
        standing = table.docs.keeper.entries(1 if self.entry is None else self.entry, standing=True)
        for each in islice(standing, limits.UNDO_REACH):
            if self._means(table, each):
                _require_right(table, each, later)
                _revert(table, each)
                return
            later.append(each)
        raise NothingToUndo(self.entry)

    def _means(self, table: Table, entry: Entry) -> bool:
        if self.entry is not None:
            return entry.number == self.entry
        return entry.nature != "draft" and (table.is_gm or entry.user == table.user)


def _require_right(table: Table, entry: Entry, later: list[Entry]) -> None:
    if not table.is_gm:
        if entry.user != table.user:
            raise NotYourLast
        if entry.nature == "final":
            raise OnlyTheGMCanUndo
        if any(each.user == table.user and each.nature != "draft" for each in later):
            raise NotYourLast
    for each in later:
        if each.nature == "removal" or set(entry.changed) & {*each.changed, *each.used}:
            raise DependedOn(entry, each)


def _revert(table: Table, entry: Entry) -> None:
    before = table.docs.keeper.before(entry)
    if before is None:
        raise TooOld(entry)
    was_up = [one.id for one in turns.awaited(table)]
    table.docs.put_back(before)
    if fault := next(integrity.faults(table), None):
        raise WouldNotFit(entry, fault)
    table.nature, table.undoes = "bookkeeping", entry.number
    _tell(table, entry)
    turns.keep_time(table)  # whoever was up may be out again
    called = {table.user, *(user for call in table.calls for user in call.users)}
    for one in (one for one in turns.awaited(table) if one.id not in was_up):
        if (user := people.answerer(table, one)) not in called:
            table.call([user], turns.YourTurn(one))


def _tell(table: Table, entry: Entry) -> None:
    """Tell each audience all that it had been told, since all of it has come back."""
    if entry.venue is None:
        table.openly = True
    else:
        table.about = Card(audience=entry.audience, venue=entry.venue)
    by_audience: dict[tuple[int, ...] | None, list[Event]] = {}
    for event in entry.events:
        by_audience.setdefault(event.audience, []).append(event)
    for audience, events in by_audience.items():
        if audience is None:
            table.announce(Undone(tuple(events)))
        elif Viewer.in_thread(entry.venue).knows(audience):
            table.tell(Undone(tuple(events)))
        else:
            table.whisper(Undone(tuple(events)), audience)


class Undoing(Topic):
    def options(self, table: Table) -> Iterator[Action]:
        yield Undo()
