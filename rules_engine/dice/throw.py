"""Dice as the table sees them."""

from dataclasses import dataclass, field
from typing import Literal

Tone = Literal["good", "bad"]


@dataclass(frozen=True, slots=True)
class ShownDie:
    sides: int
    face: int
    kept: bool = True
    chain: tuple[int, ...] = ()
    """The faces of a die that exploded. `face` is then their sum."""
    replaced: int | None = None
    """What it showed before it was rolled again."""
    kind: str | None = None
    shows: str | None = None
    """Symbols, in place of the number."""
    colour: str | None = None

    def __str__(self) -> str:
        text = self.shows or "!".join(map(str, self.chain or [self.face]))
        if self.replaced is not None:
            text = f"{self.replaced}->{text}"
        return text if self.kept else f"({text})"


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
