"""Playing one action against the database: lock, load, play, and commit with its journal entry."""

import asyncio
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from sys import intern
from typing import Any, Generic, TypeVar

from sqlalchemy import Connection, bindparam, delete, insert, select, update
from sqlalchemy.exc import IntegrityError

from sidespeak.errors import Explained
from sidespeak.storage import message_index, picture_store
from sidespeak.storage.campaign_locks import Lanes
from sidespeak.storage.database import Database
from sidespeak.storage.document_cache import Recent
from sidespeak.storage.engines import Frequent
from sidespeak.storage.journal_store import TRIM_EVERY, Journal, LongRead, trim
from sidespeak.storage.sql_documents import Change, Contents, Shelf, Stored
from sidespeak.storage.tables import campaigns, documents
from sidespeak_rules.engine import pictures
from sidespeak_rules.engine.table import Narrator, Table
from sidespeak_rules.facts import Refused
from sidespeak_rules.game import Game
from sidespeak_rules.maths.dice import BLANK, Dice
from sidespeak_rules.state.campaign import CLOCK, OUTSIDE_THE_JOURNAL, Clock
from sidespeak_rules.state.documents import Keeper, Listing
from sidespeak_rules.state.journal import Entry

T = TypeVar("T")
_QUICK_READ = 1000  # journal entries

_HERE = campaigns.c.channel == bindparam("here")
# Every write starts with this. It is the lock, on PostgreSQL and across processes too.
LOCK = Frequent(
    update(campaigns)
    .where(_HERE)
    .values(version=campaigns.c.version + 1)
    .returning(campaigns.c.id, campaigns.c.version)
)
_VERSION = Frequent(select(campaigns.c.id, campaigns.c.version).where(_HERE))
_LOAD = (
    select(campaigns.c.version, *documents.c["campaign", "id", "kind", "stamp", "body", *Listing._fields[1:]])
    .join_from(campaigns, documents)
    .where(_HERE)
    .order_by(documents.c.id)
)
_DROP = Frequent(delete(documents).where(documents.c.campaign == bindparam("key"), documents.c.id == bindparam("gone")))
_SET_DUE = update(campaigns).where(campaigns.c.id == bindparam("key")).values(due=bindparam("next"))
OCCUPIED = "This channel has a campaign already. Use another channel, or end this one with /campaign delete."


class NoCampaign(Explained):
    text: str = (
        "There is no campaign in this channel. Someone with Manage Channels starts one with /campaign start. "
        "Plain dice work anywhere: try /roll 4dF+2."
    )


@dataclass(frozen=True)
class Ticket:
    """Who is asking, where and when."""

    guild: int
    channel: int
    user: int
    stamp: int  # the interaction's id: unique, and always rising
    now: int
    private_thread: int | None = None
    open_thread: int | None = None

    def table(self, game: Game) -> Table:
        return game.table(self.user, thread=self.private_thread, open_thread=self.open_thread, now=self.now)


@dataclass
class Visit(Generic[T]):
    campaign: int
    shelf: Shelf
    reply: T | None = None
    refusal: Refused | None = None
    due: int | None = None  # set when the next deadline has moved

    @property
    def saved(self) -> bool:
        return self.shelf.saved

    @property
    def version(self) -> int:
        """The campaign's version that `shelf` now holds."""
        return self.shelf.contents.version


class _Unsaved(Exception):
    """Gives the lock back, with the version as it was."""

    def __init__(self, visit: Visit[Any]) -> None:
        self.visit = visit


@dataclass
class _Writer:
    journal: Journal
    upsert: Frequent
    stamp: int
    clock_moved: bool = False
    undone: int | None = None

    def write(self, changes: Sequence[Change], entry: Entry | None, undone: int | None) -> None:
        connection, campaign = self.journal.connection, self.journal.campaign
        if rows := [change.new.row(campaign, change.id) for change in changes if change.new]:
            self.upsert.for_each(connection, rows)
        if gone := [{"key": campaign, "gone": change.id} for change in changes if not change.new]:
            _DROP.for_each(connection, gone)
        if undone:
            self.journal.mark_undone(undone)
            self.undone = undone
        if entry:
            self.journal.record(
                entry, self.stamp, [change for change in changes if change.id not in OUTSIDE_THE_JOURNAL]
            )
        self.clock_moved = any(change.id == CLOCK for change in changes)

    def withdraw(self, entry: Entry) -> None:
        self.journal.rewrite(replace(entry, withdrawn=True))


