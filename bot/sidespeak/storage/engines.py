"""Creating SQLAlchemy engines, set up so that a commit is durable and two writers never interleave."""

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
SILENT_SECONDS = 10  # after which either end of a PostgreSQL connection treats the other as dead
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
_APPLICATION_NAME = "sidespeak writing"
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
    """A failure of the database. Its message is one plain sentence, with no password in it."""

    for_players = "The database is not answering."  # details such as a host's name are for the log

    @classmethod
    def of(cls, error: Exception) -> "StorageError":
        """Turn an error from SQLAlchemy, a driver or the system into a `StorageError`."""
        cause = error.orig if isinstance(error, DBAPIError) else error
        message = str(cause).splitlines()[0] if str(cause) else type(cause).__name__
        known = next((words for fragment, words in _CAUSES.items() if fragment in message), None)
        failure = cls(known or f"The database failed: {message.rstrip('.')}.")
        failure.for_players = known or cls.for_players
        return failure


def parse_url(database_url: str) -> URL:
    """Parse and check DATABASE_URL, and choose its async driver."""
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
    """Return a URL's parameters under the names that asyncpg knows.

    A parameter that is given under both its own name and an alias takes the value of its own name.
    """
    given = {name: values[-1] for name, values in url.normalized_query.items() if not _IGNORED.fullmatch(name)}
    aliased = {_ALIASES[name]: given.pop(name) for name in _ALIASES if name in given}
    if aliased.get("search_path") == "public":  # it is the default, and PgBouncer refuses any search path
        del aliased["search_path"]
    known = aliased | given
    if mode := known.get("sslmode", "").lower():
        known["sslmode"] = _SSL_MODES.get(mode, mode)
    return known


def _connect_args(url: URL) -> dict[str, Any]:
    """Return the arguments for connecting with asyncpg.

    SQLAlchemy would pass a URL's parameters on as keywords, but asyncpg reads most of them only from a URL. So they are
    put in `dsn`.
    """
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


def _engine(url: URL, size: int, *, migrating: bool = False, **options: Any) -> AsyncEngine:
    """Create an engine for SQLite or PostgreSQL, with timeouts and a pool of `size` connections."""
    options |= {"pool_size": size, "max_overflow": 0, "hide_parameters": True}
    if is_sqlite(url):
        return create_async_engine(url, connect_args={"timeout": LOCK_SECONDS}, **options)
    connect_args = _connect_args(url) | {"command_timeout": _MIGRATION_SECONDS if migrating else SILENT_SECONDS}
    try:
        engine = create_async_engine(url.set(query={}), connect_args=connect_args, **options)
    except ModuleNotFoundError:
        raise StorageError('PostgreSQL needs its driver: install Sidespeak with the extra "postgres".') from None
    event.listen(engine.sync_engine, "handle_error", _drop_if_silent)
    return engine


def _drop_if_silent(failure: ExceptionContext) -> None:
    """Drop a connection that has stopped answering, and the rest of its pool.

    Closing it normally would wait for an answer too. The pool's other connections are probably dead as well.
    """
    if isinstance(failure.original_exception, OSError) and failure.connection and not failure.connection.invalidated:
        driver: Any = failure.connection.connection.driver_connection
        driver.terminate()
        failure.is_disconnect = failure.invalidate_pool_on_disconnect = True


def _limit_waits(connection: Connection) -> None:
    """Set PostgreSQL's timeouts for one transaction.

    They are not set on the connection, because a pooler either refuses that or passes them on to other clients.
    """
    connection.exec_driver_sql(
        f"SELECT set_config('lock_timeout', '{LOCK_SECONDS}s', true), "
        f"set_config('application_name', '{_APPLICATION_NAME}', true), "
        f"set_config('idle_in_transaction_session_timeout', '{SILENT_SECONDS}s', true)"
    )


def end_stalled(connection: Connection) -> None:
    """End our own transactions that went silent in the middle of a statement.

    The server never times those out.
    """
    connection.execute(_END_STALLED, {"name": _APPLICATION_NAME, "seconds": SILENT_SECONDS / 2})


def reader(url: URL) -> AsyncEngine:
    """Create the engine for reads, which has its own connections so that they never wait for the writer."""
    return _engine(url, _READERS, isolation_level="AUTOCOMMIT", skip_autocommit_rollback=True)


def writer(url: URL, *, migrating: bool = False) -> AsyncEngine:
    """Create the engine for writes, or for a migration."""
    if not is_sqlite(url):
        engine = _engine(url, POSTGRES_WRITERS, migrating=migrating)
        if not migrating:
            event.listen(engine.sync_engine, "begin", _limit_waits)
        return engine
    engine = _engine(url, 1)
    foreign_keys = not migrating  # or rebuilding a table would cascade into everything that refers to it

    @event.listens_for(engine.sync_engine, "connect")
    def configure(driver: Any, _record: object) -> None:
        """Set up a new SQLite connection: explicit transactions, durable commits and secure deletes."""
        driver.isolation_level = None  # the driver would otherwise begin late, and commit in the middle of DDL
        for pragma in ("journal_mode=WAL", "synchronous=FULL", f"foreign_keys={int(foreign_keys)}", "secure_delete=ON"):
            driver.execute(f"PRAGMA {pragma}").close()

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    return engine


class FrequentStatement:
    """A statement that every action runs, with a faster way to run it on SQLite.

    There it takes one trip to the driver's thread. Through a cursor it would take four, each behind other work.
    """

    def __init__(self, statement: Select[Any] | UpdateBase | TextClause) -> None:
        self._statement = statement

    @cached_property
    def _compiled(self) -> tuple[str, dict[str, Any]]:
        compiled = self._statement.compile(dialect=sqlite.dialect(paramstyle="named"))
        return str(compiled), dict(compiled.params)

    def first(self, connection: Connection, **given: object) -> Sequence[Any] | None:
        """Run the statement, and return its first row, if any."""
        if connection.dialect.name != "sqlite":
            return connection.execute(self._statement, given).first()
        return next(iter(self._in_one_trip(connection, given)), None)

    def for_each(self, connection: Connection, rows: Sequence[Mapping[str, object]]) -> None:
        """Run the statement once for each set of parameters."""
        if rows and connection.dialect.name != "sqlite":
            connection.execute(self._statement, rows)
            return
        # Not executemany: its cursor would be freed on this thread, resetting a statement that the driver's is using.
        for row in rows:
            self._in_one_trip(connection, row)

    def _in_one_trip(self, connection: Connection, given: Mapping[str, object]) -> list[Sequence[Any]]:
        """Run the statement and fetch its rows in a single call to aiosqlite's thread."""
        sql, constants = self._compiled
        driver: Any = connection.connection.dbapi_connection
        try:
            return list(driver.run_async(lambda aiosqlite: aiosqlite.execute_fetchall(sql, {**constants, **given})))
        except sqlite3.Error as error:
            raise DBAPIError.instance(sql, None, error, sqlite3.Error) from error
