"""Reading, writing and trimming the journal's table."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import Connection, Select, bindparam, delete, insert, select, update

from sidespeak.storage import codec, undo_patches
from sidespeak.storage.engines import FrequentStatement
from sidespeak.storage.tables import journal
from sidespeak.storage.undo_patches import Patch
from sidespeak_rules import limits
from sidespeak_rules.state.journal import Entry

_FIRST_PAGE, _LARGEST_PAGE = 8, 128  # other campaigns wait while one is decoded
_PAGE = (
    select(journal.c.number, journal.c.standing, journal.c.entry)
    .where(journal.c.campaign == bindparam("key"), journal.c.number.between(bindparam("first"), bindparam("last")))
    .order_by(journal.c.number.desc())
    .limit(bindparam("size"))
)
_STANDING_PAGE = _PAGE.where(journal.c.standing)
_ONE = (journal.c.campaign == bindparam("key")) & (journal.c.number == bindparam("wanted"))
_PATCHES = select(journal.c.images).where(_ONE)
_UNDO = update(journal).where(_ONE).values(standing=False, images=None)
_RECORD = FrequentStatement(insert(journal))
TRIM_EVERY = 100  # actions


class ReadLimitReached(Exception):
    """Raised when more journal entries and passages are read than `Journal.read_limit` allows."""


@dataclass
class Journal:
    """One campaign's journal, on the connection of the action that uses it."""

    connection: Connection
    campaign: int
    read_limit: float = math.inf  # how many more entries and passages may be read

    def count_read(self, rows: int) -> None:
        """Count some rows towards the read limit, or raise if it had been reached already."""
        if self.read_limit <= 0:
            raise ReadLimitReached
        self.read_limit -= rows

    def newest_first(self, first: int, last: int, *, standing: bool) -> Iterator[Entry]:
        """Yield the entries numbered `first` to `last`, newest first, reading a page at a time.

        With `standing`, yield only the actions that have not been undone.
        """
        page = {"key": self.campaign, "first": first, "last": last, "size": _FIRST_PAGE}
        while True:
            rows = self.connection.execute(_STANDING_PAGE if standing else _PAGE, page).all()
            self.count_read(len(rows))
            for _, stands, text in rows:
                entry = codec.decode_entry(text)
                yield entry if stands or entry.nature == "bookkeeping" else replace(entry, undone=True)
            if len(rows) < page["size"]:
                return
            page |= {"last": rows[-1].number - 1, "size": min(page["size"] * 4, _LARGEST_PAGE)}

    def patches(self, number: int) -> list[Patch] | None:
        """Return an entry's undo patches, or None if they are no longer kept."""
        text = self.connection.scalar(_PATCHES, {"key": self.campaign, "wanted": number})
        return None if text is None else undo_patches.decode(text)

    def record(self, entry: Entry, interaction: int, patches: Iterable[Patch]) -> None:
        """Add an entry, with the patches that undo its changes."""
        standing = entry.nature != "bookkeeping"
        row = {
            "campaign": self.campaign,
            "number": entry.number,
            "interaction": interaction,
            "standing": standing,
            "entry": codec.encode_entry(entry),
            "images": undo_patches.encode(list(patches)) if standing else None,
        }
        _RECORD.for_each(self.connection, [row])

    def mark_undone(self, number: int) -> None:
        self.connection.execute(_UNDO, {"key": self.campaign, "wanted": number})

    def withdraw(self, entry: Entry) -> None:
        """Replace the stored entry that has this entry's number, and mark it as withdrawn from the players."""
        rewriting = update(journal).where(_ONE).values(entry=codec.encode_entry(replace(entry, withdrawn=True)))
        self.connection.execute(rewriting, {"key": self.campaign, "wanted": entry.number})

    def trim(self) -> None:
        """Delete the undo patches that have become too old to use since the last trim."""
        too_old = standing_numbers(self.campaign).offset(limits.UNDO_REACH).limit(TRIM_EVERY).correlate(None)
        # The rows are deleted and inserted again, because SQLite does not reuse the space that a shrinking row frees.
        taken = delete(journal).where(
            journal.c.campaign == self.campaign, journal.c.number.in_(too_old), journal.c.images.is_not(None)
        )
        kept = (column for column in journal.c if column is not journal.c.images)
        if rows := self.connection.execute(taken.returning(*kept)).all():
            self.connection.execute(insert(journal), [row._asdict() for row in rows])


def standing_numbers(campaign: int) -> Select[Any]:
    """Return a query for the numbers of a campaign's actions that have not been undone, newest first."""
    standing = select(journal.c.number).where(journal.c.campaign == campaign, journal.c.standing)
    return standing.order_by(journal.c.number.desc())
