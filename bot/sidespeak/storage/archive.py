"""Whole campaigns: copied out, put back, moved to another channel, deleted, and listed by deadline."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import Connection, case, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from sidespeak.storage import codec, store
from sidespeak.storage.database import Database
from sidespeak.storage.shelf import Shelf, Stored
from sidespeak.storage.store import NoCampaign, Ticket
from sidespeak.storage.tables import campaigns, documents, journal, messages
from sidespeak_rules import limits
from sidespeak_rules.campaign import CAMPAIGN, CLOCK, Campaign, Clock
from sidespeak_rules.errors import Refused
from sidespeak_rules.game import Game

_BATCH = 1000


class Line(NamedTuple):
    number: int
    standing: bool
    entry: str
    images: str | None


@dataclass(frozen=True)
class Snapshot:
    version: int
    documents: dict[int, Stored]
    journal: list[Line]

    def game(self, user: int) -> Game:
        return Game(Shelf(self.documents), user, number=self.version + 1)


class Identity(NamedTuple):
    """One campaign at one moment, so that what was confirmed is what gets destroyed."""

    campaign: int
    version: int


class Due(NamedTuple):
    guild: int
    channel: int
    due: int


async def snapshot(
    database: Database, channel: int, check: Callable[[Game], None], user: int
) -> tuple[Identity, Snapshot]:
    """Copy a campaign out. Entries beyond the reach of undo keep their sentences and leave their images behind."""

    def work(connection: Connection) -> tuple[Identity, Snapshot]:
        connection.exec_driver_sql("BEGIN" if database.file else "BEGIN ISOLATION LEVEL REPEATABLE READ")
        try:
            campaign, version, stored = store.load(connection, channel)
            copy = Snapshot(version, stored, [])
            check(copy.game(user))
            ours = journal.c.campaign == campaign
            newest = select(journal.c.number).where(ours, journal.c.standing).order_by(journal.c.number.desc())
            reach = connection.scalar(newest.offset(limits.UNDO_REACH - 1).limit(1)) or 0
            images = case((journal.c.standing & (journal.c.number >= reach), journal.c.images))
            lines = select(journal.c.number, journal.c.standing, journal.c.entry, images).where(ours)
            while page := connection.execute(
                lines.where(journal.c.number > (copy.journal[-1].number if copy.journal else 0))
                .order_by(journal.c.number)
                .limit(_BATCH)
            ).all():
                copy.journal.extend(Line(*row) for row in page)
            return Identity(campaign, version), copy
        finally:
            connection.exec_driver_sql("ROLLBACK")

    return await database.read(work)


def _destroy(connection: Connection, channel: int, confirmed: Identity) -> None:
    locked = connection.execute(store.LOCK, {"here": channel}).first()
    if not locked:
        raise NoCampaign
    if Identity(locked.id, locked.version - 1) != confirmed:
        raise Refused(
            "The campaign has changed since that copy was made, so nothing was touched. Run the command again."
        )
    connection.execute(delete(campaigns).where(campaigns.c.id == locked.id))


async def destroy(database: Database, channel: int, confirmed: Identity) -> None:
    await database.write(lambda connection: _destroy(connection, channel, confirmed))
    if database.file:  # the write-ahead log would otherwise keep the old pages
        await database.read(lambda connection: connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all())


async def restore(database: Database, ticket: Ticket, copy: Snapshot, replacing: Identity | None = None) -> int | None:
    """Put a campaign in a channel, and return its next deadline."""
    clock = Shelf(copy.documents).get(Clock, CLOCK)

    def work(connection: Connection) -> None:
        if replacing:
            _destroy(connection, ticket.channel, replacing)
        founded = insert(campaigns).values(
            guild=ticket.guild, channel=ticket.channel, version=copy.version, due=clock.due
        )
        campaign = connection.execute(founded.returning(campaigns.c.id)).scalar_one()
        connection.execute(insert(documents), [row.row(campaign, key) for key, row in copy.documents.items()])
        for start in range(0, len(copy.journal), _BATCH):
            lines = copy.journal[start : start + _BATCH]
            connection.execute(insert(journal), [{"campaign": campaign, **line._asdict()} for line in lines])

    try:
        await database.write(work)
    except IntegrityError as error:
        raise Refused(store.OCCUPIED) from error
    return clock.due


async def in_guild(database: Database, guild: int) -> dict[int, Campaign]:
    """Return a server's campaigns by channel."""
    query = select(campaigns.c.channel, documents.c.kind, documents.c.body).join_from(campaigns, documents)
    query = query.where(campaigns.c.guild == guild, documents.c.id == CAMPAIGN).order_by(campaigns.c.id)
    rows = await database.read(lambda connection: connection.execute(query).all())
    return {channel: found for channel, kind, body in rows if isinstance(found := codec.decode(kind, body), Campaign)}


async def move(database: Database, old: int, new: int) -> None:
    def work(connection: Connection) -> None:
        moved = update(campaigns).where(campaigns.c.channel == old).values(channel=new)
        campaign = connection.scalar(moved.returning(campaigns.c.id))
        if campaign is None:
            raise Refused("That campaign has just been moved or deleted.")
        connection.execute(delete(messages).where(messages.c.campaign == campaign))

    try:
        await database.write(work)
    except IntegrityError as error:
        raise Refused(store.OCCUPIED) from error


async def deadlines(database: Database, until: int) -> list[Due]:
    query = select(campaigns.c.guild, campaigns.c.channel, campaigns.c.due).where(campaigns.c.due <= until)
    return [Due(*row) for row in await database.read(lambda connection: connection.execute(query).all())]
