"""Calls a dice tool as a server would, with dice that the test knows."""

import pytest

from rules_engine.calls.arguments import GM
from rules_engine.dice.tools import DICE_TOOLS
from rules_engine.refusal import Refusal
from tests.dice import ScriptedDice


def answer(tool, dice, /, **arguments):
    """The call must draw exactly these dice."""
    script = ScriptedDice(*dice)
    answered = DICE_TOOLS[tool].run(DICE_TOOLS[tool].read_arguments(arguments, GM), script)
    script.assert_all_rolled()
    return answered


def call(tool, dice, /, **arguments):
    return answer(tool, dice, **arguments).report.model_dump(mode="json")


def refusal(tool, /, **arguments):
    """The message of a refusal, which must come before the first die."""
    with pytest.raises(Refusal) as raised:
        call(tool, [], **arguments)
    return raised.value.message


def finals(dice):
    return [die["final"] for die in dice]


def picked(result, *fields):
    return tuple(result[field] for field in fields)
