import pytest

from rules_engine.black_sword.tables import POWERS
from tests.rules_engine.table import Hero, Table


def _every(pact: str) -> list[str]:
    return [power_id for power_id in POWERS if power_id.startswith(f"{pact}:")]


@pytest.fixture
def warlock(table: Table) -> Hero:
    return table.hero("Vex", powers=_every("demon"), equipment=["rope"], coins=20)


@pytest.fixture
def shaman(table: Table) -> Hero:
    return table.hero("Oda", powers=_every("spirit"))


@pytest.fixture
def sorcerer(table: Table) -> Hero:
    return table.hero("Mal", powers=_every("spell"))


@pytest.fixture
def changeling(table: Table) -> Hero:
    return table.hero("Wren", backgrounds=["changeling"])


@pytest.fixture
def inventor(table: Table) -> Hero:
    return table.hero("Tam", powers=_every("marvel"), coins=500)
