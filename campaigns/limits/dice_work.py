"""The dice tools' answers in a form that is cheap to send between processes. The worker imports no model."""

from dataclasses import dataclass
from typing import Any

from pydantic_core import to_json

from rules_engine.calls.arguments import Arguments
from rules_engine.calls.encoded import Encoded
from rules_engine.dice.source import HandRolledDice, SecureDice
from rules_engine.dice.throw import Throw, abridged
from rules_engine.dice.tools import DICE_TOOLS
from rules_engine.dice.tools.definition import Answer, Report
from rules_engine.dice.tools.dice_roll import DiceRollArguments, dice_roll


@dataclass(frozen=True)
class Settled:
    fields: dict[str, Any]
    headline: str
    throws: list[Throw]


def settle(answer: Answer[Report], *, encoding: frozenset[str] = frozenset()) -> Settled:
    fields = answer.report.model_dump(mode="json", exclude=set(encoding))
    fields |= {name: Encoded(to_json(getattr(answer.report, name)).decode()) for name in encoding}
    return Settled(fields, answer.headline, abridged(answer.throws()))


def answer_unrolled(dice_tool: str, args: Arguments) -> Settled:
    return settle(DICE_TOOLS[dice_tool].run(args, SecureDice()))


def roll_huge(args: DiceRollArguments, hand: HandRolledDice) -> tuple[Settled, HandRolledDice]:
    """The hand goes back too, since another process draws from a copy of it."""
    return settle(dice_roll.run(args, hand), encoding=frozenset({"terms"})), hand
