"""One campaign's documents as the database holds them, decoded only when an action asks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol

from pydantic_core import from_json

from sidespeak.errors import Explained
from sidespeak.storage import codec
from sidespeak.storage.undo_patches import Patch
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.documents import Changes, Document, DocumentStore, Listing
from sidespeak_rules.state.journal import Entry
from sidespeak_rules.state.ruleset import HouseRules


class Stored(NamedTuple):
    """A document as a row of the database holds it."""

    kind: str
    stamp: int
    body: str
    listing: Listing | None

    @classmethod
    def of(cls, document: Document, stamp: int) -> "Stored":
        listing = Listing.of(document) if isinstance(document, Character) else None
        return cls(codec.KINDS[type(document)], stamp, codec.encode(document), listing)

    def row(self, campaign: int, key: int) -> dict[str, object]:
        listing = self.listing._asdict() if self.listing else dict.fromkeys(Listing._fields)
        return listing | {"campaign": campaign, "id": key, "kind": self.kind, "stamp": self.stamp, "body": self.body}


@dataclass(frozen=True)
class Change:
    """One document's row before and after an action. None means that it does not exist."""

    id: int
    old: Stored | None
    new: Stored | None

    @property
    def kind(self) -> str:
        return next(each.kind for each in (self.old, self.new) if each)

    def undo_patch(self) -> Patch:
        if not self.old:
            return Patch(self.id, self.kind, None)
        new = from_json(self.new.body) if self.new else None
        return Patch.between(self.id, self.kind, from_json(self.old.body), new)


@dataclass(frozen=True)
class Contents:
    """A campaign's rows at one version.

    It is never changed in place, so it can be shared.
    """

    version: int
    stored: dict[int, Stored]
    by_kind: Mapping[str, Sequence[int]]

    @classmethod
    def of(cls, version: int, stored: dict[int, Stored]) -> "Contents":
        by_kind: dict[str, list[int]] = {name: [] for name in codec.KINDS.values()}
        for key in sorted(stored):
            by_kind[stored[key].kind].append(key)
        return cls(version, stored, by_kind)

    @cached_property
    def roster(self) -> list[Listing]:
        return [listing for key in self.by_kind["character"] if (listing := self.stored[key].listing)]

    def after(self, changes: Iterable[Change]) -> "Contents":
        """Return the next version, with these changes made."""
        stored, by_kind = dict(self.stored), dict(self.by_kind)
        for change in changes:
            if not change.new:
                del stored[change.id]
                by_kind[change.kind] = [key for key in by_kind[change.kind] if key != change.id]
                continue
            stored[change.id] = change.new
            if not change.old:
                by_kind[change.kind] = sorted([*by_kind[change.kind], change.id])
        return Contents(self.version + 1, stored, by_kind)


class JournalReader(Protocol):
    """What `SqlDocuments` needs in order to read the journal."""

    def newest_first(self, first: int, last: int, *, standing: bool) -> Iterator[Entry]: ...

    def patches(self, number: int) -> list[Patch] | None: ...


class Writer(Protocol):
    """What `SqlDocuments` needs in order to save one action's changes."""

    @property
    def stamp(self) -> int: ...

    def write(self, changes: Sequence[Change], entry: Entry | None, undone: int | None) -> None: ...

    def withdraw(self, entry: Entry) -> None: ...


def _same_keys(one: Stored, other: Stored) -> bool:
    """Say whether two JSON bodies seem to have the same number of keys, without decoding them."""
    return one.body.count('":') == other.body.count('":')


class SqlDocuments:
    """The database's `DocumentStore`, for one action.

    Its journal can be read only while the connection of `journal` is open.
    """

    def __init__(self, contents: Contents, journal: JournalReader | None = None, writer: Writer | None = None) -> None:
        self.contents = self._original = contents
        self._journal = journal
        self._writer = writer
        self._encoded: dict[int, tuple[Document, Stored]] = {}  # by `differing`, so that `save` need not do it again

    @property
    def number(self) -> int:
        return self.contents.version + 1

    @property
    def saved(self) -> bool:
        return self.contents is not self._original

    def as_it_was(self) -> DocumentStore:
        """Return a read-only view of the campaign as it was before the action."""
        return SqlDocuments(self._original, self._journal)

    def stamp(self, key: int) -> int:
        """Return the id of the interaction that last changed a document, or 0 if there is no such document."""
        row = self.contents.stored.get(key)
        return row.stamp if row else 0

    def holds(self, key: int) -> bool:
        return key in self.contents.stored

    def load(self, key: int) -> Document | None:
        row = self.contents.stored.get(key)
        return codec.decode(row.kind, row.body) if row else None

    def ids(self, kind: type) -> list[int]:
        return sorted(key for name in codec.names_of(kind) for key in self.contents.by_kind[name])

    def roster(self) -> list[Listing]:
        return list(self.contents.roster)

    def differing(self, documents: Iterable[Document]) -> list[int]:
        stamp = self._writer.stamp if self._writer else 0
        self._encoded = {}
        for document in documents:
            if isinstance(document, HouseRules) and self.holds(document.id):
                continue
            old, new = self.contents.stored.get(document.id), Stored.of(document, stamp)
            # A body from before a field was added reads differently, although nothing in it has changed.
            if not old or (old.body != new.body and (_same_keys(old, new) or self.load(document.id) != document)):
                self._encoded[document.id] = document, new
        return list(self._encoded)

    def entries(self, first: int = 1, last: int | None = None, *, standing: bool = False) -> Iterator[Entry]:
        if not self._journal:
            return iter(())
        latest = self.contents.version if last is None else min(last, self.contents.version)
        return self._journal.newest_first(first, latest, standing=standing)

    def before(self, entry: Entry) -> Changes | None:
        try:
            patches = self._journal.patches(entry.number) if self._journal else None
            return None if patches is None else {patch.id: self._reverted(patch) for patch in patches}
        except (ValueError, LookupError) as error:  # in an edited export, the undo patches may not fit its documents
            raise Explained(f"Entry {entry.number} can't be undone, because its record is damaged.") from error

    def _reverted(self, patch: Patch) -> Document | None:
        row = self.contents.stored.get(patch.id)
        if row and row.kind != patch.kind:
            raise ValueError(patch.kind)
        body = patch.reverted(row.body if row else None)
        return codec.decode(patch.kind, body) if body else None

    def save(self, changes: Changes, entry: Entry | None, undone: int | None, withdrawn: Sequence[Entry] = ()) -> None:
        if not self._writer or self.saved:
            raise RuntimeError("Only Store.play can save, and only one action.")
        rows = [
            Change(key, self.contents.stored.get(key), self._row(document, self._writer.stamp) if document else None)
            for key, document in changes.items()
        ]
        self._writer.write(rows, entry, undone)
        for each in withdrawn:
            self._writer.withdraw(each)
        self.contents = self.contents.after(rows)

    def _row(self, document: Document, stamp: int) -> Stored:
        encoded, row = self._encoded.pop(document.id, (None, None))
        return row if row and encoded is document else Stored.of(document, stamp)
