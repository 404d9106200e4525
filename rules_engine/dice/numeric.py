"""The numbered die that notation and Roll and Keep share: reroll, then explode, then keep."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules_engine.dice.source import Dice
from rules_engine.dice.throw import ShownDie

LONGEST_CHAIN = 100

KeepMode = Literal["highest", "lowest"]


@dataclass(slots=True)
class NumericDie:
    face: int
    chain: list[int]
    """Every face of a die that exploded, the first included."""
    final: int
    rerolled: bool
    replaced: Annotated[int | None, Field(exclude=True)] = None

    def shown(self, sides: int, *, kept: bool) -> ShownDie:
        return ShownDie(sides, self.final, kept, chain=tuple(self.chain), replaced=self.replaced)


@dataclass(frozen=True, slots=True)
class Keep:
    mode: KeepMode
    n: int

    def rank(self, dice: Sequence[NumericDie]) -> list[int]:
        """Positions, from the first that would be kept. Of two equal dice, the earlier ranks first."""
        sign = -1 if self.mode == "highest" else 1
        return sorted(range(len(dice)), key=lambda position: sign * dice[position].final)


def roll_die(dice: Dice, sides: int, *, reroll_up_to: int = 0, explodes_on: Collection[int] = ()) -> NumericDie:
    face, replaced = dice.roll(sides), None
    if face <= reroll_up_to:
        face, replaced = dice.roll(sides), face
    if face not in explodes_on:
        return NumericDie(face, [], face, replaced is not None, replaced)
    chain = [face]
    while chain[-1] in explodes_on and len(chain) < LONGEST_CHAIN:
        chain.append(dice.roll(sides))
    return NumericDie(face, chain, sum(chain), replaced is not None, replaced)
