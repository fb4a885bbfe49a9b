"""Safety tools: pausing the game, and the lines and veils that say which subjects to avoid.

All of these actions are bookkeeping. No undo reaches them, and they stand in the way of none.
"""

from collections.abc import Iterator
from typing import Literal

from sidespeak_rules import limits
from sidespeak_rules.engine import waiting
from sidespeak_rules.engine.action import Action, Words
from sidespeak_rules.engine.table import Table
from sidespeak_rules.engine.topic import Topic
from sidespeak_rules.facts import Fact, Refused
from sidespeak_rules.state.campaign import MAIN_SCENE, Boundary
from sidespeak_rules.text import Key, clean, clean_if_any, fold, key, keyed


class NotPaused(Refused):
    pass


class AlreadyABoundary(Refused):
    boundary: Boundary


class Paused(Fact):
    note: str
    again: bool  # it was paused already


class YoursToResume(Fact):
    pass


class Resumed(Fact):
    pass


class BoundaryAdded(Fact):
    boundary: Boundary


class BoundaryRemoved(Fact):
    boundary: Boundary


def _tell_every_scene(table: Table, fact: Fact) -> None:
    """Report a fact in the campaign's channel, and in the thread of each scene that has one."""
    table.action_scene = MAIN_SCENE
    for there in table.every_scene():
        if venue := there.peek_scene.venue:
            there.news.whisper(fact, [venue])
        else:
            there.news.tell(fact)


class Pause(Action):
    """Ask the table to stop, and hold every deadline. If the game is paused already, the table is asked again."""

    anonymous = True
    note: str = ""

    def apply(self, table: Table) -> None:
        table.record.nature, clock = "bookkeeping", waiting.clock(table)
        _tell_every_scene(table, Paused(clean_if_any(self.note, "note", limits.SENTENCE), waiting.is_paused(table)))
        table.news.call(sorted(table.campaign.gms), YoursToResume())
        if clock.paused_at is None:
            clock.paused_at = table.now


class Resume(Action):
    """End a pause, and give each deadline back the time that it had left."""

    gm_only, reach = True, "scene"

    def apply(self, table: Table) -> None:
        table.record.nature, clock = "bookkeeping", waiting.clock(table)
        if clock.paused_at is None:
            raise NotPaused
        for deadline in clock.deadlines.values():
            if deadline.due is not None:
                deadline.due += max(0, table.now - clock.paused_at)
        clock.paused_at = None
        _tell_every_scene(table, Resumed())


class AddBoundary(Action):
    """Add a line or a veil. Anyone may turn a veil into a line, but not a line into a veil."""

    anonymous = True
    subject: Words
    kind: Literal["line", "veil"] = "line"

    def apply(self, table: Table) -> None:
        table.record.nature, memory = "bookkeeping", table.docs.add(table.memory)
        new = Boundary(clean(self.subject, "topic", limits.ASPECT), self.kind)
        if old := next((each for each in memory.boundaries if fold(each.topic) == fold(new.topic)), None):
            if old.kind in ("line", new.kind):
                raise AlreadyABoundary(old)
            memory.boundaries.remove(old)
        limits.room_for(len(memory.boundaries), "lines and veils", limits.BOUNDARIES)
        memory.boundaries.append(new)
        table.news.tell(BoundaryAdded(new))


class RemoveBoundary(Action):
    """Remove a line or a veil, and tell the whole table."""

    gm_only, reach = True, "table"
    subject: Key

    def apply(self, table: Table) -> None:
        table.record.nature, boundaries = "bookkeeping", table.memory.boundaries
        found = keyed(self.subject, boundaries, lambda each: each.topic)
        boundaries.remove(found)
        table.news.tell(BoundaryRemoved(found))


class Safety(Topic):
    actions = (Pause, Resume, AddBoundary, RemoveBoundary)

    def options(self, table: Table) -> Iterator[Action]:
        """Propose pausing or resuming, and adding or removing a line."""
        yield Resume() if waiting.is_paused(table) else Pause()
        yield AddBoundary("")
        yield from (RemoveBoundary(key(each.topic)) for each in table.memory.boundaries[:1])
