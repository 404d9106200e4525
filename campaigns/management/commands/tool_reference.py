from collections.abc import Iterator
from typing import Any

from django.core.management.base import BaseCommand

from campaigns.roles import Role
from campaigns.tools import TOOLS
from campaigns.tools.registry import Tool
from campaigns.tools.results import Result
from rules_engine.calls.schema import Schema

_INTRODUCTION = """\
# Tool reference

`make docs` writes this page from the tool registry. [Calling tools](api.md) covers what all tools share: results,
refusals, loose input and `faces`."""


class Command(BaseCommand):
    help = "Print the tool reference as Markdown."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write("\n\n".join([_INTRODUCTION, *(part for tool in TOOLS.values() for part in _section(tool))]))


def _section(tool: Tool) -> Iterator[str]:
    roles = [role for role in Role if role in tool.roles]
    yield f"## {tool.name}"
    yield from tool.description.split("\n")
    yield f"Roles: {', '.join(roles)}.{'' if tool.writes else ' Changes nothing.'}"
    if properties := tool.schema(Role.GM)["properties"]:
        rows = [
            f"| `{name}` | {_kind(part)} | {_notes(tool, roles, name, part)} |" for name, part in properties.items()
        ]
        yield "\n".join(["| Argument | Takes | Notes |", "| --- | --- | --- |", *rows])
    if own := [
        f"`{name}`"
        for name in tool.result.model_json_schema(mode="serialization")["properties"]
        if name not in Result.model_fields
    ]:
        yield f"Returns {', '.join(own)}."


def _kind(schema: Schema) -> str:
    if "enum" in schema:
        return ", ".join(f"`{value}`" for value in schema["enum"])
    if "items" in schema:
        return f"list of {_kind(schema['items'])}"
    if "properties" in schema:
        return f"{{{', '.join(f'`{name}`' for name in schema['properties'])}}}"
    if "additionalProperties" in schema:
        return f"id → {_kind(schema['additionalProperties'])}"
    if schema["type"] == "integer" and not {"minimum", "maximum"} <= schema.keys():
        return "a whole number"
    if "maximum" in schema:
        return f"{schema['minimum']:,} to {schema['maximum']:,}"
    return {"string": "text", "boolean": "true or false"}[schema["type"]]


def _notes(tool: Tool, roles: list[Role], name: str, schema: Schema) -> str:
    offered = [role for role in roles if name in tool.schema(role)["properties"]]
    required = [role for role in roles if name in tool.schema(role).get("required", ())]
    notes = [
        "Required." * (required == roles),
        f"Required of {' and '.join(required)}." * (0 < len(required) < len(roles)),
        f"Only for {', '.join(offered)}." * (offered != roles),
        f"Default `{str(schema['default']).lower()}`." if "default" in schema else "",
        schema.get("description", ""),
    ]
    return " ".join(filter(None, notes))
