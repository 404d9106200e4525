"""What the dice server offers, whatever the transport."""

import logging
from functools import cache
from importlib.metadata import version
from typing import Any

from pydantic_core import to_json

from mcp_bridge.listing import listing
from rules_engine.calls.arguments import GM
from rules_engine.dice.source import HandRolledDice, SecureDice
from rules_engine.dice.tools import DICE_TOOLS
from rules_engine.dice.tools.definition import Report, failure
from rules_engine.names import unknown
from rules_engine.refusal import Refusal

NAME = "dice-mcp-server"
INSTRUCTIONS = "Roll every die with these tools and report what they return. Never make up a result."

logger = logging.getLogger(__name__)


@cache
def server_version() -> str:
    return version("doomtable")


def list_tools() -> list[dict[str, Any]]:
    # Nothing here outlives a call, so every tool only reads.
    return [listing(tool, GM, read_only=True) for tool in DICE_TOOLS.values()]


def call_tool(name: str, arguments: object) -> tuple[str, bool]:
    """The result as JSON text, and whether it is an error."""
    try:
        text, failed = to_json(_run(name, arguments)).decode(), False
    except Refusal as refusal:
        text, failed = to_json(failure(refusal)).decode(), True
    logger.debug("%s %.500r: %.500s", name, arguments, text)
    return text, failed


def _run(name: str, raw_arguments: object) -> Report | dict[str, Any]:
    if name not in DICE_TOOLS:
        raise unknown("unknown_tool", "tool", name, DICE_TOOLS)
    arguments = DICE_TOOLS[name].read_arguments(raw_arguments, GM)
    hand = HandRolledDice(arguments.face_values, then=SecureDice())
    report = DICE_TOOLS[name].run(arguments, hand).report
    if not hand.used and not hand.unused:
        return report  # Straight to JSON, which takes half as long as going through a dict.
    marks = {"by_hand": bool(hand.used), "unused_faces": list(hand.unused)}
    return report.model_dump(mode="json") | {field: value for field, value in marks.items() if value}
