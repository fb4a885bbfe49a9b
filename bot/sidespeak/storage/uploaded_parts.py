"""The parts of an export that someone has sent to be restored, kept until the rest of them arrive."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, delete, func, select, tuple_, update

from sidespeak.errors import Explained
from sidespeak.storage.database import Database
from sidespeak.storage.tables import export_parts, upsert

KEPT_SECONDS = 24 * 3600  # after the latest part of an export arrives
MOST_BYTES = 300 * 2**20  # from one sender, which is two of the largest exports


class Upload(NamedTuple):
    """One export that one person is sending to one channel."""

    sender: int
    channel: int
    export: str


class Progress(NamedTuple):
    """How much of an export has arrived."""

    numbers: set[int]  # of the parts that have now arrived
    repeated: bool  # this part had arrived before
    other_exports: list[str]  # that the same person has begun to send to this channel


def _matching(upload: Upload) -> ColumnElement[bool]:
    return and_(*(export_parts.c[name] == value for name, value in upload._asdict().items()))


async def add(database: Database, upload: Upload, number: int, content: bytes, now: int) -> Progress:
    """Keep one part, and say what has arrived so far."""
    discard_at, part = now + KEPT_SECONDS, export_parts.c

    def keep(connection: Connection) -> bool:
        """Store the part and put off the upload's expiry. Return True if the part was already there."""
        renewed = update(export_parts).where(_matching(upload)).values(discard_at=discard_at)
        if number in connection.scalars(renewed.returning(part.number)).all():
            return True
        held = connection.scalar(select(func.sum(func.length(part.content))).where(part.sender == upload.sender))
        if (held or 0) + len(content) > MOST_BYTES:
            raise Explained(
                f"Your unfinished restores would pass {MOST_BYTES // 2**20} MB, so I did not keep this part. "
                "I discard their parts after a day. Send it again then."
            )
        row = {**upload._asdict(), "number": number, "discard_at": discard_at, "content": content}
        connection.execute(upsert(export_parts), row)
        return False

    repeated = await database.write(keep)
    # Read after the commit, so that of two parts that arrive together, at least one sees the other.
    here = select(part.export, part.number).where(part.sender == upload.sender, part.channel == upload.channel)
    rows = await database.rows(here)
    numbers = {number for export, number in rows if export == upload.export}
    return Progress(numbers, repeated, sorted({export for export, _ in rows} - {upload.export}))


async def content(database: Database, upload: Upload, number: int) -> bytes | None:
    """Return the bytes of one part, or None if it is not stored."""
    query = select(export_parts.c.content).where(_matching(upload), export_parts.c.number == number)
    return next(iter(await database.values(query)), None)


async def discard(database: Database, upload: Upload) -> None:
    await _erase(database, _matching(upload))


async def sweep(database: Database, now: int) -> None:
    """Erase the parts of restores that were never finished."""
    await _erase(database, export_parts.c.discard_at <= now)


async def _erase(database: Database, which: ColumnElement[bool]) -> None:
    """Erase parts one at a time, so that no campaign waits long to write."""
    first = select(*export_parts.primary_key).where(which).limit(1).correlate(None)
    erase_one = delete(export_parts).where(tuple_(*export_parts.primary_key).in_(first))
    while await database.rows(first):
        await database.change(erase_one)
