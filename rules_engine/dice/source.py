"""Where faces come from. Every die in the product is one call to `Dice.roll`."""

import secrets
from collections import deque
from collections.abc import Iterable
from typing import Protocol

from rules_engine.refusal import BadArgument

_WORD_VALUES = 2**64
_BYTES_PER_FETCH = 256


class Dice(Protocol):
    def roll(self, sides: int) -> int:
        """A whole number from 1 to `sides`."""


class SecureDice:
    """The system's randomness, fetched in blocks: `secrets.randbelow` asks the kernel anew for every die."""

    def __init__(self) -> None:
        self._words: list[int] = []

    def roll(self, sides: int) -> int:
        while True:
            try:
                word = self._words.pop()
            except IndexError:
                self._words = memoryview(secrets.token_bytes(_BYTES_PER_FETCH)).cast("Q").tolist()
                continue
            # Without the first few words, each face has as many as any other.
            if word >= _WORD_VALUES % sides:
                return word % sides + 1

    def __reduce__(self) -> tuple[object, ...]:
        """A copy must not roll the same faces."""
        return SecureDice, ()


class HandRolledDice:
    """Faces read off real dice, used in draw order; `then` rolls any dice beyond them."""

    def __init__(self, faces: Iterable[int], then: Dice) -> None:
        self.unused = deque(faces)
        self.used = 0
        self._then = then

    def roll(self, sides: int) -> int:
        if not self.unused:
            return self._then.roll(sides)
        face = self.unused.popleft()
        self.used += 1
        if not 1 <= face <= sides:
            raise BadArgument(
                "impossible_face",
                f"Die {self.used} of those rolled by hand is given as {face}, which a d{sides} cannot show.",
                "Give the faces in the order that the dice are drawn.",
            )
        return face
