"""Migrating a database to this version's schema, completely or not at all."""

import asyncio
import logging
import sqlite3
from datetime import UTC, datetime

from sqlalchemy import URL, Connection, inspect, text
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine

from sidespeak.storage import backups, engines
from sidespeak.storage.engines import StorageError
from sidespeak_migrations import HEAD

log = logging.getLogger(__name__)
SCRIPTS = "sidespeak_migrations:."
_OLDEST_SQLITE = (3, 35)  # for RETURNING
_ADVISORY_LOCK = 0x51DE5BEA


def revision_of(connection: Connection) -> str | None:
    """Return the Alembic revision that a database is at, or None if it has never been migrated."""
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def require_known(revision: str | None, scripts: str = SCRIPTS) -> None:
    """Raise an error if the revision comes from a newer Sidespeak."""
    from sidespeak.storage import revisions

    if revision is not None and revision not in revisions.newest_first(scripts):
        raise StorageError("That database is from a newer Sidespeak, so it was left untouched: upgrade Sidespeak.")


def why_not_writable(connection: Connection) -> str | None:
    """Return why a PostgreSQL database cannot be written to, or None if it can. Nothing is written."""
    if connection.scalar(text("SHOW transaction_read_only")) == "on":
        return "The database is read-only: name the primary server, and not a replica."
    may_create = connection.scalar(text("SELECT has_schema_privilege(current_schema(), 'CREATE')"))
    if not may_create and revision_of(connection) != HEAD:
        return "Its user may not create tables: make that user the database's owner, with ALTER DATABASE … OWNER TO."
    return None


async def _compact(engine: AsyncEngine) -> None:
    """Shrink a SQLite file by the space that a migration has freed."""
    try:
        async with engine.connect() as connection:
            await connection.exec_driver_sql("VACUUM")
    except SQLAlchemyError as error:
        log.warning("The database is upgraded, but its file could not be made smaller. %s", StorageError.of(error))


def require_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise StorageError(
            f"This Python has SQLite {sqlite3.sqlite_version}, and Sidespeak needs 3.35 or newer: "
            "use a newer Python, or the Docker image."
        )


async def migrate(url: URL, scripts: str = SCRIPTS) -> None:
    """Bring a database up to date in one transaction. An existing SQLite database is backed up first."""
    if file := engines.sqlite_file(url):
        require_recent_sqlite()
    reader, writer = engines.reader(url), engines.writer(url, migrating=True)

    def upgrade(connection: Connection) -> None:
        """Run the migrations, on PostgreSQL under a lock that keeps other processes from doing so too."""
        from sidespeak.storage import revisions

        if not file:
            connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = '60s'")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
        revisions.upgrade(connection, scripts)

    try:
        if file:
            await asyncio.to_thread(backups.require_not_lost, file)
            file.parent.mkdir(parents=True, exist_ok=True)
        async with reader.connect() as connection:
            revision = await connection.run_sync(revision_of)
        if (revision, scripts) == (HEAD, SCRIPTS):
            return
        require_known(revision, scripts)
        if revision or not file:
            log.info("Upgrading the database, or waiting for another process that is")
        if file and revision:
            await asyncio.to_thread(backups.before_migration, file, revision, datetime.now(UTC))
        try:
            async with writer.begin() as connection:
                await connection.run_sync(upgrade)
        except Exception as error:
            cause = str(StorageError.of(error)).removeprefix("The database failed: ")
            raise StorageError(f"The upgrade failed, and the database is as it was: {cause}") from error
        if file and revision:
            await _compact(reader)
    except (SQLAlchemyError, OSError) as error:
        raise StorageError.of(error) from error
    finally:
        await reader.dispose()
        await writer.dispose()
