"""What happened, in plain sentences. Public and private events are different types."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal, Protocol


@dataclass(frozen=True)
class News:
    text: str
    card: int | None = None  # the card that already shows it
    big: bool = False  # worth a line in the recap
    spoken: bool = True  # false when a view says it better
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
    undone: bool = False

    def sentences(self, reader: int | None, *, gm: bool = False) -> list[str]:
        return [event.text for event in self.told(reader, gm=gm)]

    def told(self, reader: int | None, *, gm: bool = False) -> list[News | Secret]:
        """Return what one reader may know of it; a reader of None is everyone."""
        present = gm or self.audience is None or reader in self.audience
        return [
            event
            for event in self.events
            if (isinstance(event, News) and present) or (isinstance(event, Secret) and (gm or reader in event.to))
        ]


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
