"""Refusals that come from the server and not from the rules, and the one shape in which all are sent."""

from typing import Any, Literal

from pydantic import BaseModel

from rules_engine.dice.tools import DICE_TOOLS
from rules_engine.dice.tools.definition import failure
from rules_engine.refusal import Refusal


class Unauthenticated(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "unauthenticated",
            "The token is missing, unknown or revoked.",
            "Send the header 'Authorization: Bearer TOKEN'.",
            "The host can make a token with 'doomtable token create SLUG --role narrator'.",
        )


class NotFound(Refusal):
    pass


class Refused(BaseModel):
    ok: Literal[False]
    error: str
    message: str
    allowed_next_steps: list[str]


def refusal_body(refusal: Refusal, tool: str | None = None) -> dict[str, Any]:
    """A dice tool keeps its own form too, in which `error` is the cause and not the code."""
    body = Refused(ok=False, error=refusal.code, message=refusal.message, allowed_next_steps=list(refusal.next_steps))
    if tool in DICE_TOOLS and not isinstance(refusal, Unauthenticated | NotFound):
        return body.model_dump() | {"code": refusal.code} | failure(refusal)
    return body.model_dump()
