import os
import uuid

import asyncpg
import pytest

from tests.support import stores

POSTGRES = os.environ.get("SIDESPEAK_TEST_POSTGRES")  # a server on which the tests may create databases


@pytest.fixture
async def postgres():
    if not POSTGRES:
        pytest.skip("SIDESPEAK_TEST_POSTGRES is not set")
    name, server = f"sidespeak_{uuid.uuid4().hex}", await asyncpg.connect(f"{POSTGRES}/postgres")
    await server.execute(f"CREATE DATABASE {name}")
    yield f"{POSTGRES}/{name}"
    await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await server.close()


@pytest.fixture(params=["sqlite", "postgres"] if POSTGRES else ["sqlite"])
def url(request, tmp_path):
    """An empty database of each kind that is at hand."""
    return (
        request.getfixturevalue("postgres") if request.param == "postgres" else f"sqlite:///{tmp_path / 'sidespeak.db'}"
    )


@pytest.fixture
async def store(url):
    async with stores.opened(url) as store:
        await stores.found(store)
        yield store
