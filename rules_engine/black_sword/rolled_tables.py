"""Rolling on one of the tables in `data/tables.toml`."""

from collections.abc import Callable
from dataclasses import dataclass

from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.hooks import BeforeTableRoll, fire
from rules_engine.black_sword.state import Character
from rules_engine.black_sword.tables import TABLES
from rules_engine.black_sword.telling import play


@dataclass(frozen=True, slots=True)
class Fate:
    """What a row acts on."""

    game: Game
    character: Character
    power_id: str = ""


@dataclass(frozen=True, slots=True)
class TableRoll:
    face: int
    outcome: str


ROW_EFFECTS: dict[tuple[str, str], Callable[[Fate], None]] = {}


def row(table: str, row_id: str) -> Callable[[Callable[[Fate], None]], Callable[[Fate], None]]:
    def register(apply: Callable[[Fate], None]) -> Callable[[Fate], None]:
        ROW_EFFECTS[table, row_id] = apply
        return apply

    return register


def roll_on(table_id: str, fate: Fate, *, sides: int | None = None, target: str | None = None) -> TableRoll:
    game, name, table = fate.game, fate.character.name, TABLES[table_id]
    edge = fire(BeforeTableRoll(game, fate.character, table_id, Edge())).edge
    throw = game.throw_with_edge(f"{name}: {table.name}", sides or len(table.rows), edge, low_is_good=True)
    rolled = table.rows[throw.total - 1]
    throw.verdict = rolled.id.replace("_", " ")
    game.tell(play(game, rolled.says, label=table.name, you=name, target=target))
    if rolled.mechanical:
        ROW_EFFECTS[table_id, rolled.id](fate)
    return TableRoll(throw.total, rolled.id)
