"""The two ways into the database: one writer at a time, and readers beside it."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from sqlalchemy import Connection, Table
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import IntegrityError, SQLAlchemyError
from sqlalchemy.sql import Executable

from sidespeak.storage import engines, schema
from sidespeak.storage.engines import StorageError

T = TypeVar("T")


class Unsure(StorageError):
    """The connection failed during the commit, so the work may or may not have been saved."""


class Database:
    def __init__(self, database_url: str) -> None:
        self.url = engines.address(database_url)
        self.file = engines.sqlite_file(self.url)
        self.reader, self.writer = engines.reader(self.url), engines.writer(self.url)
        self._slots = 1 if self.file else engines.POSTGRES_WRITERS
        self._writing = asyncio.Semaphore(self._slots)  # first come, first served, with no time limit

    async def open(self) -> None:
        await schema.migrate(self.url)
        await self.write(lambda _connection: None)  # holds the file open, so that a restore can see it is in use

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
            async with self.reader.connect() as connection:
                return await connection.run_sync(work)
        except (SQLAlchemyError, OSError) as error:
            raise StorageError.of(error) from error

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Commit the work, unless it raises or has rolled back."""
        committing = False

        def transact(connection: Connection) -> T:
            nonlocal committing
            result = work(connection)
            committing = True
            connection.commit()
            return result

        try:
            async with self._writing, self.writer.connect() as connection:
                return await connection.run_sync(transact)
        except IntegrityError:
            raise
        except (SQLAlchemyError, OSError) as error:
            trouble = StorageError.of(error)
            raise Unsure(str(trouble)) if committing and not self.file else trouble from error

    def upsert(self, table: Table) -> Executable:
        statement = (sqlite if self.file else postgresql).insert(table)
        values = {column.name: statement.excluded[column.name] for column in table.c if not column.primary_key}
        upsert: Executable = statement.on_conflict_do_update(index_elements=table.primary_key, set_=values)
        return upsert
