import sys
import unicodedata

from rules_engine.dice.notation.errors import NotationError
from rules_engine.dice.notation.parser import parse
from rules_engine.dice.notation.rolling import roll_expression
from rules_engine.dice.source import SecureDice


def roll(expression: list[str]) -> None:
    text = " ".join(expression)
    try:
        parsed = parse(text)
    except NotationError as error:
        sys.exit(f"doomtable: {error.message}\n{_pointing_at(text, error.position)}")
    # A plain hyphen, because not every terminal's encoding has the minus sign of a Fate die.
    working = roll_expression(parsed, SecureDice()).working().replace("\u2212", "-")
    print(f"{parsed.label}: {working}" if parsed.label else working)


def _pointing_at(text: str, position: int) -> str:
    shown = "".join(char if char.isprintable() else " " for char in text)
    column = sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in shown[:position])
    return f"  {shown}\n  {' ' * column}^"
