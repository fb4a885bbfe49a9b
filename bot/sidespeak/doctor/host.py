"""Checks of this machine: the settings, the database and its backups."""

import asyncio
import os
import shutil
import time
from pathlib import Path

from sidespeak.config import Config
from sidespeak.doctor.report import Report
from sidespeak.english import count
from sidespeak.storage import backups, schema, whole_campaigns
from sidespeak.storage.database import Database
from sidespeak.storage.engines import StorageError
from sidespeak.storage.message_index import MessageIndex
from sidespeak_migrations import HEAD

_MEGABYTE, _DAY = 2**20, 24 * 3600
_SPARE = 50 * _MEGABYTE


def check_settings(report: Report, config: Config) -> None:
    """Report where the settings are read from, and which shards this process runs."""
    report.heading("Settings")
    if Path(".env").exists():
        report.ok(f"They are read from the environment, and then from {Path('.env').resolve()}.")
        if os.environ.get("DISCORD_TOKEN"):
            report.note("DISCORD_TOKEN is set in the environment, so any in .env is not used.")
    else:
        report.note(f"There is no .env in {Path.cwd()}, so only the environment counts.")
    if config.privacy_url:
        report.ok(f"/privacy links to {config.privacy_url}.")
    else:
        report.note("PRIVACY_URL is not set. Discord requires a privacy policy: start from docs/privacy-policy.md.")
    if config.shard_count:
        shards = ", ".join(map(str, config.shard_ids)) if config.shard_ids else "all"
        report.ok(f"Of {count(config.shard_count, 'shard')}, this process runs {shards}.")


async def check_database(report: Report, database: Database) -> list[tuple[int, int]]:
    """Check the database, and return each campaign's server and channel."""
    report.heading("Database")
    try:
        if database.file and not await asyncio.to_thread(_check_sqlite_file, report, database.file):
            return []
        if not database.file and (why := await database.read(schema.why_not_writable)):
            report.problem(why)
            return []
        revision = await database.read(schema.revision_of)
        schema.require_known(revision)
        if revision is None:
            report.note("It answers, and is empty: sidespeak run sets it up.")
            return []
        campaigns = await whole_campaigns.all_channels(database)
        report.ok(f"It answers, and holds {count(len(campaigns), 'campaign')}.")
        if revision != HEAD:
            report.note("It is from an earlier Sidespeak: sidespeak run upgrades it.")
        elif outboxes := await MessageIndex(database).waiting_outboxes():
            report.note(f"{count(len(outboxes), 'action')} had messages still to send. A running bot keeps trying.")
    except (StorageError, OSError) as error:
        advice = "Check DATABASE_URL, and that this user may go there."
        advice += "" if database.file else " In a password, write @ as %40."
        report.problem(str(error), advice)
        return []
    return campaigns


def _check_sqlite_file(report: Report, file: Path) -> bool:
    """Check a SQLite file and its disk, and say whether the file can be opened for more checks."""
    schema.require_recent_sqlite()
    file = file.resolve()
    folder = next(each for each in file.parents if each.exists())
    if not folder.is_dir():
        raise StorageError(f"{folder} is a file, so no database can be inside it.")
    # Stop before opening a read-only database: even reading it would leave read-only files beside it.
    if not _is_writable(report, folder, *(Path(f"{file}{part}") for part in ("", "-wal", "-shm"))):
        return False
    backups.require_not_lost(file)
    size = file.stat().st_size if file.exists() else 0
    if (free := shutil.disk_usage(folder).free) < 3 * size + _SPARE:
        report.problem(f"Its disk has only {free // _MEGABYTE} MB free.", "Make room for three times the database.")
    fault = backups.fault_in(file) if size else "empty"
    if fault == "empty":
        report.note(f"There is no database at {file} yet: sidespeak run makes it.")
        return False
    if fault:
        report.problem(
            f"{file} is {fault}.", backups.restore_advice(file) or "Check DATABASE_URL. No backup holds a campaign."
        )
        return False
    report.ok(f"{file} is sound.")
    return True


def _is_writable(report: Report, *paths: Path) -> bool:
    """Report each of these paths that exists and is not writable, and say whether there were none."""
    unwritable = [each for each in paths if each.exists() and not os.access(each, os.W_OK)]
    for path in unwritable:
        report.problem(
            f"This user can't write to {path}.", "Give it to the user that runs the bot, with leave to write."
        )
    return not unwritable


def check_backups(report: Report, database: Database, *, played: bool) -> None:
    """Check that there is a recent, good backup. `played` says whether there is any campaign to lose."""
    report.heading("Backups")
    if not database.file:
        report.note("With PostgreSQL they are yours to make, with pg_dump or your host's own.")
        return
    try:
        _is_writable(report, database.file.parent / "backups")
        newest = next(backups.good_copies(database.file), None)
    except OSError as error:
        report.problem(f"They can't be read: {error}.")
        return
    advice = "Run sidespeak backup. A running bot makes one each day, and its log says why one fails."
    if not newest and played:
        report.problem("There is no good backup.", advice)
    elif not newest:
        report.note("There is none yet. A running bot makes one each day.")
    elif (days := int(time.time() - newest.stat().st_mtime) // _DAY) > 1 and played:
        report.problem(f"The newest good backup, {newest}, is {days} days old.", advice)
    else:
        report.ok(f"The newest good one is {newest}. Copy that folder to another disk too.")
