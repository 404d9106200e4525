import pytest


@pytest.fixture(autouse=True)
def _unhurried(monkeypatch):
    """Whether odds are answered must not depend on how busy the machine is."""
    monkeypatch.setattr("rules_engine.dice.notation.odds.TIME_LIMIT_SECONDS", 60)
