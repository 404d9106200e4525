import pytest

from tests.rules_engine.table import Foe, Hero, Table


@pytest.fixture
def table() -> Table:
    return Table()


@pytest.fixture
def ysolde(table: Table) -> Hero:
    return table.hero("Ysolde")


@pytest.fixture
def bran(table: Table) -> Hero:
    return table.hero("Bran")


@pytest.fixture
def ghoul(table: Table) -> Foe:
    return table.foe("Ghoul")
