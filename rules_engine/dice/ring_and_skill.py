"""The dice of Legend of the Five Rings, 5th edition. A pool's positions count from 0 here."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from rules_engine.dice.source import Dice
from rules_engine.dice.symbols import TABLES, SymbolFace, SymbolSystem

SYSTEM = SymbolSystem.load(TABLES / "l5r5.toml")
RING, SKILL = "ring", "skill"
DEEPEST_BONUS = 10

Policy = Literal["success_first", "min_strife", "max_opportunity"]


def explosive(die: SymbolFace) -> bool:
    return "explosive" in die.symbols


def _scores(die: SymbolFace) -> bool:
    return "success" in die.symbols or explosive(die)


def _calm(die: SymbolFace) -> bool:
    return "strife" not in die.symbols


def _opportune(die: SymbolFace) -> bool:
    return "opportunity" in die.symbols


_PREFERENCES: dict[Policy, tuple[Callable[[SymbolFace], bool], ...]] = {
    "success_first": (_scores, explosive, _calm, _opportune),
    "min_strife": (_calm, _scores, _opportune, explosive),
    "max_opportunity": (_opportune, _scores, _calm, explosive),
}


@dataclass(frozen=True, slots=True)
class Conversion:
    position: int
    before: SymbolFace
    after: SymbolFace


@dataclass(frozen=True, slots=True)
class BonusDie:
    source: int
    """Where in the pool its first ancestor lies."""
    die: SymbolFace
    depth: int


def convert(pool: list[SymbolFace], changes: Sequence[tuple[int, str]], dice: Dice) -> Iterator[Conversion]:
    for position, kind in changes:
        before, pool[position] = pool[position], SYSTEM.roll(kind, dice)
        yield Conversion(position, before, pool[position])


def changes_for_advantage(pool: Sequence[SymbolFace]) -> list[tuple[int, str]]:
    return [(position, SKILL) for position, die in enumerate(pool) if die.name == RING and not explosive(die)]


def changes_for_disadvantage(pool: Sequence[SymbolFace]) -> list[tuple[int, str]]:
    skill_dice = sorted((die.face, position) for position, die in enumerate(pool) if die.name == SKILL)
    return [(position, RING) for _, position in skill_dice[:1]]


def rank(pool: Sequence[SymbolFace], policy: Policy) -> list[int]:
    def worst_last(position: int) -> tuple[int, ...]:
        die = pool[position]
        return (*(not wanted(die) for wanted in _PREFERENCES[policy]), die.name != SKILL, -die.face)

    return sorted(range(len(pool)), key=worst_last)


def roll_bonus_dice(pool: Sequence[SymbolFace], kept: Sequence[int], dice: Dice, *, chains: bool) -> list[BonusDie]:
    """One for each explosive die that is kept, level by level. Only dice that are kept in their turn can chain."""
    line = deque(BonusDie(position, pool[position], 0) for position in sorted(kept))
    bonus = []
    while line:
        earlier = line.popleft()
        if explosive(earlier.die) and earlier.depth < DEEPEST_BONUS:
            bonus.append(BonusDie(earlier.source, SYSTEM.roll(earlier.die.name, dice), earlier.depth + 1))
            if chains:
                line.append(bonus[-1])
    return bonus
