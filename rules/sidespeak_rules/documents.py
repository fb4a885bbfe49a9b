"""The saved things of one campaign, by id."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, TypeVar

from sidespeak_rules.campaign import Campaign, Clock, Memory
from sidespeak_rules.character import Character, Role
from sidespeak_rules.contest import Contest
from sidespeak_rules.offer import Offer
from sidespeak_rules.request import Draft, Request
from sidespeak_rules.scene import Scene

Document = Campaign | Scene | Clock | Memory | Character | Contest | Offer | Request | Draft
D = TypeVar("D", bound=Document)


class Listing(NamedTuple):
    """Enough of a character to find them without reading their sheet."""

    id: int
    name: str
    role: Role
    player: int | None
    stand_in: int | None
    hidden: bool

    @classmethod
    def of(cls, one: Character) -> "Listing":
        return cls(one.id, one.name, one.role, one.player, one.stand_in, one.hidden)


class Documents:
    """Documents held in memory. A store overrides `peek`, `ids` and `roster` to read them only when asked."""

    def __init__(self, documents: Iterable[Document] = ()) -> None:
        self.held: dict[int, Document] = {document.id: document for document in documents}
        self.dropped: dict[int, Document] = {}
        self.used: set[int] = set()  # what this action relied on, which undo must respect

    def peek(self, key: int) -> Document | None:
        return self.held.get(key)

    def ids(self, kind: type) -> list[int]:
        return sorted(key for key, document in self.held.items() if isinstance(document, kind))

    def roster(self) -> list[Listing]:
        return [Listing.of(one) for one in self.held.values() if isinstance(one, Character)]

    def stamp(self, key: int) -> int:
        """Return a number that changes, and never comes back, whenever the document is saved."""
        return 0

    def find(self, kind: type[D], key: int) -> D | None:
        document = self.held.get(key) or self.peek(key)
        if not isinstance(document, kind):
            return None
        self.used.add(key)
        return document

    def get(self, kind: type[D], key: int) -> D:
        document = self.find(kind, key)
        if document is None:
            raise LookupError(f"no {kind.__name__} {key}")
        return document

    def every(self, kind: type[D]) -> list[D]:
        """Look through one kind, oldest first. Looking is not relying."""
        return [document for key in self.ids(kind) if isinstance(document := self.peek(key), kind)]

    @contextmanager
    def only_looking(self) -> Iterator[None]:
        """Search without the search counting as something that this action relied on."""
        used = set(self.used)
        yield
        self.used = used

    def add(self, document: D) -> D:
        self.held[document.id] = document
        self.dropped.pop(document.id, None)
        return document

    def drop(self, document: Document) -> None:
        self.dropped[document.id] = self.held.pop(document.id)
