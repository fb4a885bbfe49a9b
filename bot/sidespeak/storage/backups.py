"""Consistent copies of a SQLite database, kept in a folder beside it."""

import os
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import Path

from sidespeak.storage.engines import StorageError

DAILY_KEPT, MIGRATIONS_KEPT = 7, 3
_MOMENT = "%Y-%m-%d-%H%M%S"


def _named(database: Path, label: str) -> Path:
    return database.parent / "backups" / f"{database.stem}-{label}.db"


def _open(file: Path, mode: str) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode={mode}", uri=True, timeout=1))


def copy(database: Path, target: Path) -> Path:
    """Copy a database that may be in use. The copy takes its name only once it is whole."""
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with _open(database, "rw") as source, _open(partial, "rwc") as destination:
            source.backup(destination)
            destination.execute("PRAGMA journal_mode=DELETE")  # one file, with nothing beside it to lose
        return partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        raise StorageError(f"Copying {database} to {target} failed: {error}.") from error
    finally:
        if partial.exists():
            partial.unlink()


def _prune(database: Path, kind: str, keep: int) -> None:
    folder, prefix = _named(database, "").parent, f"{database.stem}-{kind}-"
    for old in sorted(file for file in folder.glob("*.db") if file.name.startswith(prefix))[:-keep]:
        old.unlink(missing_ok=True)


def daily(database: Path, now: datetime) -> None:
    target = _named(database, f"daily-{now:%Y-%m-%d}")
    if not target.exists():
        copy(database, target)
        _prune(database, "daily", DAILY_KEPT)


def before_migration(database: Path, revision: str, now: datetime) -> None:
    copy(database, _named(database, f"migration-{now:{_MOMENT}}-from-{revision}"))
    _prune(database, "migration", MIGRATIONS_KEPT)


def on_demand(database: Path, now: datetime, target: Path | None = None) -> Path:
    if not database.exists():
        raise StorageError(f"There is no database at {database} yet: sidespeak run makes it, or check DATABASE_URL.")
    target = target or _named(database, f"manual-{now:{_MOMENT}}")
    if target.exists():
        raise StorageError(f"{target} exists already: name a new file.")
    return copy(database, target)


def revision_of(backup: Path) -> str:
    """Return the schema revision of a sound backup."""
    if not backup.exists():
        raise StorageError(f"There is no file {backup}.")
    try:
        with _open(backup, "ro") as connection:
            (health,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
            revisions = connection.execute("SELECT version_num FROM alembic_version").fetchall()
    except sqlite3.Error as error:
        raise StorageError(f"{backup} is not a Sidespeak backup: {error}.") from error
    if health != "ok" or not revisions:
        raise StorageError(f"{backup} is damaged: try an older backup.")
    return str(revisions[0][0])


def restore(database: Path, backup: Path, now: datetime) -> Path | None:
    """Put a backup in the database's place, and return where the old database went. It may be a damaged one."""
    incoming = copy(backup, database.with_name(f"{database.name}.incoming"))
    aside = _named(database, f"replaced-{now:{_MOMENT}}") if database.exists() else None
    try:
        if aside:
            _require_idle(database)
            aside.parent.mkdir(exist_ok=True)
        for suffix in ("", "-wal", "-shm"):
            part = Path(f"{database}{suffix}")
            if part.exists():
                part.rename(f"{aside or database.with_suffix('.stray')}{suffix}")
        incoming.rename(database)
    finally:
        incoming.unlink(missing_ok=True)
    return aside


def _require_idle(database: Path) -> None:
    try:
        with _open(database, "rw") as connection:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise StorageError("The database is in use: stop Sidespeak, then restore.") from error
