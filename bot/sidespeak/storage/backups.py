"""Making, rotating and restoring backups of a SQLite database, in a folder beside it."""

import logging
import os
import re
import shlex
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from datetime import date, datetime
from pathlib import Path

from sidespeak.storage.engines import StorageError

log = logging.getLogger(__name__)
KEPT = {"daily": 7, "weekly": 5, "monthly": 6, "migration": 3}
MONTHS_KEPT = 6  # at the most, so that a deleted campaign leaves the backups too
_PERIODS = {"daily": "%Y-%m-%d", "weekly": "%G-W%V", "monthly": "%Y-%m"}
_MOMENT = "%Y-%m-%d-%H%M%S"
# SQLite's own check misses damage to the last page of a long text.
_INVALID_JSON = """
    SELECT 1 FROM documents WHERE NOT json_valid(body)
    UNION ALL SELECT 1 FROM journal WHERE NOT (json_valid(entry) AND json_valid(coalesce(images, 'null')))
"""


def _folder(database: Path) -> Path:
    return database.parent / "backups"


def _backup_path(database: Path, label: str) -> Path:
    return _folder(database) / f"{database.stem}-{label}.db"


def _copies(database: Path, kind: str) -> list[Path]:
    return [file for file in _folder(database).glob("*.db") if file.name.startswith(f"{database.stem}-{kind}-")]


def _open(file: Path, mode: str) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{file.resolve().as_uri()}?mode={mode}", uri=True, timeout=1))


def _has_table(connection: sqlite3.Connection, name: str) -> bool:
    return bool(connection.execute("SELECT 1 FROM sqlite_master WHERE name = ?", (name,)).fetchone())


