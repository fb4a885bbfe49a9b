"""The base class for cards: the rolls, offers and requests that stay on the table until they are answered."""

from dataclasses import dataclass

from sidespeak_rules.state.audience import Viewer
from sidespeak_rules.state.campaign import MAIN_SCENE

IDS_PER_ENTRY = 1000  # a new document's id is its journal entry's number times this, plus a counter
MOST_CARDS = 400  # from one entry, so that its later ids stay free for their descriptions, and for summaries


def number_of(key: int) -> int:
    """Return the number that people use for a card: that of the journal entry that made it."""
    return key // IDS_PER_ENTRY


@dataclass(frozen=True)
class Worded:
    """A fact in its stored form: its code for the rules, and its text for the screen."""

    code: str
    text: str


@dataclass(kw_only=True)
class Card:
    """Something that is shown as one message and may wait for an answer."""

    id: int = 0  # until it is put on the table
    audience: list[int] | None = None  # who may know of it; None is everyone
    venue: int | None = None  # the private thread that it belongs to, if any
    scene: int = MAIN_SCENE
    called: int | None = None  # the user who was last notified that it waits for them

    @property
    def number(self) -> int:
        """The number that people use for the card, which is that of the journal entry that made it."""
        return number_of(self.id)

    @property
    def label(self) -> str:
        """The card's number as text."""
        return str(self.number)

    @property
    def secret(self) -> bool:
        """Say whether it is a secret roll: one that is private, but belongs to no private thread."""
        return self.audience is not None and self.venue is None

    @property
    def room(self) -> Viewer:
        """The viewer that its message is written for."""
        return Viewer.in_thread(self.venue)
