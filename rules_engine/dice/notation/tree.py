"""A parsed expression. Rolling it, bounding it and working out its odds are three folds of the same tree."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from rules_engine.dice.numeric import Keep

T = TypeVar("T")

OPERATIONS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}
COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
}
FATE_SIDES, FATE_SHIFT = 3, -2


@dataclass(frozen=True, slots=True)
class Threshold:
    comparison: str
    number: int

    def score(self, value: int) -> int:
        return int(COMPARISONS[self.comparison](value, self.number))


@dataclass(frozen=True, slots=True)
class Term:
    count: int
    sides: int
    fate: bool = False
    keep: Keep | None = None
    explodes_on: tuple[int, ...] = ()
    reroll_up_to: int = 0
    threshold: Threshold | None = None
    """With one, the term counts the kept dice that meet it instead of adding them."""

    @property
    def shift(self) -> int:
        """What turns a drawn face into the value that the die shows."""
        return FATE_SHIFT if self.fate else 0

    @property
    def kept_count(self) -> int:
        return self.keep.n if self.keep else self.count

    def score(self, value: int) -> int:
        return self.threshold.score(value) if self.threshold else value

    def __str__(self) -> str:
        text = f"{self.count if self.count > 1 else ''}d{'f' if self.fate else self.sides}"
        if self.keep:
            text += f"k{self.keep.mode[0]}{self.keep.n}"
        if self.explodes_on:
            text += "!" if set(self.explodes_on) == {self.sides} else f"!{','.join(map(str, self.explodes_on))}"
        if self.reroll_up_to:
            text += f"r{self.reroll_up_to}"
        return f"{text}{self.threshold.comparison}{self.threshold.number}" if self.threshold else text


@dataclass(frozen=True, slots=True)
class Step:
    operation: str
    operand: "Node"
    position: int


@dataclass(frozen=True, slots=True)
class Chain:
    """Operations of one precedence, applied left to right. It is flat, so only brackets deepen the tree."""

    first: "Node"
    steps: tuple[Step, ...]

    @property
    def parts(self) -> list["Node"]:
        return [self.first, *(step.operand for step in self.steps)]

    @property
    def is_sum(self) -> bool:
        return self.steps[0].operation in "+-"


Node = int | Term | Chain


@dataclass(frozen=True, slots=True)
class Expression:
    text: str
    root: Node
    label: str | None = None


def fold(node: Node, leaf: Callable[[int | Term], T], combine: Callable[[T, Step, T], T]) -> T:
    """Visit the leaves from left to right, joining their values as the arithmetic does."""
    if not isinstance(node, Chain):
        return leaf(node)
    value = fold(node.first, leaf, combine)
    for step in node.steps:
        value = combine(value, step, fold(step.operand, leaf, combine))
    return value


def terms_of(node: Node) -> Iterator[Term]:
    if isinstance(node, Chain):
        for part in node.parts:
            yield from terms_of(part)
    elif isinstance(node, Term):
        yield node
