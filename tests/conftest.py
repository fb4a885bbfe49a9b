import asyncio
import logging
import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import HealthCheck, settings

from sidespeak.app import tune_garbage_collector
from sidespeak.storage import engines, schema
from tests.support.table import SHEETS, Table
from tests.support.weather import Weather

settings.register_profile(
    "seeded",
    max_examples=int(os.environ.get("SIDESPEAK_EXAMPLES", "100")),
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    tune_garbage_collector()


class Errors(logging.Handler):
    def __init__(self):
        super().__init__(logging.ERROR)
        self.logged = []

    def emit(self, record):
        self.logged.append(self.format(record))

    def take(self):
        taken, self.logged = "\n".join(self.logged), []
        return taken


@pytest.fixture
def errors():
    """Fail a test in which the bot logs an error that the test does not take."""
    handler = Errors()
    logging.getLogger().addHandler(handler)
    yield handler
    logging.getLogger().removeHandler(handler)
    assert not handler.logged, handler.take()


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    """Migrated once, and not for each test."""
    file = tmp_path_factory.mktemp("empty") / "sidespeak.db"
    with ThreadPoolExecutor() as apart:  # from any event loop that is running
        apart.submit(asyncio.run, schema.migrate(engines.parse_url(f"sqlite:///{file}"))).result()
    return file


@pytest.fixture
async def server(tmp_path, errors, empty_database):
    """A server with the bot in it, and no campaign."""
    shutil.copy(empty_database, tmp_path)
    table = Table(f"sqlite:///{tmp_path / 'sidespeak.db'}")
    await table.open()
    yield table
    await table.close()


@pytest.fixture
async def table(server):
    """A campaign with Bran the fighter, Mira the somatic magus, and an Ogre."""
    await server.gm("campaign start", name="The Reef")
    await server.enrol(server.bran, SHEETS["bran"])
    await server.enrol(server.mira, SHEETS["mira"])
    await server.gm.does(
        "npc add",
        name="Ogre",
        skills="Fists 3, Might 2, Endurance 1",
        aspects="Slow of Thought; Hates Bells",
        fate_points=2,
    )
    return server


@pytest.fixture
def weather(table, monkeypatch):
    return Weather(monkeypatch)
