from rules_engine.black_sword.state import Creature
from rules_engine.refusal import Refusal
from tests.rules_engine.table import Table

HOUR = 60


def conditions(creature: Creature) -> list[str]:
    return [condition.id for condition in creature.conditions]


def story(table: Table) -> str:
    """All that the players were told, which must have every name and die filled in."""
    text = " ".join(table.game.facts)
    assert "{" not in text
    assert "}" not in text
    return text


def advice(refusal: Refusal) -> str:
    return " ".join([refusal.message, *refusal.next_steps])
