"""What everything that waits on the table has in common."""

from dataclasses import dataclass

from sidespeak_rules.audience import Viewer

IDS_PER_ENTRY = 1000


def number_of(key: int) -> int:
    """Return the number that people use for a card: that of the journal entry that made it."""
    return key // IDS_PER_ENTRY


@dataclass(kw_only=True)
class Card:
    id: int
    audience: list[int] | None = None  # who may see it besides the GM; None is everyone
    venue: int | None = None  # the private thread that it belongs to
    called: int | None = None  # who was last told that it waits on them

    @property
    def number(self) -> int:
        return number_of(self.id)

    @property
    def secret(self) -> bool:
        return self.audience is not None and self.venue is None

    @property
    def room(self) -> Viewer:
        """Whom its message is written for."""
        return Viewer.in_thread(self.venue)
