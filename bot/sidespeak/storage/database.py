"""The two ways into the database: one writer at a time, and readers beside it."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from itertools import islice
from typing import Any, TypeVar

from sqlalchemy import Connection, Insert, Table, false, text, update
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import IntegrityError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine

from sidespeak.storage import engines, schema
from sidespeak.storage.engines import StorageError
from sidespeak.storage.tables import campaigns

T = TypeVar("T")
_BATCH = 16
_SAVEPOINT = engines.Frequent(text("SAVEPOINT job"))
_STAGGER = 0.0015  # seconds, about what one action takes


class CommitUnknown(StorageError):
    """The connection failed during the commit, so the work may or may not have been saved."""


@dataclass(eq=False)
class _Job:
    work: Callable[[Connection], Any]
    place: int = 0  # in its batch
    result: Any = None
    error: Exception | None = None

    def run(self, connection: Connection) -> None:
        """Do the work. If it fails, take back its own changes only."""
        self.error = None
        if not connection.in_transaction():
            connection.begin()
        if self.place:
            _SAVEPOINT.first(connection)
        try:
            self.result = self.work(connection)
        except Exception as error:
            if isinstance(error, SQLAlchemyError | OSError) and not isinstance(error, IntegrityError):
                raise  # the database itself has failed, and the whole transaction with it
            self.error = error
            if self.place:
                connection.exec_driver_sql("ROLLBACK TO job")
            else:
                connection.rollback()


async def _run(
    engine: AsyncEngine, work: Callable[[Connection], T], repeatable: Callable[[], bool] = lambda: True
) -> T:
    """A connection can die while it lies in the pool, so work that finds it dead gets one more."""
    async with engine.connect() as connection:
        try:
            return await connection.run_sync(work)
        except (SQLAlchemyError, OSError):
            if not (connection.invalidated and repeatable()):
                raise
    async with engine.connect() as connection:
        return await connection.run_sync(work)


class Database:
    def __init__(self, database_url: str) -> None:
        self.url = engines.address(database_url)
        self.file = engines.sqlite_file(self.url)
        self.reader, self.writer = engines.reader(self.url), engines.writer(self.url)
        self._slots = 1 if self.file else engines.POSTGRES_WRITERS
        self._writing = asyncio.Semaphore(self._slots)  # first come, first served, with no time limit
        self.bulk = asyncio.Lock()  # held with a whole campaign in memory, so that there is only ever one
        self._queue: dict[_Job, None] = {}  # in order of arrival
        self._failed = False  # a write has, so a dead connection may still hold a lock

    async def open(self) -> None:
        await schema.migrate(self.url)
        # This changes nothing, but proves that it could. It holds the file open too, so that a restore sees it in use.
        await self.write(lambda connection: connection.execute(update(campaigns).where(false()).values(version=0)))

    async def close(self) -> None:
        """Let the writes that are already queued finish first."""
        for _ in range(self._slots):
            await self._writing.acquire()
        await self.reader.dispose()
        await self.writer.dispose()
        for _ in range(self._slots):
            self._writing.release()

    async def read(self, work: Callable[[Connection], T]) -> T:
        try:
            return await _run(self.reader, work)
        except (SQLAlchemyError, OSError) as error:
            raise StorageError.of(error) from error

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Return once the work is committed. If it raises, nothing of it is."""
        job = _Job(work)
        self._queue[job] = None
        try:
            async with self._writing:
                if job in self._queue:  # or else an earlier writer has taken it along
                    await self._commit(job)
        finally:
            self._queue.pop(job, None)
        if job.place:  # a batch that all went on at once would hold up every reader behind its cards
            await asyncio.sleep(job.place * _STAGGER)
        if job.error:
            raise job.error
        result: T = job.result
        return result

    async def _commit(self, first: _Job) -> None:
        """SQLite has one writer, so the work that is waiting shares its commit, and the wait for the disk."""
        batch = [first, *islice((job for job in self._queue if job is not first), _BATCH - 1 if self.file else 0)]
        for place, job in enumerate(batch):
            job.place = place
            del self._queue[job]
        committing = False

        def transact(connection: Connection) -> None:
            nonlocal committing
            if self._failed and not self.file:
                self._failed = False
                engines.end_stalled(connection)
            try:
                for job in batch:
                    job.run(connection)
            except (SQLAlchemyError, OSError):
                self._failed = True
                raise
            committing = True
            connection.commit()

        try:
            await _run(self.writer, transact, repeatable=lambda: not committing)
        except BaseException as error:
            known = isinstance(error, SQLAlchemyError | OSError)
            trouble = (
                StorageError.of(error) if isinstance(error, Exception) and known else CommitUnknown("Interrupted.")
            )
            for job in batch:
                job.error = CommitUnknown(str(trouble)) if committing and not self.file else trouble
            if not known:
                raise

    def upsert(self, table: Table) -> Insert:
        statement = (sqlite if self.file else postgresql).insert(table)
        values = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
        upsert: Insert = statement.on_conflict_do_update(index_elements=table.primary_key, set_=values)
        return upsert
