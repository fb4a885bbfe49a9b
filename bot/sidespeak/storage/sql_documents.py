"""One campaign's documents as the database holds them, decoded only when an action asks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from pydantic_core import from_json
from sqlalchemy import bindparam, delete

from sidespeak.errors import Explained
from sidespeak.storage import codec, tables
from sidespeak.storage.engines import FrequentStatement
from sidespeak.storage.journal_store import Journal
from sidespeak.storage.undo_patches import Patch
from sidespeak_rules.state.campaign import CLOCK, OUTSIDE_THE_JOURNAL
from sidespeak_rules.state.character import Character
from sidespeak_rules.state.documents import Changes, Document, DocumentStore, Listing
from sidespeak_rules.state.journal import Entry
from sidespeak_rules.state.passage import Passage
from sidespeak_rules.state.ruleset import HouseRules

_PUT = FrequentStatement(tables.upsert(tables.documents))
_DELETE = FrequentStatement(delete(tables.documents).filter_by(campaign=bindparam("key"), id=bindparam("gone")))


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


Rows = Mapping[int, Stored | None]  # by id; None for one that is deleted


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
        """Make the contents from stored rows, indexing their ids by kind."""
        by_kind: dict[str, list[int]] = {name: [] for name in codec.KINDS.values()}
        for key in sorted(stored):
            by_kind[stored[key].kind].append(key)
        return cls(version, stored, by_kind)

    @cached_property
    def roster(self) -> list[Listing]:
        return [listing for key in self.by_kind["character"] if (listing := self.stored[key].listing)]

    def after(self, rows: Rows) -> "Contents":
        """Return the next version, with these rows changed."""
        stored, by_kind = dict(self.stored), dict(self.by_kind)
        for key, row in rows.items():
            if not row:
                kind = stored.pop(key).kind
                by_kind[kind] = [each for each in by_kind[kind] if each != key]
                continue
            if key not in stored:
                by_kind[row.kind] = sorted([*by_kind[row.kind], key])
            stored[key] = row
        return Contents(self.version + 1, stored, by_kind)

    def undo_patches(self, rows: Rows) -> Iterator[Patch]:
        """Yield the patches that would undo changing these rows."""
        for key, new in rows.items():
            if key in OUTSIDE_THE_JOURNAL:
                continue
            if old := self.stored.get(key):
                yield Patch.between(key, old.kind, from_json(old.body), from_json(new.body) if new else None)
            elif new:
                yield Patch(key, new.kind, None)


def _same_keys(one: Stored, other: Stored) -> bool:
    """Say whether two JSON bodies seem to have the same number of keys, without decoding them."""
    return one.body.count('":') == other.body.count('":')


class SqlDocuments:
    """The database's `DocumentStore`, for one action.

    Its journal can be read only while the connection of `journal` is open. It can save only if it is given `stamp`, the
    id of the action's interaction.
    """

    def __init__(self, contents: Contents, journal: Journal | None = None, stamp: int | None = None) -> None:
        self.contents = self._original = contents
        self.undone: int | None = None  # the entry that the saved action undid
        self.clock_moved = False  # the saved action changed a deadline
        self._journal = journal
        self._stamp = stamp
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
        keys: list[int] = []
        for name in codec.names_of(kind):
            keys += self.contents.by_kind[name]
        return sorted(keys)

    def roster(self) -> list[Listing]:
        return list(self.contents.roster)

    def differing(self, documents: Iterable[Document]) -> list[int]:
        """Return the ids of the documents that are new or changed, and keep their encodings for `save`."""
        self._encoded = {}
        for document in documents:
            if isinstance(document, HouseRules) and self.holds(document.id):
                continue
            old, new = self.contents.stored.get(document.id), Stored.of(document, self._stamp or 0)
            # A body from before a field was added reads differently, although nothing in it has changed.
            if not old or (old.body != new.body and (_same_keys(old, new) or self.load(document.id) != document)):
                self._encoded[document.id] = document, new
        return list(self._encoded)

    def entries(self, first: int = 1, last: int | None = None, *, standing: bool = False) -> Iterator[Entry]:
        """Yield the journal's entries from `last` back to `first`; with `standing`, only those that stand."""
        if not self._journal:
            return iter(())
        latest = self.contents.version if last is None else min(last, self.contents.version)
        return self._journal.newest_first(first, latest, standing=standing)

    def passages(self, first: int = 1, last: int | None = None) -> Iterator[Passage]:
        """Yield the passages that belong to some journal entries, oldest first."""
        for passage in map(self.load, self.ids(Passage)):
            if isinstance(passage, Passage) and first <= passage.number <= (self.number if last is None else last):
                yield passage

    def before(self, entry: Entry) -> Changes | None:
        """Return the documents that an entry changed, as they were before it, or None if that is not kept."""
        try:
            patches = self._journal.patches(entry.number) if self._journal else None
            return None if patches is None else {patch.id: self._reverted(patch) for patch in patches}
        except (ValueError, LookupError) as error:  # in an edited export, the undo patches may not fit its documents
            raise Explained(f"Entry {entry.number} can't be undone, because its record is damaged.") from error

    def _reverted(self, patch: Patch) -> Document | None:
        """Return a document as it was before a patch, or None if it did not exist then."""
        row = self.contents.stored.get(patch.id)
        if row and row.kind != patch.kind:
            raise ValueError(patch.kind)
        body = patch.reverted(row.body if row else None)
        return codec.decode(patch.kind, body) if body else None

    def save(self, changes: Changes, entry: Entry | None, undone: int | None, withdrawn: Sequence[Entry] = ()) -> None:
        """Write one action's changes and journal entry, and mark the entries that it undid and withdrew."""
        journal = self._journal
        if not journal or self._stamp is None or self.saved:
            raise RuntimeError("Only Store.play can save, and only one action.")
        rows = {key: self._row(document, self._stamp) if document else None for key, document in changes.items()}
        _PUT.for_each(journal.connection, [row.row(journal.campaign, key) for key, row in rows.items() if row])
        _DELETE.for_each(journal.connection, [{"key": journal.campaign, "gone": key} for key in rows if not rows[key]])
        if undone:
            journal.mark_undone(undone)
        if entry:
            journal.record(entry, self._stamp, self.contents.undo_patches(rows))
        for each in withdrawn:
            journal.withdraw(each)
        self.contents, self.undone, self.clock_moved = self.contents.after(rows), undone, CLOCK in rows

    def _row(self, document: Document, stamp: int) -> Stored:
        encoded, row = self._encoded.pop(document.id, (None, None))
        return row if row and encoded is document else Stored.of(document, stamp)
