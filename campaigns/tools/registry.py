"""A tool is defined once. The MCP list, the REST routes, OpenAPI and the reference all come from here."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, TypeVar, get_type_hints

from pydantic import ValidationError

from campaigns.call import Call
from campaigns.refusals import Forbidden, NotFound
from campaigns.roles import REFEREES, Role, Roles
from campaigns.tools.arguments import Arguments
from campaigns.tools.loose import invalid, read_loosely
from campaigns.tools.results import Result
from campaigns.tools.schema import Schema, schema_for
from rules_engine.names import unknown

Handler = TypeVar("Handler", bound=Callable[[Call, Any], Result])


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    arguments: type[Arguments]
    result: type[Result]
    roles: Roles
    writes: bool
    handler: Callable[[Call, Any], Result]
    _schemas: dict[Role, Schema] = field(default_factory=dict, compare=False)

    def schema(self, role: Role) -> Schema:
        """The arguments as this role is offered them."""
        if role not in self._schemas:
            self._schemas[role] = schema_for(self.arguments, role)
        return self._schemas[role]

    def read_arguments(self, raw: object, role: Role) -> Arguments:
        withheld = self.arguments.model_fields.keys() - self.schema(role)["properties"].keys()
        try:
            return self.arguments.model_validate(read_loosely(raw, self.schema(role), withheld))
        except ValidationError as error:
            first = error.errors()[0]
            raise invalid(".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")) from None


TOOLS: dict[str, Tool] = {}


def tool(*, roles: Roles = REFEREES, writes: bool = True) -> Callable[[Handler], Handler]:
    """Register `name(call, args: SomeArguments) -> SomeResult`. Its docstring is what a narrator reads."""

    def register(handler: Handler) -> Handler:
        hints = get_type_hints(handler)
        paragraphs = (inspect.getdoc(handler) or "").split("\n\n")
        description = "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
        name = handler.__name__
        TOOLS[name] = Tool(name, description, hints["args"], hints["return"], roles, writes, handler)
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
