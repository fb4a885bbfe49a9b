"""Connections, set up so that a commit is durable and two writers never interleave."""

import re
import sqlite3
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, Connection, Select, TextClause, UpdateBase, event, make_url, text
from sqlalchemy.dialects import sqlite
from sqlalchemy.engine import ExceptionContext
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}
LOCK_SECONDS = 4
SILENT_SECONDS = 10  # after which either end of a PostgreSQL connection gives the other up
_MIGRATION_SECONDS = 600  # for any one of its statements
# Parameters of a URL that only tune some other client. asyncpg would send them on, and the server would refuse them.
_IGNORED = re.compile(
    r"(connect|socket|tcp_user)_timeout|channel_binding|keepalives.*|gssencmode|sslsni|sslcompression|uselibpqcompat"
    r"|fallback_application_name|load_balance_hosts|pgbouncer|supa|connection_limit|pool_.*|.*statement_cache_size"
)
# Other clients' names for a parameter, and their words for its values.
_ALIASES = {"ssl": "sslmode", "requiressl": "sslmode", "schema": "search_path", "currentSchema": "search_path"}
_SSL_MODES = {
    **dict.fromkeys(["true", "1", "on", "yes", "no-verify"], "require"),
    **dict.fromkeys(["false", "0", "off", "no"], "disable"),
}
POSTGRES_WRITERS = 8
_READERS = 4
_NAME = "sidespeak writing"
_END_STALLED = text(
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database() "
    "AND usename = current_user AND application_name = :name AND wait_event = 'ClientRead' "
    "AND query_start < now() - make_interval(secs => :seconds)"
)
_CAUSES = {
    **dict.fromkeys(["disk is full", "No space left"], "The database's disk is full."),
    **dict.fromkeys(["database is locked", "lock timeout"], "The database is locked by another program."),
    "disk I/O error": "The database's disk is full or failing.",
    **dict.fromkeys(["readonly database", "read-only transaction"], "The database is read-only."),
    "unable to open database file": "The database's file can't be opened: check its folder, and who may write there.",
    "TimeoutError": "The database is not answering.",
}


class StorageError(Exception):
    """The database can't do it. The message is one plain sentence, with no password in it."""

    for_players = "The database is not answering."  # details such as a host's name are for the log

    @classmethod
    def of(cls, error: Exception) -> "StorageError":
        cause = error.orig if isinstance(error, DBAPIError) else error
        said = str(cause).splitlines()[0] if str(cause) else type(cause).__name__
        known = next((words for sign, words in _CAUSES.items() if sign in said), None)
        trouble = cls(known or f"The database failed: {said.rstrip('.')}.")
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


def _parameters(url: URL) -> dict[str, str]:
    """Return a URL's parameters as asyncpg knows them. One that is given under its own name outranks its alias."""
    given = {name: values[-1] for name, values in url.normalized_query.items() if not _IGNORED.fullmatch(name)}
    aliased = {_ALIASES[name]: given.pop(name) for name in _ALIASES if name in given}
    if aliased.get("search_path") == "public":  # it is the default, and PgBouncer refuses any search path
        del aliased["search_path"]
    known = aliased | given
    if mode := known.get("sslmode", "").lower():
        known["sslmode"] = _SSL_MODES.get(mode, mode)
    return known


def _connecting(url: URL) -> dict[str, Any]:
    """SQLAlchemy would pass a URL's parameters on as keywords. asyncpg reads most of them, but only from a URL."""
    passed = _parameters(url)
    certificate = passed.get("sslrootcert", "")
    if certificate == "system":
        del passed["sslrootcert"]
    elif certificate and not Path(certificate).is_file():
        raise StorageError(f"In DATABASE_URL, sslrootcert names {certificate}, and there is no such file.")
    return {
        "ssl": True if certificate == "system" else None,
        "dsn": f"postgresql://?{urlencode(passed)}",
        "timeout": int(str(url.query.get("connect_timeout", 0))) or SILENT_SECONDS,
        # Behind a pooler each transaction may get another server, so no statement is left prepared on one.
        "statement_cache_size": 0,
        "prepared_statement_name_func": str,
    }


def _engine(url: URL, size: int, *, patient: bool = False, **options: Any) -> AsyncEngine:
    options |= {"pool_size": size, "max_overflow": 0, "hide_parameters": True}
    if is_sqlite(url):
        return create_async_engine(url, connect_args={"timeout": LOCK_SECONDS}, **options)
    connecting = _connecting(url) | {"command_timeout": _MIGRATION_SECONDS if patient else SILENT_SECONDS}
    try:
        engine = create_async_engine(url.set(query={}), connect_args=connecting, **options)
    except ModuleNotFoundError:
        raise StorageError('PostgreSQL needs its driver: install Sidespeak with the extra "postgres".') from None
    event.listen(engine.sync_engine, "handle_error", _drop_if_silent)
    return engine


def _drop_if_silent(failure: ExceptionContext) -> None:
    """To close it politely would wait for an answer too. The rest of the pool is likely to be as dead."""
    if isinstance(failure.original_exception, OSError) and failure.connection and not failure.connection.invalidated:
        driver: Any = failure.connection.connection.driver_connection
        driver.terminate()
        failure.is_disconnect = failure.invalidate_pool_on_disconnect = True


def _limit_waits(connection: Connection) -> None:
    """For each transaction, since a pooler refuses settings on a connection, or lends them to strangers."""
    connection.exec_driver_sql(
        f"SELECT set_config('lock_timeout', '{LOCK_SECONDS}s', true), set_config('application_name', '{_NAME}', true), "
        f"set_config('idle_in_transaction_session_timeout', '{SILENT_SECONDS}s', true)"
    )


def end_stalled(connection: Connection) -> None:
    """End our own transactions that went silent in the middle of a statement, which the server never times out."""
    connection.execute(_END_STALLED, {"name": _NAME, "seconds": SILENT_SECONDS / 2})


def reader(url: URL) -> AsyncEngine:
    """Readers have connections of their own, so that they never queue behind the writer."""
    return _engine(url, _READERS, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True)


def writer(url: URL, *, migrating: bool = False) -> AsyncEngine:
    if not is_sqlite(url):
        engine = _engine(url, POSTGRES_WRITERS, patient=migrating)
        if not migrating:
            event.listen(engine.sync_engine, "begin", _limit_waits)
        return engine
    engine = _engine(url, 1)
    foreign_keys = not migrating  # or rebuilding a table would cascade into everything that refers to it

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
        if rows and connection.dialect.name != "sqlite":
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
