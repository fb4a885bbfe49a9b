import sqlite3
from contextlib import closing
from datetime import UTC, datetime

import pytest

from sidespeak import cli
from sidespeak.storage import backups
from sidespeak_rules.moves import advancement
from tests.support import stores


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    return "sqlite:///sidespeak.db"


async def test_a_backup_of_a_running_bot_restores_over_a_ruined_database(here, tmp_path, capsys):
    async with stores.opened(here) as store:
        await stores.found(store)
        await stores.play(store, advancement.award)
        cli.main(["backup"])
        copy = capsys.readouterr().out.strip()
        await stores.play(store, advancement.award)
        with pytest.raises(SystemExit, match="in use"):
            cli.main(["restore", copy])
        assert (await stores.bran(store)).advances == 2
    (tmp_path / "sidespeak.db").write_bytes(b"ruined" * 1000)

    cli.main(["restore", copy])

    async with stores.opened(here) as store:
        assert (await stores.bran(store)).advances == 1
        with pytest.raises(SystemExit, match="in use"):
            cli.main(["restore", copy])
    assert [each.read_bytes()[:6] for each in tmp_path.glob("backups/*replaced*.db")] == [b"ruined"]


async def test_what_is_not_a_usable_backup_is_refused(here, tmp_path):
    with pytest.raises(SystemExit, match="no database"):
        cli.main(["backup"])
    async with stores.opened(here) as store:
        await stores.found(store)
    before = (tmp_path / "sidespeak.db").read_bytes()
    cli.main(["backup", "future.db"])
    with closing(sqlite3.connect("future.db")) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = 'future'")
    (tmp_path / "junk.db").write_text("junk")
    for arguments, cause in [
        ("restore future.db", "newer"),
        ("restore junk.db", "not a Sidespeak"),
        ("restore none.db", "no file none.db"),
        ("backup junk.db", "exists"),
    ]:
        with pytest.raises(SystemExit, match=cause):
            cli.main(arguments.split())
    assert (tmp_path / "sidespeak.db").read_bytes() == before


async def test_the_bot_copies_its_database_once_a_day_and_keeps_a_week(table, tmp_path):
    backups.on_demand(table.bot.database.file, datetime(2020, 1, 1, tzinfo=UTC))
    await table.env.advance_time(9.5 * 24 * 3600)
    names = sorted(each.name for each in (tmp_path / "backups").iterdir())
    assert names == [
        *(f"sidespeak-daily-2026-01-{day:02}.db" for day in range(4, 11)),
        "sidespeak-manual-2020-01-01-000000.db",
    ]
    with closing(sqlite3.connect(tmp_path / "backups" / names[-2])) as copy:
        assert copy.execute("SELECT count(*) FROM journal").fetchone() == (4,)
