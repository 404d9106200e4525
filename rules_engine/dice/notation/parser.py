"""Text to tree. Whatever can be wrong with an expression is found here, before any die is drawn."""

import re
from dataclasses import replace
from functools import lru_cache

from rules_engine.dice.notation.bounds import outer_bounds
from rules_engine.dice.notation.errors import NotationError
from rules_engine.dice.notation.tree import FATE_SIDES, Chain, Expression, Node, Step, Term, Threshold
from rules_engine.dice.notation.typed import Typed, read_typed
from rules_engine.dice.numeric import Keep, KeepMode

MAX_LENGTH = 1_000
MAX_DEPTH = 20
MAX_DICE_IN_TERM = 500
MAX_DICE = 2_000
MAX_NUMBER = 1_000_000

_HINTS = dict.fromkeys("<>=", "; to test a total, pass dc") | {"k": "; for Roll and Keep, use l5r4_roll or 7d10!k4"}
_SPLIT_NUMBER = re.compile(r"\d\s+(\d)")
_ADDITION, _MULTIPLICATION = re.compile(r"[+-]"), re.compile(r"[*x/]")
_OPEN, _CLOSE = re.compile(r"\("), re.compile(r"\)")
_DICE, _CONSTANT = re.compile(r"(\d*)d(\d+|%|f)"), re.compile(r"\d+")
_MODIFIER = re.compile(
    r"(?P<keep>k[hl]?)(?P<kept>\d*)"
    r"|(?P<drop>d[hl]|d(?=\d))(?P<dropped>\d*)"
    r"|!(?P<faces>(?:\d+(?:,\d+)*)?)"
    r"|r(?P<reroll>\d+)"
    r"|(?P<comparison>[<>]=?|[\u2264\u2265])(?P<threshold>\d+)"
)


