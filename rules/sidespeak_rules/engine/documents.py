"""One action's working copies of a campaign's documents. The keeper sees none of it until the action is whole."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TypeVar

from sidespeak_rules.state.character import Character
from sidespeak_rules.state.documents import Changes, Document, DocumentStore, Listing
from sidespeak_rules.text import NotThere

D = TypeVar("D", bound=Document)


class Documents:
    def __init__(self, store: DocumentStore) -> None:
        self.store = store
        self.held: dict[int, Document] = {}
        self.gone: dict[int, Document | None] = {}  # each as it left, or None if an undo has unmade it
        self.used: set[int] = set()  # what this action relied on, which undo must respect

    def peek(self, key: int) -> Document | None:
        if key not in self.held and key not in self.gone and (document := self.store.load(key)):
            self.held[key] = document
        return self.held.get(key)

    def find(self, kind: type[D], key: int) -> D | None:
        document = self.held.get(key) or self.peek(key)
        if not isinstance(document, kind):
            return None
        self.used.add(key)
        return document

    def get(self, kind: type[D], key: int) -> D:
        document = self.find(kind, key)
        if document is None:
            raise NotThere
        return document

    def ids(self, kind: type) -> list[int]:
        held = [key for key, document in self.held.items() if isinstance(document, kind)]
        return sorted({*self.store.ids(kind), *held} - self.gone.keys())

    def every(self, kind: type[D]) -> list[D]:
        """Look through one kind, oldest first. Looking is not relying."""
        return [document for key in self.ids(kind) if isinstance(document := self.peek(key), kind)]

    def roster(self) -> list[Listing]:
        listings = {one.id: one for one in self.store.roster()}
        listings.update({key: Listing.of(one) for key, one in self.held.items() if isinstance(one, Character)})
        for key in self.gone:
            listings.pop(key, None)
        return list(listings.values())

    @contextmanager
    def only_looking(self) -> Iterator[None]:
        """Search without the search counting as something that this action relied on."""
        used = set(self.used)
        yield
        self.used = used

    def add(self, document: D) -> D:
        self.held[document.id] = document
        self.gone.pop(document.id, None)
        return document

    def drop(self, document: Document) -> None:
        self.gone[document.id] = self.held.pop(document.id)

    def put_back(self, changes: Changes) -> None:
        for key, document in changes.items():
            if document:
                self.add(document)
            else:
                self.held.pop(key, None)
                self.gone[key] = None

    def changes(self) -> Changes:
        changes: dict[int, Document | None] = {key: self.held[key] for key in self.store.differing(self.held.values())}
        changes |= {key: None for key in self.gone if self.store.holds(key)}
        return dict(sorted(changes.items()))
