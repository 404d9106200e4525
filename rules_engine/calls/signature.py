import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import ValidationError

from rules_engine.calls.arguments import GM, Arguments
from rules_engine.calls.loose import invalid, read_loosely
from rules_engine.calls.schema import Schema, schema_for, without_hints

_schema_for = cache(schema_for)


@dataclass(frozen=True)
class Signature:
    name: str
    description: str
    arguments: type[Arguments]

    def schema(self, role: str) -> Schema:
        """The arguments as this role is offered them."""
        return without_hints(_schema_for(self.arguments, role))

    def read_arguments(self, raw: object, role: str) -> Arguments:
        offered = _schema_for(self.arguments, role)
        withheld = _schema_for(self.arguments, GM)["properties"].keys() - offered["properties"].keys()
        try:
            return self.arguments.model_validate(read_loosely(raw, offered, withheld))
        except ValidationError as error:
            first = error.errors()[0]
            raise invalid(".".join(map(str, first["loc"])), first["msg"].removeprefix("Value error, ")) from None


def describe(handler: Callable[..., Any]) -> str:
    """A handler's docstring, with one line for each paragraph."""
    paragraphs = (inspect.getdoc(handler) or "").split("\n\n")
    return "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)
