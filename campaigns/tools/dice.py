"""The dice tools at a table: the same definitions as the stand-alone server's, with a log entry and `secret`."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

from pydantic import Field, create_model

from campaigns.calls.call import Call
from campaigns.limits import aside
from campaigns.refusals import TooMany
from campaigns.roles import EVERYONE
from campaigns.tools.arguments import Concealable
from campaigns.tools.registry import TOOLS, Tool
from campaigns.tools.results import Result
from rules_engine.dice.notation.parser import parse
from rules_engine.dice.notation.tree import Term, terms_of
from rules_engine.dice.numeric import LONGEST_CHAIN
from rules_engine.dice.throw import abridged
from rules_engine.dice.tools import DICE_TOOLS
from rules_engine.dice.tools.definition import Answer, DiceTool, Report
from rules_engine.dice.tools.dice_roll import DiceRollArguments, dice_roll

MAX_ASIDE_AT_ONCE = 8
MOST_FACES_IN_PLACE = 5_000

# Each holds one of the threads that also answer calls.
_aside = threading.BoundedSemaphore(MAX_ASIDE_AT_ONCE)


class DiceResult(Result):
    report: Report = Field(exclude=True)

    def as_json(self) -> dict[str, Any]:
        """The report's nulls and empty lists stay: clients of the stand-alone server rely on them."""
        return super().as_json() | self.report.model_dump(mode="json")


def _run_aside(name: str, args: Any) -> Answer[Report]:
    if not _aside.acquire(blocking=False):
        raise TooMany("too_many_open", f"The limit is {MAX_ASIDE_AT_ONCE} odds or huge rolls in hand at once.", 1)
    try:
        return aside.run_dice_tool(name, args)
    finally:
        _aside.release()


def _tell(answer: Answer[Report], call: Call, args: Any) -> DiceResult:
    call.secret = args.secret
    call.game.throws += abridged(answer.throws())
    return DiceResult(summary=f"{call.speaker} rolls {answer.headline}.", report=answer.report)


def _roll_ahead_if_huge(args: Any) -> Callable[[Call, Any], DiceResult] | None:
    """Dice that nearly always explode can take a hundred thousand faces, for which no other writer should wait."""
    if args.face_values or sum(map(_likely_faces, terms_of(parse(args.expression).root))) <= MOST_FACES_IN_PLACE:
        return None
    plain = DiceRollArguments(expression=args.expression, dc=args.dc)
    return partial(_tell, _run_aside(dice_roll.name, plain))


def _likely_faces(term: Term) -> float:
    return term.count / max(1 - len(set(term.explodes_on)) / term.sides, 1 / LONGEST_CHAIN)


def _register(dice_tool: DiceTool) -> None:
    def handler(call: Call, args: Any) -> DiceResult:
        if dice_tool.rolls:
            return _tell(dice_tool.run(args, call.game.dice), call, args)
        answer = _run_aside(dice_tool.name, args)
        return DiceResult(summary=f"{answer.headline}.", report=answer.report)

    name, plain, rolls = dice_tool.name, dice_tool.arguments, dice_tool.rolls
    arguments = create_model(plain.__name__, __base__=(Concealable, plain)) if rolls else plain
    prepare = _roll_ahead_if_huge if dice_tool is dice_roll else None
    TOOLS[name] = Tool(name, dice_tool.description, arguments, dice_tool.result, EVERYONE, rolls, handler, prepare)


for _tool in DICE_TOOLS.values():
    _register(_tool)
