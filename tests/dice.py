"""Dice whose faces a test knows in advance."""

import random
from collections import deque
from typing import NamedTuple


class Scripted(NamedTuple):
    face: int
    sides: int | None
    name: str


class ScriptedDice:
    """Shows the given faces in order, and fails the test at any die that the script did not foresee."""

    def __init__(self, *faces: int) -> None:
        self.unrolled: deque[Scripted] = deque()
        self.script(*faces)

    def script(self, *faces: int, sides: int | None = None, name: str = "die") -> None:
        """Queue more faces. With `sides`, only a die of that size may show them."""
        self.unrolled.extend(Scripted(face, sides, name) for face in faces)

    def roll(self, sides: int) -> int:
        assert self.unrolled, f"An unscripted d{sides} was rolled."
        die = self.unrolled.popleft()
        assert die.sides in (None, sides), f"Expected {die.name} on a d{die.sides}, but a d{sides} was rolled."
        assert 1 <= die.face <= sides, f"A d{sides} cannot show {die.name}={die.face}."
        return die.face

    def assert_all_rolled(self) -> None:
        left = ", ".join(f"{die.name}={die.face}" for die in self.unrolled)
        assert not left, f"Scripted but never rolled: {left}."


class SeededDice:
    """Fair dice that show the same faces on every run."""

    def __init__(self, seed: int = 0) -> None:
        self._random = random.Random(seed)
        self.rolled = 0

    def roll(self, sides: int) -> int:
        self.rolled += 1
        return self._random.randint(1, sides)
