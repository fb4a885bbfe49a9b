import shutil
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import inspect, text

import sidespeak_migrations
from sidespeak.storage import backups, revisions, schema, tables
from sidespeak.storage.engines import StorageError
from sidespeak_migrations import HEAD
from tests.support import stores

NEXT = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "next", "{head}"
def upgrade():
    op.create_table("extra", sa.Column("id", sa.Integer))
    with op.batch_alter_table("campaigns", recreate="{recreate}") as campaigns:
        campaigns.add_column(sa.Column("extra", sa.Integer))
    {last}
"""


async def revision(store):
    return await store.database.read(lambda each: MigrationContext.configure(each).get_current_revision())


async def table_names(store):
    return await store.database.read(lambda each: inspect(each).get_table_names())


async def scripts_with_one_more(store, folder, last="pass"):
    shutil.copytree(Path(sidespeak_migrations.__file__).parent, folder)
    recreate = "always" if store.database.file else "auto"
    (folder / "versions" / "next.py").write_text(NEXT.format(head=await revision(store), last=last, recreate=recreate))
    return str(folder)


async def test_the_migrations_build_the_schema_that_the_code_expects(store):
    assert (
        await store.database.read(lambda each: compare_metadata(MigrationContext.configure(each), tables.metadata))
        == []
    )


async def test_three_processes_migrate_one_new_database(url):
    await stores.in_processes(stores.award_many, [(url, 0)] * 3)
    async with stores.opened(url) as store:
        await stores.found(store)
        assert len(await stores.journal(store)) == 3


async def test_a_migration_keeps_the_campaign_and_is_backed_up_first(store, tmp_path):
    before = await revision(store)
    await schema.migrate(store.database.url, await scripts_with_one_more(store, tmp_path / "scripts"))
    assert await revision(store) == "next"
    assert len(await stores.journal(store)) == 3
    if store.database.file:
        (copy,) = (tmp_path / "backups").iterdir()
        assert backups.revision_of(copy) == before


async def test_a_failed_migration_leaves_the_data_whole_and_says_so(store, tmp_path):
    before, last = await revision(store), 'op.execute("DELETE FROM journal"); op.execute("SELECT nonsense")'
    with pytest.raises(StorageError, match="The upgrade failed, and the database is as it was"):
        await schema.migrate(store.database.url, await scripts_with_one_more(store, tmp_path / "scripts", last))
    assert await revision(store) == before
    assert "extra" not in await table_names(store)
    assert len(await stores.journal(store)) == 3


async def test_a_database_from_a_newer_version_is_refused_untouched(url):
    async with stores.opened(url) as store:
        await stores.found(store)
        await store.database.write(lambda each: each.execute(text("UPDATE alembic_version SET version_num = 'future'")))
    file = store.database.file
    before = file and file.read_bytes()
    with pytest.raises(StorageError, match="newer Sidespeak"):
        await schema.migrate(store.database.url)
    assert (file and file.read_bytes()) == before


def test_head_names_the_newest_revision():
    assert revisions.newest_first(schema.SCRIPTS)[0] == HEAD, "set HEAD in sidespeak_migrations/__init__.py"
