"""The dice tools at a table: the same definitions as the stand-alone server's, with a log entry and `secret`."""

from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import Field, create_model

from campaigns.calls.call import Call
from campaigns.limits import aside
from campaigns.limits.dice_work import Settled, answer_unrolled, roll_huge, settle
from campaigns.roles import EVERYONE
from campaigns.tools.arguments import Concealable
from campaigns.tools.registry import TOOLS, Tool
from campaigns.tools.results import Result
from rules_engine.dice.notation.bounds import likely_faces
from rules_engine.dice.notation.parser import parse
from rules_engine.dice.source import HandRolledDice
from rules_engine.dice.tools import DICE_TOOLS
from rules_engine.dice.tools.definition import DiceTool
from rules_engine.dice.tools.dice_roll import DiceRollArguments, dice_roll

MOST_FACES_IN_PLACE = 200


class DiceResult(Result):
    report: dict[str, Any] = Field(exclude=True)

    def as_json(self) -> dict[str, Any]:
        """The report's nulls and empty lists stay: clients of the stand-alone server rely on them."""
        return super().as_json() | self.report


def _tell(rolled: Settled, call: Call, args: Any) -> DiceResult:
    call.secret = args.secret
    call.game.throws += rolled.throws
    return DiceResult(summary=f"{call.speaker} rolls {rolled.headline}.", report=rolled.fields)


def _roll_ahead_if_huge(args: Any, hand: HandRolledDice) -> Callable[[Call, Any], DiceResult] | None:
    """A roll can take over a hundred thousand faces, for which no other caller should wait."""
    if likely_faces(parse(args.expression).root) <= MOST_FACES_IN_PLACE:
        return None
    rolled, copy = aside.in_the_worker(roll_huge, DiceRollArguments(expression=args.expression, dc=args.dc), hand)
    hand.used, hand.unused = copy.used, copy.unused
    return partial(_tell, rolled)


def _register(dice_tool: DiceTool) -> None:
    def handler(call: Call, args: Any) -> DiceResult:
        if dice_tool.rolls:
            return _tell(settle(dice_tool.run(args, call.game.dice)), call, args)
        answer = aside.in_the_worker(answer_unrolled, dice_tool.name, args)
        return DiceResult(summary=f"{answer.headline}.", report=answer.fields)

    name, plain, rolls = dice_tool.name, dice_tool.arguments, dice_tool.rolls
    arguments = create_model(plain.__name__, __base__=(Concealable, plain)) if rolls else plain
    prepare = _roll_ahead_if_huge if dice_tool is dice_roll else None
    TOOLS[name] = Tool(name, dice_tool.description, arguments, dice_tool.result, EVERYONE, rolls, handler, prepare)


for _tool in DICE_TOOLS.values():
    _register(_tool)
