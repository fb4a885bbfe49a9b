import os
import uuid

import asyncpg
import pytest

from tests.support import stores

POSTGRES = os.environ.get("SIDESPEAK_TEST_POSTGRES")  # a server on which the tests may create databases


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES else ["sqlite"])
async def url(request, tmp_path):
    """An empty database of each kind that is at hand."""
    if request.param == "sqlite":
        yield f"sqlite:///{tmp_path / 'sidespeak.db'}"
        return
    name, server = f"sidespeak_{uuid.uuid4().hex}", await asyncpg.connect(f"{POSTGRES}/postgres")
    await server.execute(f"CREATE DATABASE {name}")
    yield f"{POSTGRES}/{name}"
    await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await server.close()


@pytest.fixture
async def store(url):
    async with stores.opened(url) as store:
        await stores.found(store)
        yield store
