"""The journal: read a page at a time on the connection of the move that asks, undone, and trimmed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from sidespeak.storage import codec, images
from sidespeak.storage.shelf import Shelf
from sidespeak.storage.tables import journal
from sidespeak_rules import limits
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
_UNDONE = (journal.c.campaign == bindparam("key")) & (journal.c.number == bindparam("undone"))
_IMAGES = select(journal.c.images).where(_UNDONE)
_UNDO = update(journal).where(_UNDONE).values(standing=False, images=None)
TRIM_EVERY = 100  # actions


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
        undone = {"key": self.campaign, "undone": entry.number}
        text = self.connection.execute(_IMAGES, undone).scalar_one()
        if text is None:
            raise Refused(f"Entry {entry.number} is too old to be undone. Correct the sheet with /character set.")
        try:
            self.shelf.put_back(images.decode(text))
        except (ValueError, LookupError) as error:  # an edited export's images need not fit its documents
            raise Refused(f"Entry {entry.number} can't be undone, because its record is damaged.") from error
        self.connection.execute(_UNDO, undone)


def trim(connection: Connection, campaign: int) -> None:
    """Drop the images that have passed out of undo's reach since the last time."""
    ours = journal.c.campaign == campaign
    newest = select(journal.c.number).where(ours, journal.c.standing).order_by(journal.c.number.desc())
    passed = newest.offset(limits.UNDO_REACH).limit(TRIM_EVERY).correlate(None)
    # Written anew, because SQLite does not reuse the room that a row frees by shrinking where it is.
    taken = delete(journal).where(ours, journal.c.number.in_(passed), journal.c.images.is_not(None))
    kept = (column for column in journal.c if column is not journal.c.images)
    if rows := connection.execute(taken.returning(*kept)).all():
        connection.execute(insert(journal), [row._asdict() for row in rows])