@lru_cache(maxsize=256)
def parse(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise NotationError(f"an expression is at most {MAX_LENGTH:,} characters", MAX_LENGTH)
    typed = read_typed(text)
    root = _Parser(typed).read()
    outer_bounds(root)
    return Expression(text, root, typed.label)


class _Parser:
    def __init__(self, typed: Typed) -> None:
        if split := _SPLIT_NUMBER.search(typed.notation):
            raise NotationError("two numbers have no sign between them", split.start(1))
        self._typed = typed
        self._offsets = [offset for offset, char in enumerate(typed.notation) if not char.isspace()]
        self._text = "".join(typed.notation.split())
        self._at = 0
        self._dice = 0
        self._d20s = 0

    def read(self) -> Node:
        root = self._sum(depth=0)
        if self._at < len(self._text):
            hint = _HINTS.get(self._text[self._at], "")
            raise self._error(f"{self._text[self._at]!r} cannot come here{hint}")
        if self._typed.edge and self._d20s != 1:
            raise NotationError("adv and dis need exactly one plain d20", self._typed.edge_position)
        return root

    def _sum(self, depth: int) -> Node:
        steps: list[Step] = []
        first = self._product(depth, leading=self._take(_ADDITION))
        while sign := self._take(_ADDITION):
            steps.append(Step(sign[0], self._product(depth), self._offsets[sign.start()]))
        return Chain(first, tuple(steps)) if steps else first

    def _product(self, depth: int, leading: re.Match[str] | None = None) -> Node:
        first, steps = self._atom(depth), []
        if leading and leading[0] == "-":
            # It belongs to the first operand alone, so that -7/2 rounds down to -4.
            first = Chain(0, (Step("-", first, self._offsets[leading.start()]),))
        while sign := self._take(_MULTIPLICATION):
            steps.append(Step(sign[0].replace("x", "*"), self._atom(depth), self._offsets[sign.start()]))
        return Chain(first, tuple(steps)) if steps else first

    def _atom(self, depth: int) -> Node:
        start = self._at
        if self._take(_OPEN):
            if depth == MAX_DEPTH:
                raise self._error(f"brackets go at most {MAX_DEPTH} deep", start)
            inner = self._sum(depth + 1)
            if not self._take(_CLOSE):
                raise self._error(
                    "this bracket is never closed" if self._done else "')' is due", start if self._done else None
                )
            return inner
        if dice := self._take(_DICE):
            return self._term(dice)
        if constant := self._take(_CONSTANT):
            return self._number(constant[0], "a constant", 0, MAX_NUMBER, start)
        if not self._done:
            raise self._error("dice or a number is due")
        raise self._error("dice or a number must follow" if self._text else "there is nothing to roll")

    def _term(self, dice: re.Match[str]) -> Term:
        count = self._number(dice[1] or "1", "the number of dice in a term", 1, MAX_DICE_IN_TERM, dice.start())
        if dice[2] == "f":
            term = Term(count, FATE_SIDES, fate=True)
        else:
            term = Term(count, self._number(dice[2].replace("%", "100"), "a die's size", 2, MAX_NUMBER, dice.start(2)))
        while modifier := self._take(_MODIFIER):
            term = self._modified(term, modifier)
        if self._typed.edge and term == Term(1, 20):
            term = Term(2, 20, keep=Keep(self._typed.edge, 1))
            self._d20s += 1
        self._dice += term.count
        if self._dice > MAX_DICE:
            raise self._error(f"an expression has at most {MAX_DICE:,} dice", dice.start())
        return term

    def _modified(self, term: Term, found: re.Match[str]) -> Term:
        at = found.start()
        if (found["keep"] or found["drop"]) and not term.keep:
            return replace(term, keep=self._keep(term, found))
        if found["comparison"] and not term.threshold:
            comparison = found["comparison"].replace("\u2265", ">=").replace("\u2264", "<=")
            number = self._number(found["threshold"], "a threshold", 0, MAX_NUMBER, at)
            return replace(term, threshold=Threshold(comparison, number))
        if term.fate and (found["reroll"] or found["faces"] is not None):
            raise self._error("Fate dice neither explode nor reroll", at)
        if found["reroll"] and not term.reroll_up_to:
            return replace(
                term, reroll_up_to=self._number(found["reroll"], "the face to reroll", 1, term.sides - 1, at)
            )
        if found["faces"] is not None and not term.explodes_on:
            listed = (found["faces"] or str(term.sides)).split(",")
            faces = tuple(self._number(face, "an exploding face", 1, term.sides, at) for face in listed)
            if len(set(faces)) == term.sides:
                raise self._error("a die that explodes on every face would never stop", at)
            return replace(term, explodes_on=faces)
        raise self._error("these dice already have a modifier of this kind", at)

    def _keep(self, term: Term, found: re.Match[str]) -> Keep:
        mode: KeepMode = "lowest" if found["keep"] == "kl" or found["drop"] == "dh" else "highest"
        if found["keep"]:
            return Keep(mode, self._number(found["kept"] or "1", "the number to keep", 1, term.count, found.start()))
        dropped = int(found["dropped"] or "1")
        if not 0 < dropped < term.count:
            raise self._error(
                f"cannot drop {dropped} of {term.count} dice; to add more dice, put + first", found.start()
            )
        return Keep(mode, term.count - dropped)

    def _number(self, digits: str, what: str, least: int, most: int, at: int) -> int:
        if not least <= int(digits) <= most:
            raise self._error(f"{what} must be from {least} to {most:,}", at)
        return int(digits)

    @property
    def _done(self) -> bool:
        return self._at == len(self._text)

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self._text, self._at):
            self._at = match.end()
        return match

    def _error(self, problem: str, at: int | None = None) -> NotationError:
        """At the end of the notation, the position is that of its last character."""
        index = min(self._at if at is None else at, len(self._offsets) - 1)
        return NotationError(problem, self._offsets[index] if self._offsets else 0)
