"""Audiences and viewers, which decide who may know a thing.

An audience is a list of Discord ids, of people and of private threads. A thread stands for whoever has acted in it. The
GM is in every audience, and None is the whole table.
"""

from collections.abc import Collection
from dataclasses import dataclass

FORGOTTEN = -1  # in place of the id of a user who asked to be forgotten; no viewer has it


@dataclass(frozen=True)
class Viewer:
    """Whom something is shown to: one person with their threads, everyone in one thread, or the whole table."""

    ids: frozenset[int] = frozenset()
    gm: bool = False

    @classmethod
    def in_thread(cls, thread: int | None) -> "Viewer":
        """Return the viewer for everyone in a private thread, or for the whole table if there is no thread."""
        return EVERYONE if thread is None else cls(frozenset([thread]))

    def knows(self, audience: Collection[int] | None) -> bool:
        """Say whether this viewer is part of an audience."""
        return audience is None or self.gm or not self.ids.isdisjoint(audience)


EVERYONE, GM = Viewer(), Viewer(gm=True)
