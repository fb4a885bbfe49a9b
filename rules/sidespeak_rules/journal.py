"""What happened, in plain sentences. Public and private events are different types."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from typing import Literal, Protocol

from sidespeak_rules.audience import Viewer


@dataclass(frozen=True)
class News:
    text: str
    card: int | None = None  # the card that already shows it
    big: bool = False  # worth a line in the recap
    spoken: bool = True  # false when a view says it better
    aloud: bool = False  # worth a new message even though its card shows it
    everyone: bool = False  # for the whole table, even if the action was private
    befell: tuple[int, ...] = ()  # the characters that it changed, whose players must not miss it
    kind: Literal["news"] = "news"


@dataclass(frozen=True)
class Secret:
    text: str
    to: tuple[int, ...] = ()  # who may read it besides the GM
    kind: Literal["secret"] = "secret"


@dataclass(frozen=True)
class Tally:
    """A number for the recap; it is never shown as it stands."""

    what: Literal["fate points", "advances", "dice"]
    character: int
    amount: int
    opening: bool = False  # a starting balance or a correction: not earned, and not spent
    reverses: bool = False  # it takes back what was earned, or gives back what was spent
    kind: Literal["tally"] = "tally"


Event = News | Secret | Tally
# final: it rolled dice or bought a story effect. removal: a character left the campaign.
Nature = Literal["plain", "final", "removal", "draft", "bookkeeping"]


@dataclass(frozen=True)
class Entry:
    number: int
    user: int
    at: int
    nature: Nature
    events: list[Event]
    audience: list[int] | None  # set for a secret roll, and for play in a private thread
    changed: list[int]
    used: list[int]
    venue: int | None = None  # the private thread that it belonged to
    undone: bool = False

    def text_for(self, viewer: Viewer) -> str:
        return " ".join(event.text for event in self.told(viewer))

    def told(self, viewer: Viewer) -> list[News | Secret]:
        """Return what one viewer may know of it."""
        return [
            event for event in self.events if not isinstance(event, Tally) and viewer.knows(self.audience_of(event))
        ]

    def audience_of(self, event: News | Secret) -> Collection[int] | None:
        if isinstance(event, Secret):
            return event.to
        return None if event.everyone else self.audience


class History(Protocol):
    def newest_first(self, first: int = 1, last: int | None = None, *, standing: bool = False) -> Iterator[Entry]:
        """Yield entries lazily; with `standing`, only actions that are not undone."""

    def revert(self, entry: Entry) -> None:
        """Put the documents back as they were before an entry, or refuse if that is no longer known."""


class NoHistory:
    """The history of a game that nobody is saving."""

    def newest_first(self, first: int = 1, last: int | None = None, *, standing: bool = False) -> Iterator[Entry]:
        return iter(())

    def revert(self, entry: Entry) -> None:
        raise LookupError(entry.number)
