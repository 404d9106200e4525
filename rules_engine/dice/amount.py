"""A quantity given as a number or as dice, such as 3, d6 or 2d6+1."""

import re
from dataclasses import dataclass
from typing import Self

from rules_engine.refusal import BadArgument

_AMOUNT = re.compile(
    r"(?P<number>\d{1,4})|(?P<count>[1-9]\d?)?d(?P<sides>[2-9]|[1-9]\d{1,2})\s*(?:(?P<sign>[+-])\s*(?P<bonus>\d{1,4}))?",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Amount:
    count: int = 0
    sides: int = 0
    bonus: int = 0

    @classmethod
    def parse(cls, text: str) -> Self:
        match = _AMOUNT.fullmatch(text.strip())
        if match is None:
            raise BadArgument(
                "invalid_amount",
                f"{text!r} is neither a number from 0 to 9999 nor up to 99 dice of 2 to 999 sides.",
                "Write it like 3, d6 or 2d6+1.",
            )
        if match["number"]:
            return cls(bonus=int(match["number"]))
        bonus = int(match["sign"] + match["bonus"]) if match["bonus"] else 0
        return cls(int(match["count"] or 1), int(match["sides"]), bonus)
