"""What everything that waits on the table has in common."""

from dataclasses import dataclass

from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.campaign import MAIN_SCENE

IDS_PER_ENTRY = 1000


def number_of(key: int) -> int:
    """Return the number that people use for a card: that of the journal entry that made it."""
    return key // IDS_PER_ENTRY


@dataclass(frozen=True)
class Worded:
    """A fact as it is kept: its code for the rules, and the words that it was given for the screen."""

    code: str
    text: str


@dataclass(kw_only=True)
class Card:
    id: int = 0  # until it is put on the table
    audience: list[int] | None = None
    venue: int | None = None  # the private thread that it belongs to
    scene: int = MAIN_SCENE
    called: int | None = None  # who was last told that it waits on them

    @property
    def number(self) -> int:
        return number_of(self.id)

    @property
    def label(self) -> str:
        return str(self.number)

    @property
    def secret(self) -> bool:
        return self.audience is not None and self.venue is None

    @property
    def room(self) -> Viewer:
        """Whom its message is written for."""
        return Viewer.in_thread(self.venue)
