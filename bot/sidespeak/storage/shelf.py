"""One campaign's documents as the database holds them, decoded only when a move asks."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from pydantic_core import from_json

from sidespeak.storage import codec
from sidespeak.storage.images import Image
from sidespeak_rules.character import Character
from sidespeak_rules.documents import Document, Documents, Listing


class Stored(NamedTuple):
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
    id: int
    old: Stored | None
    new: Stored | None

    def image(self) -> Image:
        kind = next(each.kind for each in (self.old, self.new) if each)
        if not self.old:
            return Image(self.id, kind, None)
        return Image.between(self.id, kind, from_json(self.old.body), from_json(self.new.body) if self.new else None)


class Shelf(Documents):
    def __init__(self, stored: dict[int, Stored]) -> None:
        """Take rows in the order of their ids. They are never changed in place, so they can be shared."""
        super().__init__()
        self.stored = stored
        self.undone: set[int] = set()  # documents that an undo has unmade

    def _gone(self) -> set[int]:
        return self.dropped.keys() | self.undone

    def peek(self, key: int) -> Document | None:
        if key not in self.held and key in self.stored and key not in self.dropped and key not in self.undone:
            self.held[key] = codec.decode(self.stored[key].kind, self.stored[key].body)
        return self.held.get(key)

    def ids(self, kind: type) -> list[int]:
        name = codec.KINDS[kind]
        return sorted(
            {key for key, row in self.stored.items() if row.kind == name}.union(super().ids(kind)) - self._gone()
        )

    def roster(self) -> list[Listing]:
        listings = {key: row.listing for key, row in self.stored.items() if row.listing}
        listings.update({one.id: one for one in super().roster()})
        for key in self._gone():
            listings.pop(key, None)
        return list(listings.values())

    def stamp(self, key: int) -> int:
        return self.stored[key].stamp if key in self.stored else 0

    def put_back(self, images: Iterable[Image]) -> None:
        for image in images:
            row = self.stored.get(image.id)
            if body := image.reverted(row.body if row else None):
                self.add(codec.decode(image.kind, body))
            else:
                self.held.pop(image.id, None)
                self.undone.add(image.id)

    def changes(self, stamp: int) -> list[Change]:
        found = [Change(key, self.stored[key], None) for key in self._gone() if key in self.stored]
        for key, document in self.held.items():
            old, new = self.stored.get(key), Stored.of(document, stamp)
            if not old or old.body != new.body:
                found.append(Change(key, old, new))
        return sorted(found, key=lambda change: change.id)

    def saved(self, changes: Iterable[Change]) -> None:
        stored = dict(self.stored)
        for change in changes:
            if change.new:
                stored[change.id] = change.new
            else:
                del stored[change.id]
        self.stored = stored
