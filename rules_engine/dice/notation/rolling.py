from dataclasses import dataclass, replace

from rules_engine.dice.notation.tree import OPERATIONS, Chain, Expression, Node, Term, fold
from rules_engine.dice.numeric import NumericDie, roll_die
from rules_engine.dice.source import Dice
from rules_engine.dice.throw import ShownDie, Throw, abridged, shortened

_FATE_SIGNS = {-1: "\u2212", 0: "0", 1: "+"}


@dataclass(frozen=True, slots=True)
class RolledTerm:
    term: Term
    dice: list[NumericDie]
    kept: list[int]
    """Positions in `dice`, in rank order."""
    subtotal: int

    @property
    def dropped(self) -> list[int]:
        return sorted(set(range(len(self.dice))).difference(self.kept))

    def shown(self) -> list[ShownDie]:
        kept = set(self.kept)
        shown = [die.shown(self.term.sides, kept=position in kept) for position, die in enumerate(self.dice)]
        if threshold := self.term.threshold:
            shown = [replace(die, counted=True) if die.kept and threshold.score(die.face) else die for die in shown]
        return [replace(die, kind="Fate", shows=_FATE_SIGNS[die.face]) for die in shown] if self.term.fate else shown


@dataclass(frozen=True, slots=True)
class Rolled:
    expression: Expression
    terms: list[RolledTerm]
    total: int

    def throws(self, label: str | None = None) -> list[Throw]:
        """A throw for each term. The last also shows the sum, where that is more than the term itself."""
        subtotals = [str(each.subtotal) for each in self.terms]
        throws = abridged(
            [Throw(label or shortened(str(each.term)), each.shown(), str(each.subtotal)) for each in self.terms]
        )
        if throws and isinstance(self.expression.root, Chain):
            throws[-1].verdict = f"{shortened(self._spell(subtotals))} = {self.total}"
        return throws

    def notation(self) -> str:
        """The expression in its tidy form, without its label."""
        return self._spell([str(each.term) for each in self.terms])

    def working(self) -> str:
        """The roll on one line, such as `4d6kh3 [6, 5, (1), 3] + 2 = 16`."""
        terms = [f"{each.term} [{', '.join(map(str, each.shown()))}]" for each in self.terms]
        return f"{self._spell(terms)} = {self.total}"

    def _spell(self, terms: list[str]) -> str:
        remaining = iter(terms)

        def spell(node: Node, *, bracket: bool) -> str:
            if not isinstance(node, Chain):
                return str(node) if isinstance(node, int) else next(remaining)
            product = not node.is_sum
            negated = node.first == 0 and node.steps[0].operation == "-"
            text = "" if negated else spell(node.first, bracket=product)
            for step in node.steps:
                operand = spell(step.operand, bracket=product or _is_sum(step.operand))
                text += f" {step.operation} {operand}" if text else step.operation + operand
            return f"({text})" if bracket else text

        return spell(self.expression.root, bracket=False)


def _is_sum(node: Node) -> bool:
    return isinstance(node, Chain) and node.is_sum


def roll_expression(expression: Expression, dice: Dice) -> Rolled:
    terms: list[RolledTerm] = []

    def value_of(leaf: int | Term) -> int:
        if isinstance(leaf, int):
            return leaf
        terms.append(_roll_term(leaf, dice))
        return terms[-1].subtotal

    total = fold(expression.root, value_of, lambda left, step, right: int(OPERATIONS[step.operation](left, right)))
    return Rolled(expression, terms, total)


def _roll_term(term: Term, dice: Dice) -> RolledTerm:
    faces = frozenset(term.explodes_on)
    rolled = [roll_die(dice, term.sides, reroll_up_to=term.reroll_up_to, explodes_on=faces) for _ in range(term.count)]
    if term.shift:
        for die in rolled:
            die.face = die.final = die.face + term.shift
    kept = term.keep.rank(rolled)[: term.keep.n] if term.keep else list(range(term.count))
    return RolledTerm(term, rolled, kept, sum([term.score(rolled[position].final) for position in kept]))
