"""The least and the most that an expression can come to."""

from typing import NamedTuple

from rules_engine.dice.notation.errors import NotationError
from rules_engine.dice.notation.tree import OPERATIONS, Node, Step, Term, fold, terms_of
from rules_engine.dice.numeric import LONGEST_CHAIN

# Beyond this, a JavaScript client would round the total as it read the JSON.
MAX_TOTAL = 2**53 - 1


class Bounds(NamedTuple):
    least: int
    most: int

    @property
    def width(self) -> int:
        return self.most - self.least + 1


def outer_bounds(node: Node) -> Bounds:
    """Bounds that no roll can pass. An expression that some fall of the dice could break is refused."""
    return fold(node, leaf_bounds, combine_bounds)


def likely_faces(node: Node) -> float:
    """About how many faces a roll takes, explosions included."""
    return sum(
        term.count / max(1 - len(set(term.explodes_on)) / term.sides, 1 / LONGEST_CHAIN) for term in terms_of(node)
    )


def combine_bounds(left: Bounds, step: Step, right: Bounds) -> Bounds:
    if step.operation == "/" and right.least <= 0 <= right.most:
        problem = "this divides by zero" if right.width == 1 else "this divisor's range includes zero"
        raise NotationError(problem, step.position)
    bounds = operate(left, step.operation, right)
    if max(map(abs, bounds)) > MAX_TOTAL:
        raise NotationError(f"the total could pass {MAX_TOTAL:,}", step.position)
    return bounds


def operate(left: Bounds, operation: str, right: Bounds) -> Bounds:
    corners = [OPERATIONS[operation](a, b) for a in left for b in right]
    return Bounds(min(corners), max(corners))


def leaf_bounds(leaf: int | Term) -> Bounds:
    if isinstance(leaf, int):
        return Bounds(leaf, leaf)
    most = leaf.sides * (LONGEST_CHAIN if leaf.explodes_on else 1)
    return term_bounds(leaf, Bounds(1 + leaf.shift, most + leaf.shift))


def term_bounds(term: Term, one_die: Bounds) -> Bounds:
    return Bounds(*sorted(term.kept_count * term.score(value) for value in one_die))