def load(connection: Connection, channel: int) -> tuple[int, Contents]:
    """Read a campaign in one statement, which is one consistent moment."""
    rows = connection.execute(_LOAD, {"here": channel}).all()
    if not rows:
        raise NoCampaign
    stored = {
        key: Stored(intern(kind), stamp, body, Listing(key, name, role, *rest) if role else None)
        for _, _, key, kind, stamp, body, name, role, *rest in rows
    }
    return rows[0].campaign, Contents.of(rows[0].version, stored)


def next_due(keeper: Keeper) -> int | None:
    clock = keeper.load(CLOCK)
    return clock.due if isinstance(clock, Clock) else None


class Store:
    def __init__(self, database: Database, dice: Dice, narrator: Narrator) -> None:
        self.database = database
        self.dice = dice
        self.narrator = narrator
        self._upsert = Frequent(database.upsert(documents))
        self._recent = Recent()
        self.postbook = message_index.Postbook(database)
        self._writes, self._long_reads = Lanes(), Lanes()
        self._reading_at_length = asyncio.Lock()

    async def look(self, ticket: Ticket, work: Callable[[Game], T]) -> Visit[T]:
        """Run something that saves nothing. If it proves long, it starts again where no quick one waits behind it."""

        def read(allowance: float, connection: Connection) -> Visit[T]:
            campaign, version = _VERSION.first(connection, here=ticket.channel) or (0, 0)
            contents = self._recent.get(campaign, version)
            if not contents:
                campaign, contents = load(connection, ticket.channel)
            shelf = Shelf(contents, Journal(connection, campaign, allowance))
            try:
                return Visit(campaign, shelf, work(Game(shelf, BLANK, self.narrator)))
            except Refused as refusal:
                return Visit(campaign, shelf, refusal=refusal)

        try:
            return await self.database.read(partial(read, _QUICK_READ))
        except LongRead:
            async with self._long_reads.turn(ticket.channel), self._reading_at_length:
                return await self.database.read(partial(read, math.inf))

    async def play(
        self,
        ticket: Ticket,
        work: Callable[[Game], T],
        *,
        founding: bool = False,
        uploads: picture_store.Pictures | None = None,
        mail: Callable[[T, str | None], str | None] = lambda _reply, _undone: None,
    ) -> Visit[T]:
        """Run something that plays at most one action. If it is refused, even afterwards, nothing is saved."""

        def write(connection: Connection) -> Visit[T]:
            campaign, contents = self._lock(connection, ticket, founding=founding)
            journal = Journal(connection, campaign)
            writer = _Writer(journal, self._upsert, ticket.stamp)
            shelf = Shelf(contents, journal, writer)
            try:
                reply = work(Game(shelf, self.dice, self.narrator))
            except Refused as refusal:
                raise _Unsaved(Visit(campaign, Shelf(contents), refusal=refusal)) from None
            visit = Visit(campaign, shelf, reply)
            if not visit.saved:
                raise _Unsaved(visit)
            if packed := mail(
                reply, self.postbook.put_by(connection, campaign, writer.undone) if writer.undone else None
            ):
                message_index.owe(connection, campaign, visit.version, packed, ticket.now)
            if uploads:
                held = {picture.key for picture in pictures.held(Game(shelf).table(0))}
                picture_store.add(connection, campaign, visit.version, uploads, held)
            if writer.clock_moved:
                visit.due = next_due(shelf)
                connection.execute(_SET_DUE, {"key": campaign, "next": visit.due})
            if visit.version % TRIM_EVERY == 0:
                trim(connection, campaign)
                message_index.trim(connection, campaign)
            return visit

        try:
            async with self._writes.turn(ticket.channel):
                visit = await self.database.write(write)
        except _Unsaved as unsaved:
            return unsaved.visit
        except IntegrityError as error:
            raise Explained(OCCUPIED if founding else "That has been done already, and counts once.") from error
        self._recent.put(visit.campaign, visit.shelf.contents)
        return visit

    def _lock(self, connection: Connection, ticket: Ticket, *, founding: bool) -> tuple[int, Contents]:
        if founding:
            connection.execute(insert(campaigns).values(guild=ticket.guild, channel=ticket.channel, version=0))
        locked = LOCK.first(connection, here=ticket.channel)
        if not locked:
            raise NoCampaign
        campaign, version = locked[0], locked[1] - 1  # the lock has raised it already
        if founding:
            return campaign, Contents.of(version, {})
        contents = self._recent.get(campaign, version)
        return campaign, contents or replace(load(connection, ticket.channel)[1], version=version)
