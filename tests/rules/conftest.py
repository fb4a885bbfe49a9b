import pytest

from tests.support.rules import Table


@pytest.fixture
def table():
    return Table()
