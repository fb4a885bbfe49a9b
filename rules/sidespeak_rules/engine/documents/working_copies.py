"""One action's working copies of a campaign's documents."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import TypeVar

from sidespeak_rules import limits
from sidespeak_rules.state.campaign import Campaign
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.documents import Changes, Document, DocumentStore, Listing
from sidespeak_rules.state.passage import Passage
from sidespeak_rules.state.ruleset import HouseRules
from sidespeak_rules.state.scene import Scene
from sidespeak_rules.text import NotThere

D = TypeVar("D", bound=Document)
_CACHED = (Campaign, HouseRules, Scene)  # a table keeps these at hand


class Documents:
    """Loads documents as an action asks for them, and tracks which it uses and changes.

    The document store sees none of the changes until the whole action has succeeded.
    """

    def __init__(self, store: DocumentStore) -> None:
        self.store = store
        self.held: dict[int, Document] = {}  # those loaded or added so far
        self.gone: dict[int, Document | None] = {}  # each as it was when dropped, or None if an undo removed it
        self.used: set[int] = set()  # what this action relied on, which undo must respect
        self.caches: list[Callable[[], None]] = []  # a function for each table, which clears what it has looked up

    def peek(self, key: int) -> Document | None:
        """Return a document, without recording that the action depends on it."""
        if key not in self.held and key not in self.gone and (document := self.store.load(key)):
            self.held[key] = document
        return self.held.get(key)

    def peek_as(self, kind: type[D], key: int | None) -> D | None:
        """Return a document as `peek` does, but only if there is one of this kind."""
        document = self.peek(key) if key else None
        return document if isinstance(document, kind) else None

    def peek_all(self, kind: type[D], keys: Iterable[int]) -> list[D]:
        """Return those of some documents that are there and of this kind, as `peek` does."""
        return [document for document in map(self.peek, keys) if isinstance(document, kind)]

    def loaded(self, kind: type[D]) -> list[D]:
        """Return the documents of one kind that the action has loaded or added, and so may have changed."""
        return [document for document in self.held.values() if isinstance(document, kind)]

    def find(self, kind: type[D], key: int) -> D | None:
        """Return a document of this kind or None, and record that the action depends on it."""
        document = self.held.get(key) or self.peek(key)
        if not isinstance(document, kind):
            return None
        self.used.add(key)
        return document

    def get(self, kind: type[D], key: int) -> D:
        """Return a document as `find` does, but raise `NotThere` if there is none."""
        document = self.find(kind, key)
        if document is None:
            raise NotThere
        return document

    def ids(self, kind: type) -> list[int]:
        """List the ids of the documents of one kind, counting what this action has added and dropped."""
        held = [key for key, document in self.held.items() if isinstance(document, kind)]
        return sorted({*self.store.ids(kind), *held} - self.gone.keys())

    def every(self, kind: type[D]) -> list[D]:
        """Return all documents of one kind, oldest first, without recording that the action depends on them."""
        return self.peek_all(kind, self.ids(kind))

    def roster(self) -> list[Listing]:
        """List a summary of every character, including this action's changes."""
        listings = {one.id: one for one in self.store.roster()}
        listings.update({key: Listing.of(one) for key, one in self.held.items() if isinstance(one, Character)})
        for key in self.gone:
            listings.pop(key, None)
        return list(listings.values())

    def in_scene(self, scene: int) -> list[Character]:
        """Return the characters in a scene, in the order of the roster, without loading any others."""
        stored = {one.id: one.scene for one in self.store.roster()}
        for key, stored_scene in stored.items():
            if stored_scene == scene and key not in self.held:
                self.peek(key)
        found = map(self.held.get, dict.fromkeys([*stored, *self.held]))
        return [one for one in found if isinstance(one, Character) and one.is_in(scene)]

    @contextmanager
    def only_looking(self) -> Iterator[None]:
        """Keep whatever is read inside this block from being recorded as something that the action depends on."""
        used = set(self.used)
        yield
        self.used = used

    def add(self, document: D) -> D:
        """Add a new document, to be saved with the action, and return it."""
        if isinstance(document, Passage) and not self.store.holds(document.id):
            unsaved = sum(not self.store.holds(each.id) for each in self.loaded(Passage))
            most = limits.PASSAGES * (1 if document.text else limits.LEEWAY)  # so that scenes can still be ended
            limits.room_for(self.store.passage_count() + unsaved, "passages of the story", most)
        self.held[document.id] = document
        self.gone.pop(document.id, None)
        if isinstance(document, _CACHED):
            self.clear_caches()
        return document

    def drop(self, document: Document) -> None:
        """Mark a loaded document to be deleted when the action is saved."""
        self.gone[document.id] = self.held.pop(document.id)
        if isinstance(document, _CACHED):
            self.clear_caches()

    def put_back(self, changes: Changes) -> None:
        """Restore documents to earlier versions, for an undo."""
        for key, document in changes.items():
            if document:
                self.add(document)
            else:
                self.held.pop(key, None)
                self.gone[key] = None
        self.clear_caches()

    def clear_caches(self) -> None:
        """Make every table look up the campaign, its rules and its scene again."""
        for clear in self.caches:
            clear()

    def changes(self) -> Changes:
        """Return the documents that differ from the store's, with None for each that was dropped."""
        changes: dict[int, Document | None] = {key: self.held[key] for key in self.store.differing(self.held.values())}
        changes |= {key: None for key in self.gone if self.store.holds(key)}
        return dict(sorted(changes.items()))
