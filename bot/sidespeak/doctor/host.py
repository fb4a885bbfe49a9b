"""Checks of this machine: the settings, the database and its backups."""

import asyncio
import os
import shutil
import time
from pathlib import Path

from sidespeak.config import Config
from sidespeak.doctor.report import Report
from sidespeak.english import count
from sidespeak.storage import archive, backups, schema
from sidespeak.storage.database import Database
from sidespeak.storage.engines import StorageError
from sidespeak.storage.postbook import Postbook
from sidespeak_migrations import HEAD

_MEGABYTE, _DAY = 2**20, 24 * 3600
_SPARE = 50 * _MEGABYTE


def settings(report: Report, config: Config) -> None:
    report.heading("Settings")
    if Path(".env").exists():
        report.fine(f"They are read from the environment, and then from {Path('.env').resolve()}.")
    else:
        report.note(f"There is no .env in {Path.cwd()}, so only the environment counts.")
    if config.shard_count:
        shards = ", ".join(map(str, config.shard_ids)) if config.shard_ids else "all"
        report.fine(f"Of {count(config.shard_count, 'shard')}, this process runs {shards}.")


async def database(report: Report, kept: Database) -> list[tuple[int, int]]:
    """Return each campaign's server and channel."""
    report.heading("Database")
    try:
        if kept.file and not await asyncio.to_thread(_file, report, kept.file):
            return []
        revision = await kept.read(schema.revision_of)
        schema.require_known(revision)
        if revision is None:
            report.note("It answers, and is empty: sidespeak run sets it up.")
            return []
        homes = await archive.homes(kept)
        report.fine(f"It answers, and holds {count(len(homes), 'campaign')}.")
        if revision != HEAD:
            report.note("It is from an earlier Sidespeak: sidespeak run upgrades it.")
        elif owed := await Postbook(kept).debts():
            report.note(f"{count(len(owed), 'action')} had messages still to send. A running bot keeps trying.")
    except StorageError as error:
        advice = "" if kept.file else "Check DATABASE_URL, and that this machine may connect to that server."
        report.problem(str(error), advice)
        return []
    return homes


def _file(report: Report, file: Path) -> bool:
    """Say whether there is a sound file to look into."""
    schema.require_recent_sqlite()
    backups.require_not_lost(file)
    file, size = file.resolve(), file.stat().st_size if file.exists() else 0
    folder = next(each for each in file.parents if each.exists())
    _require_writable(report, folder, file)
    if (free := shutil.disk_usage(folder).free) < 3 * size + _SPARE:
        report.problem(f"Its disk has only {free // _MEGABYTE} MB free.", "Make room for three times the database.")
    if not size:
        report.note(f"There is no database at {file} yet: sidespeak run makes it.")
        return False
    if fault := backups.fault_in(file):
        report.problem(
            f"{file} is {fault}.", backups.way_back(file) or "Check DATABASE_URL. No backup holds a campaign."
        )
        return False
    report.fine(f"{file} is sound.")
    return True


def _require_writable(report: Report, *paths: Path) -> None:
    for path in (each for each in paths if each.exists() and not os.access(each, os.W_OK)):
        report.problem(f"This user can't write to {path}.", "Give it to the user that runs the bot.")


def backups_of(report: Report, kept: Database, *, played: bool) -> None:
    report.heading("Backups")
    if not kept.file:
        report.note("With PostgreSQL they are yours to make, with pg_dump or your host's own.")
        return
    _require_writable(report, kept.file.parent / "backups")
    newest = next(backups.good_copies(kept.file), None)
    advice = "Run sidespeak backup. A running bot makes one each day, and its log says why one fails."
    if not newest and played:
        report.problem("There is no good backup.", advice)
    elif not newest:
        report.note("There is none yet. A running bot makes one each day.")
    elif (days := int(time.time() - newest.stat().st_mtime) // _DAY) > 1 and played:
        report.problem(f"The newest good backup, {newest}, is {days} days old.", advice)
    else:
        report.fine(f"The newest good one is {newest}. Copy that folder to another disk too.")
