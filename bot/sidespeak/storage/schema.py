"""Bringing a database up to this version's schema, all at once or not at all."""

import asyncio
import logging
from datetime import UTC, datetime

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import URL, Connection
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine

from sidespeak.storage import backups, engines
from sidespeak.storage.engines import StorageError

log = logging.getLogger(__name__)
SCRIPTS = "sidespeak_migrations:."
_ADVISORY_LOCK = 0x51DE5BEA


def _config(scripts: str) -> Config:
    config = Config()
    config.set_main_option("script_location", scripts)
    return config


def require_known(revision: str | None, scripts: str = SCRIPTS) -> None:
    known = {script.revision for script in ScriptDirectory.from_config(_config(scripts)).walk_revisions()}
    if revision is not None and revision not in known:
        raise StorageError("That database is from a newer Sidespeak, so it was left untouched: upgrade Sidespeak.")


async def _compact(engine: AsyncEngine) -> None:
    """Give the disk back whatever room a migration has freed."""
    try:
        async with engine.connect() as connection:
            await connection.exec_driver_sql("VACUUM")
    except SQLAlchemyError as error:
        log.warning("The database is upgraded, but its file could not be made smaller. %s", StorageError.of(error))


async def migrate(url: URL, scripts: str = SCRIPTS) -> None:
    config, file = _config(scripts), engines.sqlite_file(url)
    # With foreign keys on, rebuilding a table in SQLite would cascade into everything that refers to it.
    reader, writer = engines.reader(url), engines.writer(url, foreign_keys=False)

    def upgrade(connection: Connection) -> None:
        if not file:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_ADVISORY_LOCK})")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")

    try:
        if file:
            await asyncio.to_thread(backups.require_not_lost, file)
            file.parent.mkdir(parents=True, exist_ok=True)
        async with reader.connect() as connection:
            revision = await connection.run_sync(lambda each: MigrationContext.configure(each).get_current_revision())
        require_known(revision, scripts)
        if revision == ScriptDirectory.from_config(config).get_current_head():
            return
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