def fault_in(file: Path) -> str | None:
    """Return why a database file is useless ("empty" or "damaged"), or None if it is sound."""
    try:
        with _open(file, "ro") as connection:
            if not _has_table(connection, "campaigns"):
                return "empty"
            (health,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
            if health != "ok" or connection.execute(_INVALID_JSON).fetchone():
                return "damaged"
    except sqlite3.Error as error:
        return f"damaged ({error})"
    return None


def copy(database: Path, target: Path) -> Path:
    """Copy a database that may be in use.

    The copy gets its final name only once it is complete and has been checked.
    """
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with _open(database, "rw") as source, _open(partial, "rwc") as destination:
            source.backup(destination)
            destination.execute("PRAGMA journal_mode=DELETE")  # one file, with nothing beside it to lose
        if fault := fault_in(partial):
            raise StorageError(f"{database} is {fault}, so it was not copied.")
        return partial.replace(target)
    except (sqlite3.Error, OSError) as error:
        raise StorageError(f"Copying {database} to {target} failed: {error}.") from error
    finally:
        if partial.exists():
            partial.unlink()


def _rotate(database: Path, kind: str, label: str) -> None:
    """Make a backup, and then remove the oldest of its kind, keeping as many good ones as `KEPT` says."""
    try:
        newest = copy(database, _backup_path(database, f"{kind}-{label}"))
    except StorageError as error:
        raise StorageError(f"{error} No backup was removed. {restore_advice(database)}".strip()) from error
    # A copy dated later than now was made under another clock. Either clock may be the wrong one, so it stays.
    older = sorted((file for file in _copies(database, kind) if file.name < newest.name), reverse=True)
    good = 1
    for file in older:
        if good == KEPT[kind]:
            file.unlink(missing_ok=True)
        elif fault := fault_in(file):
            log.warning("The backup %s is %s, so an older one is kept in its place", file, fault)
        else:
            good += 1


def make_due_backups(database: Path, now: datetime) -> None:
    """Make the daily, weekly and monthly backups that are due, and remove those that are too old."""
    for kind, period in _PERIODS.items():
        if not _backup_path(database, f"{kind}-{now:{period}}").exists():
            _rotate(database, kind, f"{now:{period}}")
    for file in _folder(database).iterdir():  # not reached if today's copy failed
        made = _date_of(database, file)
        if made and (made.year * 12 + made.month + MONTHS_KEPT, made.day) <= (now.year * 12 + now.month, now.day):
            file.unlink(missing_ok=True)


def _date_of(database: Path, file: Path) -> date | None:
    """Return the date in the name of an automatic backup, or None for any other file."""
    kinds = "|".join([*KEPT, "replaced"])
    named = re.match(rf"{re.escape(database.stem)}-(?:{kinds})-(\d{{4}}-(?:W\d\d|\d\d(?:-\d\d)?))", file.name)
    if not named:
        return None
    is_a_month = len(named[1]) == len("2026-01")
    try:
        return date.fromisoformat(f"{named[1]}-01" if is_a_month else named[1])
    except ValueError:
        return None


def before_migration(database: Path, revision: str, now: datetime) -> None:
    """Back up a database that is about to be migrated from `revision`."""
    _rotate(database, "migration", f"{now:{_MOMENT}}-from-{revision}")


def on_demand(database: Path, now: datetime, target: Path | None = None) -> Path:
    """Make the backup that `sidespeak backup` asks for, and return its path."""
    if not database.exists():
        raise StorageError(f"There is no database at {database} yet: sidespeak run makes it, or check DATABASE_URL.")
    target = target or _backup_path(database, f"manual-{now:{_MOMENT}}")
    if target.exists():
        raise StorageError(f"{target} exists already: name a new file.")
    return copy(database, target)


def _was_played(file: Path) -> bool:
    """Say whether a database has ever held a campaign, even one that has been deleted since."""
    if not file.exists() or not file.stat().st_size:  # opening it would delete its write-ahead log
        return False
    with _open(file, "rw") as connection:
        if not _has_table(connection, "sqlite_sequence"):
            return False
        return bool(connection.execute("SELECT 1 FROM sqlite_sequence WHERE name = 'campaigns' AND seq").fetchone())


def good_copies(database: Path) -> Iterator[Path]:
    """Yield the backups that are not damaged, newest first."""
    copies = [file for kind in (*KEPT, "manual") for file in _copies(database, kind)]
    return (file for file in sorted(copies, key=lambda file: file.stat().st_mtime, reverse=True) if not fault_in(file))


def restore_advice(database: Path) -> str:
    """Return advice on how to restore the newest good backup, or "" if there is none."""
    if file := next(filter(_was_played, good_copies(database)), None):
        command = shlex.join(["sidespeak", "restore", str(file)])
        return f"To go back to the newest good backup, stop the bot and run: {command}"
    return ""


def require_not_lost(database: Path) -> None:
    """Raise an error if the database is missing, empty or damaged while its backups hold campaigns.

    Otherwise the bot would start again from nothing, and nobody might notice.
    """
    try:
        if _was_played(database):
            return
        state = "empty" if database.exists() else "missing"
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode not in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise StorageError.of(error) from error
        state = "damaged"
    if advice := restore_advice(database):
        raise StorageError(
            f"{database} is {state}, but its backups hold campaigns. {advice}\n"
            f"To start afresh instead, move the folder {_folder(database)} and any {database} somewhere else."
        )


def revision_of(backup: Path) -> str:
    """Return a backup's schema revision."""
    if not backup.exists():
        raise StorageError(f"There is no file {backup}.")
    try:
        with _open(backup, "ro") as connection:
            revision = connection.execute("SELECT version_num FROM alembic_version").fetchone()
    except sqlite3.Error as error:
        raise StorageError(f"{backup} is not a Sidespeak backup: {error}.") from error
    if not revision:
        raise StorageError(f"{backup} is damaged: try an older backup.")
    return str(revision[0])


def restore(database: Path, backup: Path, now: datetime) -> Path | None:
    """Put a backup in the database's place, and return where the old database was moved to.

    The old database may be damaged.
    """
    incoming = copy(backup, database.with_name(f"{database.name}.incoming"))
    aside = _backup_path(database, f"replaced-{now:{_MOMENT}}") if database.exists() else None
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
    """Raise an error if another process has the database open."""
    try:
        with _open(database, "rw") as connection:
            connection.execute("PRAGMA locking_mode=EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            raise StorageError("The database is in use: stop Sidespeak, then restore.") from error
