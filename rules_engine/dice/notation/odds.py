"""Exact odds, worked out by icepool from the tree that a roll would use."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple, cast

import icepool

from rules_engine.dice.notation.bounds import Bounds, combine_bounds, leaf_bounds, operate, term_bounds
from rules_engine.dice.notation.tree import OPERATIONS, Chain, Expression, Node, Step, Term, fold, terms_of
from rules_engine.dice.numeric import LONGEST_CHAIN
from rules_engine.refusal import Refusal

Distribution = icepool.Die[int]

TIME_LIMIT_SECONDS = 0.5
CUT_BELOW = Fraction(1, 1_000_000)
"""A chain of explosions is followed until going further is less likely than this."""

# The clock can be read only between steps, so no single step may be large.
MAX_PAIRS = 1_100_000
MAX_OUTCOMES = 25_000
MAX_WEIGHT_BITS = 4_000
MAX_RANKED_OUTCOMES = 400  # icepool recurses once for each
MAX_RANKED_PAIRS = 12_000  # Of an outcome and a die: icepool may visit them all before it calls the evaluator.

_POOL_CACHES = threading.Lock()


class Cutoff(NamedTuple):
    term: Term
    faces: int
    chance_beyond: Fraction
    """That one die would have rolled on."""


@dataclass(frozen=True, slots=True)
class Odds:
    mean: Fraction
    bounds: Bounds
    chance: Fraction | None
    cutoffs: list[Cutoff]


def work_out_odds(expression: Expression, dc: int | None = None) -> Odds:
    calculation, root = _Calculation(), expression.root
    bounds = fold(root, calculation.bounds, combine_bounds)
    chance = None if dc is None else calculation.chance(root, bounds, dc)
    exploding = dict.fromkeys(term for term in terms_of(root) if term.explodes_on)
    cutoffs = [cutoff for cutoff in map(_cutoff, exploding) if cutoff.faces < LONGEST_CHAIN]
    return Odds(calculation.mean(root), bounds, chance, cutoffs)


def _lone_plain_term(node: Node) -> Term | None:
    """Dice with no modifier, give or take constants. Their sum is symmetric, so they may be subtracted too."""
    if isinstance(node, Chain):
        varying = [part for part in node.parts if not isinstance(part, int)]
        return _lone_plain_term(varying[0]) if node.is_sum and len(varying) == 1 else None
    return node if isinstance(node, Term) and node == Term(node.count, node.sides, node.fate) else None


def _cutoff(term: Term) -> Cutoff:
    """Every chain of up to `faces` faces is counted in full, and the last face of a longer one does not explode."""
    exploding = set(term.explodes_on)
    again = Fraction(len(exploding), term.sides)
    standing = sum(face > term.reroll_up_to for face in exploding)
    beyond, faces = (standing + term.reroll_up_to * again) / term.sides, 1
    while beyond > CUT_BELOW and faces < LONGEST_CHAIN:
        beyond, faces = beyond * again, faces + 1
    return Cutoff(term, faces, beyond)


class _Calculation:
    """The terms are independent, so the mean and range of sums and products need no distribution of the whole."""

    def __init__(self) -> None:
        self._deadline = time.monotonic() + TIME_LIMIT_SECONDS
        self._dice: dict[Term, Distribution] = {}
        self._terms: dict[Term, Distribution] = {}

    def bounds(self, leaf: int | Term) -> Bounds:
        if isinstance(leaf, int) or not leaf.explodes_on:
            return leaf_bounds(leaf)
        return term_bounds(leaf, _ends(self._die(leaf)))

    def chance(self, root: Node, bounds: Bounds, dc: int) -> Fraction:
        if not bounds.least < dc <= bounds.most:
            return Fraction(dc <= bounds.least)
        if term := _lone_plain_term(root):
            return self._chance_of_sum(term, dc - bounds.least)
        return Fraction(self.distribution(root).probability(">=", dc))

    def mean(self, node: Node) -> Fraction:
        if isinstance(node, int):
            return Fraction(node)
        if isinstance(node, Chain) and all(step.operation != "/" for step in node.steps):
            mean = self.mean(node.first)
            for step in node.steps:
                mean = OPERATIONS[step.operation](mean, self.mean(step.operand))
            return mean
        if isinstance(node, Chain) or node.kept_count < node.count:
            return Fraction(self.distribution(node).mean())
        if node.explodes_on or node.reroll_up_to or node.threshold:
            return node.count * Fraction(self._scores(self._die(node), node).mean())
        return node.count * (Fraction(node.sides + 1, 2) + node.shift)

    def distribution(self, node: Node) -> Distribution:
        return fold(node, self._leaf, self._step)

    def require(self, affordable: bool = True) -> None:
        if not affordable or time.monotonic() > self._deadline:
            raise Refusal(
                "too_costly",
                "The exact odds of this expression would take too long to work out, and are never estimated.",
                "Use fewer or smaller dice.",
            )

    def _chance_of_sum(self, term: Term, above_least: int) -> Fraction:
        """De Moivre's formula, which needs no distribution. It counts the rolls that fall short."""
        count, sides, short = term.count, term.sides, 0
        for over in range((above_least - 1) // sides + 1):
            self.require()
            short += (-1) ** over * math.comb(count, over) * math.comb(above_least - 1 - over * sides + count, count)
        return 1 - Fraction(short, sides**count)

    def _leaf(self, leaf: int | Term) -> Distribution:
        if isinstance(leaf, int):
            return icepool.Die([leaf])
        if leaf not in self._terms:
            die = self._die(leaf)
            self.require(leaf.count * math.log2(die.denominator()) <= MAX_WEIGHT_BITS)
            ranked = leaf.kept_count < leaf.count
            self._terms[leaf] = self._kept(leaf) if ranked else self._added(self._scores(die, leaf), leaf.count)
        return self._terms[leaf]

    def _die(self, term: Term) -> Distribution:
        if term not in self._dice:
            self.require(term.sides <= MAX_OUTCOMES)
            plain: Distribution = icepool.Die(range(1, term.sides + 1))  # `icepool.d` would cache it for good.
            die = plain.reroll(range(1, term.reroll_up_to + 1), depth=1) if term.reroll_up_to else plain
            if term.explodes_on and (further := _cutoff(term).faces - 1):
                rest = plain
                for _ in range(further - 1):
                    rest = self._exploded(plain, term, rest)
                die = self._exploded(die, term, rest)
            self._dice[term] = die + term.shift if term.shift else die
        return self._dice[term]

    def _scores(self, die: Distribution, term: Term) -> Distribution:
        self.require()
        return die.map(term.score) if term.threshold else die

    def _exploded(self, die: Distribution, term: Term, rest: Distribution) -> Distribution:
        """icepool's own `explode` could not start from a rerolled face, nor be stopped by the clock."""
        self.require(len(term.explodes_on) * len(rest) <= MAX_OUTCOMES)
        return die.map({face: rest + face for face in term.explodes_on})

    def _added(self, die: Distribution, count: int) -> Distribution:
        if count == 1:
            return die
        half = self._added(die, count // 2)
        doubled = self._combined(half, "+", half)
        return self._combined(doubled, "+", die) if count % 2 else doubled

    def _kept(self, term: Term) -> Distribution:
        die = self._die(term)
        lowest = term.keep is not None and term.keep.mode == "lowest"
        if term.kept_count == 1:  # icepool needs no pool for this.
            self.require(len(die) <= MAX_OUTCOMES)
            return self._scores(die.lowest(term.count) if lowest else die.highest(term.count), term)
        self.require(len(die) <= MAX_RANKED_OUTCOMES and len(die) * term.count <= MAX_RANKED_PAIRS)
        pool = die.pool(term.count)
        kept = pool.lowest(term.kept_count) if lowest else pool.highest(term.kept_count)
        with self._pool_caches():
            return cast(Distribution, _TimedSum(self, term).evaluate(kept))

    @contextmanager
    def _pool_caches(self) -> Iterator[None]:
        """icepool ranks pools with two global caches. It never empties them, and two threads can corrupt one."""
        if not _POOL_CACHES.acquire(timeout=max(0, self._deadline - time.monotonic())):
            raise Refusal("busy", "Other odds are being worked out.", "Ask again.")
        try:
            yield
        finally:
            icepool.math.comb_row_cache.clear()
            icepool.Pool.clear_cache()  # type: ignore[no-untyped-call]
            _POOL_CACHES.release()

    def _step(self, left: Distribution, step: Step, right: Distribution) -> Distribution:
        return self._combined(left, step.operation, right)

    def _combined(self, left: Distribution, operation: str, right: Distribution) -> Distribution:
        pairs = len(left) * len(right)
        bits = left.denominator().bit_length() + right.denominator().bit_length()
        outcomes = min(pairs, operate(_ends(left), operation, _ends(right)).width)
        self.require(pairs * (1 + bits // 500) <= MAX_PAIRS and outcomes <= MAX_OUTCOMES and bits <= MAX_WEIGHT_BITS)
        result: Distribution = OPERATIONS[operation](left, right)
        return result


def _ends(die: Distribution) -> Bounds:
    return Bounds(die.min_outcome(), die.max_outcome())


class _TimedSum(icepool.MultisetEvaluator[int, int]):
    """Scores a pool as its term does, watching the clock. Being new each time, it leaves no cache behind."""

    def __init__(self, calculation: _Calculation, term: Term) -> None:
        self._calculation, self._term = calculation, term

    def next_state(self, state: Any, order: Any, outcome: int, /, *counts: Any) -> int:
        self._calculation.require()
        return int((state or 0) + self._term.score(outcome) * counts[0])
