import pytest
from django.core.cache import cache
from drf_spectacular.generators import SchemaGenerator

from tests.campaigns.table import Seat, Table, finish_backups


@pytest.fixture(autouse=True)
def nothing_counted_yet():
    """Every test calls from one address, and with Redis the live servers' counts would be here too."""
    cache.clear()


@pytest.fixture
def table(db):
    yield Table()
    finish_backups()


@pytest.fixture
def gm(table: Table) -> Seat:
    return table.gm


@pytest.fixture
def narrator(table: Table) -> Seat:
    return table.narrator


@pytest.fixture
def onlooker(table: Table) -> Seat:
    """A player who has no character."""
    return table.onlooker


@pytest.fixture
def ysolde(table: Table) -> Seat:
    return table.hero("Ysolde")


@pytest.fixture
def bran(table: Table) -> Seat:
    return table.hero("Bran")


@pytest.fixture(scope="session")
def openapi() -> dict:
    return SchemaGenerator().get_schema(public=True)
