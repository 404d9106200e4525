"""A tool's arguments as JSON Schema that the strictest clients accept: no references and no unions."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from campaigns.roles import Role
from campaigns.tools.arguments import Arguments, Only, RequiredOf

Schema = dict[str, Any]

# Titles repeat the names. The limits on length are far above real use and are enforced whether or not they are listed.
_UNADVERTISED = {"title", "$defs", "minLength", "maxLength", "propertyNames"}


class _WithoutNulls(GenerateJsonSchema):
    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])


def schema_for(arguments: type[Arguments], role: Role) -> Schema:
    generated = arguments.model_json_schema(schema_generator=_WithoutNulls)
    offered, required = {}, []
    for name, field in arguments.model_fields.items():
        if all(role in mark.roles for mark in field.metadata if isinstance(mark, Only)):
            offered[name] = _inline(generated["properties"][name], generated.get("$defs", {}))
            if field.is_required() or any(
                role in mark.roles for mark in field.metadata if isinstance(mark, RequiredOf)
            ):
                required.append(name)
    leading = sorted(offered, key=lambda name: (not arguments.model_fields[name].is_required(), name not in required))
    schema: Schema = {"type": "object", "properties": {name: offered[name] for name in leading}}
    return schema | {"required": [name for name in leading if name in required]} if required else schema


def _inline(schema: Schema, definitions: dict[str, Schema]) -> Schema:
    if "$ref" in schema:
        # A definition's description is a docstring, written for programmers.
        definition = definitions[schema["$ref"].rpartition("/")[2]] | {"description": None}
        schema = definition | schema
    flat: Schema = {}
    for keyword, value in schema.items():
        if keyword in _UNADVERTISED or keyword == "$ref" or value is None or value is False or value in ([], {}):
            continue
        if keyword == "properties":
            value = {name: _inline(part, definitions) for name, part in value.items()}
        elif keyword in ("items", "additionalProperties"):
            value = _inline(value, definitions)
        flat[keyword] = value
    return flat
