import sys

from rules_engine.dice.notation.errors import NotationError
from rules_engine.dice.notation.parser import parse
from rules_engine.dice.notation.rolling import roll_expression
from rules_engine.dice.source import SecureDice


def roll(expression: list[str]) -> None:
    text = " ".join(expression)
    try:
        parsed = parse(text)
    except NotationError as error:
        sys.exit(f"doomtable: {error.message}\n  {text}\n  {' ' * error.position}^")
    working = roll_expression(parsed, SecureDice()).working()
    print(f"{parsed.label}: {working}" if parsed.label else working)
