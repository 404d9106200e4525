"""Refusals that come from the server and not from the rules, and the one shape in which all are sent."""

from typing import Literal, Self

from pydantic import BaseModel

from rules_engine.refusal import Refusal


class Unauthenticated(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "unauthenticated",
            "The token is missing, unknown or revoked.",
            "Send the header 'Authorization: Bearer TOKEN'.",
            "The host can make a token with 'doomtable token create SLUG --role narrator'.",
        )


class Forbidden(Refusal):
    pass


class NotFound(Refusal):
    pass


class Refused(BaseModel):
    ok: Literal[False]
    error: str
    message: str
    allowed_next_steps: list[str]

    @classmethod
    def of(cls, refusal: Refusal) -> Self:
        return cls(ok=False, error=refusal.code, message=refusal.message, allowed_next_steps=list(refusal.next_steps))
