"""Connections, set up so that a commit is durable and two writers never interleave."""

import re
import sqlite3
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, Connection, Select, TextClause, UpdateBase, event, make_url
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}
LOCK_SECONDS = 4
_CONNECT_SECONDS = 60
POSTGRES_WRITERS = 8
_READERS = 4
_CAUSES = {
    **dict.fromkeys(["disk is full", "No space left"], "The database's disk is full."),
    **dict.fromkeys(["database is locked", "lock timeout"], "The database is locked by another program."),
    "disk I/O error": "The database's disk is full or failing.",
}


class StorageError(Exception):
    """The database can't do it. The message is one plain sentence, with no password in it."""

    for_players = "The database is not answering."  # details such as a host's name are for the log

    @classmethod
    def of(cls, error: Exception) -> "StorageError":
        cause = error.orig if isinstance(error, DBAPIError) else error
        text = str(cause).splitlines()[0] if str(cause) else type(cause).__name__
        known = next((said for sign, said in _CAUSES.items() if sign in text), None)
        trouble = cls(known or f"The database failed: {text.rstrip('.')}.")
        trouble.for_players = known or cls.for_players
        return trouble


def address(database_url: str) -> URL:
    try:
        url = make_url(database_url)
        url = url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise StorageError(
            "DATABASE_URL should look like sqlite:///sidespeak.db or postgresql://user@host/name."
        ) from None
    if is_sqlite(url) and url.database in (None, "", ":memory:"):
        raise StorageError(
            "DATABASE_URL needs a file, like sqlite:///sidespeak.db: a campaign in memory would be lost."
        )
    if not is_sqlite(url) and not re.fullmatch(r"\d+", str(url.query.get("connect_timeout", 0))):
        raise StorageError("In DATABASE_URL, connect_timeout should be a whole number of seconds.")
    return url


def is_sqlite(url: URL) -> bool:
    return url.get_backend_name() == "sqlite"


def sqlite_file(url: URL) -> Path | None:
    return Path(url.database or "") if is_sqlite(url) else None


def _connecting(url: URL) -> dict[str, Any]:
    """SQLAlchemy would pass a URL's parameters on as keywords. asyncpg reads most of them, but only from a URL."""
    passed = {name: value for name, value in url.query.items() if name not in ("connect_timeout", "channel_binding")}
    return {
        "dsn": f"postgresql://?{urlencode(passed, doseq=True)}",
        "timeout": int(str(url.query.get("connect_timeout", 0))) or _CONNECT_SECONDS,
        "server_settings": {"lock_timeout": f"{LOCK_SECONDS}s"},
    }


def _engine(url: URL, size: int, **options: Any) -> AsyncEngine:
    if is_sqlite(url):
        options["connect_args"] = {"timeout": LOCK_SECONDS}
    else:
        options["connect_args"], url = _connecting(url), url.set(query={})
        options["pool_pre_ping"] = True
    try:
        return create_async_engine(url, pool_size=size, max_overflow=0, hide_parameters=True, **options)
    except ModuleNotFoundError:
        raise StorageError('PostgreSQL needs its driver: install Sidespeak with the extra "postgres".') from None


def reader(url: URL) -> AsyncEngine:
    """Readers have connections of their own, so that they never queue behind the writer."""
    return _engine(url, _READERS, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True)


def writer(url: URL, *, foreign_keys: bool = True) -> AsyncEngine:
    if not is_sqlite(url):
        return _engine(url, POSTGRES_WRITERS)
    engine = _engine(url, 1)

    @event.listens_for(engine.sync_engine, "connect")
    def configure(driver: Any, _record: object) -> None:
        driver.isolation_level = None  # the driver would otherwise begin late, and commit in the middle of DDL
        for pragma in ("journal_mode=WAL", "synchronous=FULL", f"foreign_keys={int(foreign_keys)}", "secure_delete=ON"):
            driver.execute(f"PRAGMA {pragma}").close()

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


class Frequent:
    """A statement that every action runs.

    On SQLite it takes one trip to the driver's thread. Through a cursor it would take four, each behind other work.
    """

    def __init__(self, statement: Select[Any] | UpdateBase | TextClause) -> None:
        self._statement = statement

    @cached_property
    def _compiled(self) -> tuple[str, dict[str, Any]]:
        compiled = self._statement.compile(dialect=sqlite.dialect(paramstyle="named"))
        return str(compiled), dict(compiled.params)

    def first(self, connection: Connection, **given: object) -> Sequence[Any] | None:
        if connection.dialect.name != "sqlite":
            return connection.execute(self._statement, given).first()
        return next(iter(self._in_one_trip(connection, given)), None)

    def for_each(self, connection: Connection, rows: Sequence[Mapping[str, object]]) -> None:
        if connection.dialect.name != "sqlite":
            connection.execute(self._statement, rows)
            return
        # Not executemany: its cursor would be freed on this thread, resetting a statement that the driver's is using.
        for row in rows:
            self._in_one_trip(connection, row)

    def _in_one_trip(self, connection: Connection, given: Mapping[str, object]) -> list[Sequence[Any]]:
        sql, constants = self._compiled
        driver: Any = connection.connection.dbapi_connection
        try:
            return list(driver.run_async(lambda aiosqlite: aiosqlite.execute_fetchall(sql, {**constants, **given})))
        except sqlite3.Error as error:
            raise DBAPIError.instance(sql, None, error, sqlite3.Error) from error
