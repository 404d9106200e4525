"""Dice with symbols on their faces. A system is a table in `tables/`."""

import tomllib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from importlib.resources import files
from importlib.resources.abc import Traversable

from pydantic import BaseModel, ConfigDict

from rules_engine.dice.source import Dice
from rules_engine.dice.throw import ShownDie

TABLES = files(__package__) / "tables"


class SymbolDie(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    colour: str
    faces: tuple[str, ...]
    """The symbols on each face, with spaces between."""


@dataclass(frozen=True, slots=True)
class SymbolFace:
    name: str
    die: SymbolDie
    face: int

    @property
    def symbols(self) -> list[str]:
        return self.die.faces[self.face - 1].split()

    def shown(self, *, kept: bool = True, replaced: int | None = None) -> ShownDie:
        shows = " ".join(self.symbols) or "blank"
        sides = len(self.die.faces)
        return ShownDie(sides, self.face, kept, replaced=replaced, kind=self.name, shows=shows, colour=self.die.colour)


class SymbolSystem(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str
    guide: str = ""
    """How to build and read a pool, for the tool's description."""
    dice: dict[str, SymbolDie]
    totals: dict[str, dict[str, int]] = {}
    """Each is a weighted count of symbols."""
    succeeds_on: str | None = None
    """The total that must reach 1."""

    @classmethod
    def load(cls, table: Traversable) -> "SymbolSystem":
        return cls.model_validate(tomllib.loads(table.read_text("utf-8")))

    def roll(self, name: str, dice: Dice) -> SymbolFace:
        return SymbolFace(name, self.dice[name], dice.roll(len(self.dice[name].faces)))

    def read(self, totals: dict[str, int]) -> str:
        """Totals in words. Each goes by the first symbol that moves it that way, so -2 advantage is 2 threat."""
        words = [
            f"{abs(count)} {next(symbol for symbol, weight in self.totals[total].items() if weight * count > 0)}"
            for total, count in totals.items()
            if count
        ]
        return ", ".join(words) or "nothing"

    def tally(self, faces: Iterable[SymbolFace]) -> dict[str, int]:
        shown = Counter(symbol for face in faces for symbol in face.symbols)
        return {
            total: sum(weight * shown[symbol] for symbol, weight in weights.items())
            for total, weights in self.totals.items()
        }

    def is_a_check(self, names: Iterable[str]) -> bool:
        """Whether these dice bear on success at all. A roll of Force dice alone does not."""
        deciding = self.totals.get(self.succeeds_on or "", {})
        return any(symbol in deciding for name in names for face in self.dice[name].faces for symbol in face.split())


def load_systems(folder: Traversable) -> list[SymbolSystem]:
    tables = sorted((table for table in folder.iterdir() if table.name.endswith(".toml")), key=lambda table: table.name)
    systems = [SymbolSystem.load(table) for table in tables]
    names = Counter(name for system in systems for name in system.dice)
    if shared := [name for name, count in names.items() if count > 1]:
        raise ValueError(f"A pool is told apart by its dice, so two systems cannot share {', '.join(shared)}.")
    return systems
