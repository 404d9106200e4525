"""A tool's arguments as JSON Schema that the strictest clients accept: no references and no unions."""

from typing import Any

from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from rules_engine.calls.arguments import Arguments, Only, RequiredOf

Schema = dict[str, Any]

# Titles repeat the names. The limits on length are far above real use and are enforced whether or not they are listed.
_UNADVERTISED = {"title", "$defs", "minLength", "maxLength", "propertyNames"}


class _WithoutNulls(GenerateJsonSchema):
    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])


def schema_for(arguments: type[Arguments], role: str) -> Schema:
    generated = arguments.model_json_schema(schema_generator=_WithoutNulls)
    always: Schema = {}
    of_this_role: Schema = {}
    optional: Schema = {}
    for field_name, field in arguments.model_fields.items():
        if all(role in mark.roles for mark in field.metadata if isinstance(mark, Only)):
            due = any(role in mark.roles for mark in field.metadata if isinstance(mark, RequiredOf))
            name = field.alias or field_name
            group = always if field.is_required() else of_this_role if due else optional
            group[name] = _inline(generated["properties"][name], generated.get("$defs", {}))
    schema: Schema = {"type": "object", "properties": always | of_this_role | optional}
    return schema | {"required": [*always, *of_this_role]} if always or of_this_role else schema


def without_hints(schema: Schema) -> Schema:
    properties = {
        name: {keyword: value for keyword, value in part.items() if not keyword.startswith("x-")}
        for name, part in schema["properties"].items()
    }
    return schema | {"properties": properties}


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
