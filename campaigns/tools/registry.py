"""A tool is defined once. The MCP list, the REST routes, OpenAPI and the reference all come from here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar, get_type_hints

from pydantic import BaseModel

from campaigns.calls.call import Call
from campaigns.refusals import NotFound
from campaigns.roles import REFEREES, Role, Roles
from campaigns.tools.results import Result
from rules_engine.calls.signature import Signature, describe
from rules_engine.dice.source import HandRolledDice
from rules_engine.names import unknown
from rules_engine.refusal import Forbidden

Handler = TypeVar("Handler", bound=Callable[[Call, Any], Result])


@dataclass(frozen=True)
class Tool(Signature):
    result: type[BaseModel]
    roles: Roles
    writes: bool
    handler: Callable[[Call, Any], Result]
    prepare: Callable[[Any, HandRolledDice], Callable[[Call, Any], Result] | None] | None = None
    """Costly work for a write, done before the campaign is locked. It may give a handler to use in place of that."""


TOOLS: dict[str, Tool] = {}


def tool(*, roles: Roles = REFEREES, writes: bool = True) -> Callable[[Handler], Handler]:
    """Register `name(call, args: SomeArguments) -> SomeResult`. Its docstring is what a narrator reads."""

    def register(handler: Handler) -> Handler:
        hints = get_type_hints(handler)
        name = handler.__name__
        TOOLS[name] = Tool(name, describe(handler), hints["args"], hints["return"], roles, writes, handler)
        return handler

    return register


def tools_for(role: Role) -> list[Tool]:
    return [each for each in TOOLS.values() if role in each.roles]


def find(name: str, role: Role) -> Tool:
    found = TOOLS.get(name)
    if found is None:
        miss = unknown("unknown_tool", "tool", name, (each.name for each in tools_for(role)))
        raise NotFound(miss.code, miss.message, "Call one of the tools listed.")
    if role not in found.roles:
        raise Forbidden("forbidden_tool", f"The {role} role may not call {name}.", "Leave this to the GM.")
    return found
