"""Dice as the table sees them."""

from dataclasses import dataclass, field
from typing import Literal

Tone = Literal["good", "bad"]


@dataclass(frozen=True, slots=True)
class ShownDie:
    sides: int
    face: int
    kept: bool = True


@dataclass(slots=True)
class Throw:
    """Dice thrown together for one purpose, with what came of them and the effects that bore on them."""

    label: str
    dice: list[ShownDie]
    verdict: str | None = None
    tone: Tone | None = None
    effects: list[str] = field(default_factory=list)

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]

    @property
    def total(self) -> int:
        return sum(die.face for die in self.dice if die.kept)

    def judge(self, verdict: str, *, good: bool) -> None:
        self.verdict = verdict
        self.tone = "good" if good else "bad"
