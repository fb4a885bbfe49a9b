"""The journal, read a page at a time on the connection of the move that asks."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sqlalchemy import Connection, bindparam, select, update

from sidespeak.storage import codec
from sidespeak.storage.shelf import Shelf
from sidespeak.storage.tables import journal
from sidespeak_rules.errors import Refused
from sidespeak_rules.journal import Entry

_FIRST_PAGE, _LARGEST_PAGE = 8, 512
_PAGE = (
    select(journal.c.number, journal.c.standing, journal.c.entry)
    .where(journal.c.campaign == bindparam("key"), journal.c.number.between(bindparam("first"), bindparam("last")))
    .order_by(journal.c.number.desc())
    .limit(bindparam("size"))
)
_STANDING_PAGE = _PAGE.where(journal.c.standing)
_UNDO = (
    update(journal)
    .where(journal.c.campaign == bindparam("key"), journal.c.number == bindparam("undone"))
    .values(standing=False)
    .returning(journal.c.images)
)


@dataclass
class Journal:
    connection: Connection
    campaign: int
    version: int
    shelf: Shelf

    def newest_first(self, first: int = 1, last: int | None = None, *, standing: bool = False) -> Iterator[Entry]:
        page = {
            "key": self.campaign,
            "first": first,
            "last": self.version if last is None else last,
            "size": _FIRST_PAGE,
        }
        while True:
            rows = self.connection.execute(_STANDING_PAGE if standing else _PAGE, page).all()
            for _, stands, text in rows:
                entry = codec.decode_entry(text)
                yield entry if stands or entry.nature == "bookkeeping" else replace(entry, undone=True)
            if len(rows) < page["size"]:
                return
            page |= {"last": rows[-1].number - 1, "size": min(page["size"] * 4, _LARGEST_PAGE)}

    def revert(self, entry: Entry) -> None:
        images = self.connection.execute(_UNDO, {"key": self.campaign, "undone": entry.number}).scalar_one()
        if images is None:
            raise Refused(f"Entry {entry.number} is from too long before this campaign was restored to be undone.")
        self.shelf.put_back(codec.IMAGES.validate_json(images))
