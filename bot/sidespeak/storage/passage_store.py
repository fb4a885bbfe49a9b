"""A campaign's passages, kept apart from its other documents so that an action reads only those that it asks for."""

import zlib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select, update

from sidespeak.storage import journal_pages
from sidespeak.storage.engines import FrequentStatement
from sidespeak.storage.journal_store import Journal
from sidespeak.storage.spool import Spool
from sidespeak.storage.tables import campaigns, passages, upsert

_PAGE_ROWS = 128  # other campaigns wait while one page is decoded
_ROWS = select(*passages.c["id", "stamp", "body", "message"]).where(passages.c.campaign == bindparam("key"))
_SOME = _ROWS.where(passages.c.id.in_(bindparam("wanted", expanding=True)))
_PAGE = _ROWS.where(passages.c.id.between(bindparam("first"), bindparam("last"))).order_by("id").limit(_PAGE_ROWS)
_PUT = FrequentStatement(upsert(passages))
_DELETE = FrequentStatement(delete(passages).filter_by(campaign=bindparam("key"), id=bindparam("gone")))
_OURS = campaigns.c.id == bindparam("key")
_COUNT = FrequentStatement(select(campaigns.c.passages).where(_OURS))
_ADD = FrequentStatement(update(campaigns).where(_OURS).values(passages=campaigns.c.passages + bindparam("more")))


class PassageRow(NamedTuple):
    id: int
    stamp: int
    body: str
    message: int | None = None


def some(journal: Journal, keys: Collection[int]) -> list[PassageRow]:
    """Return those of some passages that exist. The query counts as one row towards the journal's read limit."""
    journal.count_read(1)
    return [PassageRow(*row) for row in journal.connection.execute(_SOME, {"key": journal.campaign, "wanted": [*keys]})]


def between(journal: Journal, first: int, last: int) -> Iterator[PassageRow]:
    """Yield the passages whose ids are from `first` to `last`, a page at a time, within the journal's read limit."""
    while True:
        rows = journal.connection.execute(_PAGE, {"key": journal.campaign, "first": first, "last": last}).all()
        journal.count_read(len(rows) or 1)
        yield from (PassageRow(*row) for row in rows)
        if len(rows) < _PAGE_ROWS:
            return
        first = rows[-1].id + 1


def copied_from(journal: Journal, message: int) -> int | None:
    """Return the id of the passage that was copied from a Discord message, if there is one."""
    key: int | None = journal.connection.scalar(
        select(passages.c.id).filter_by(campaign=journal.campaign, message=message)
    )
    return key


def count(journal: Journal) -> int:
    """Return how many passages the campaign has."""
    (held,) = _COUNT.first(journal.connection, key=journal.campaign) or (0,)
    return int(held)


def write(journal: Journal, rows: Mapping[int, PassageRow | None], more: int) -> None:
    """Save some passages, and delete those that are None. `more` is how that changes their number."""
    connection, campaign = journal.connection, journal.campaign
    _PUT.for_each(connection, [{"campaign": campaign, **row._asdict()} for row in rows.values() if row])
    _DELETE.for_each(connection, [{"key": campaign, "gone": key} for key, row in rows.items() if not row])
    _ADD.for_each(connection, [{"key": campaign, "more": more}] if more else [])


@dataclass
class PassageFile:
    """All of a campaign's passages, for an export or a restore, in compressed pages in a temporary file."""

    count: int = 0
    _pages: Spool = field(default_factory=Spool)
    _pending: list[PassageRow] = field(default_factory=list)
    _size: int = 0

    def add(self, row: PassageRow) -> None:
        """Add the next passage, and compress the pending ones once they fill a page."""
        self.count += 1
        self._pending.append(row)
        self._size += len(row.body)
        if self._size >= journal_pages.PAGE_SIZE:
            # Our JSON has no tab or newline in it.
            text = "\n".join("\t".join(map(str, each)) for each in self._pending)
            self._pages.add(str(row.id), zlib.compress(text.encode(), 1))
            self._pending, self._size = [], 0

    def pages(self) -> Iterator[list[PassageRow]]:
        """Yield the passages in order, as many at once as a restore writes in one transaction."""
        for packed in self._pages.values():
            rows = (row.split("\t") for row in zlib.decompress(packed).decode().split("\n"))
            yield [
                PassageRow(int(key), int(stamp), body, None if message == "None" else int(message))
                for key, stamp, body, message in rows
            ]
        if self._pending:
            yield self._pending

    def __iter__(self) -> Iterator[PassageRow]:
        return (row for page in self.pages() for row in page)
