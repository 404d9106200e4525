"""Refusals that come from the server and not from the rules, and the one shape in which all are sent."""

from typing import Any, Literal

from django.conf import settings
from pydantic import BaseModel

from rules_engine.dice.tools import DICE_TOOLS
from rules_engine.dice.tools.definition import failure
from rules_engine.refusal import BadArgument, Forbidden, Refusal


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


class TooMany(Refusal):
    """A caller has reached one of the limits in `campaigns.limits.allowances`."""

    def __init__(self, code: str, message: str, retry_after: int) -> None:
        super().__init__(code, message, f"Wait {retry_after} s, then try again.")
        self.retry_after = retry_after


class TooLarge(Refusal):
    def __init__(self) -> None:
        limit = f"A request is at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes."
        super().__init__("too_large", limit, "Split it into several calls.")


class Unavailable(Refusal):
    """The server cannot reach or write its storage just now."""

    retry_after = 5


RULE_STATUS = 409
_STATUS: dict[type[Refusal], int] = {
    BadArgument: 400,
    Unauthenticated: 401,
    Forbidden: 403,
    NotFound: 404,
    TooLarge: 413,
    TooMany: 429,
    Unavailable: 503,
}


def status_of(refusal: Refusal) -> int:
    return next((status for kind, status in _STATUS.items() if isinstance(refusal, kind)), RULE_STATUS)


def headers_of(refusal: Refusal) -> dict[str, str]:
    if isinstance(refusal, TooMany | Unavailable):
        return {"Retry-After": str(refusal.retry_after)}
    return {"WWW-Authenticate": "Bearer"} if isinstance(refusal, Unauthenticated) else {}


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
