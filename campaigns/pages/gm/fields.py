"""A tool's arguments as form fields, read from its schema. Nothing here knows any one tool."""

import re
from dataclasses import dataclass, field, replace

from django.utils.text import capfirst

from campaigns.pages.gm.choices import Choices, Group, Option
from campaigns.roles import Role
from campaigns.tools.registry import Tool
from rules_engine.calls.schema import Schema

BLANK_ROWS = 3

_YES_OR_NO = [Group("", [Option("true", "Yes"), Option("false", "No")])]
_PROSE = {"public_summary", "text"}
_WORDS = {"pc": "character", "npc": "NPC", "npcs": "NPCs", "dc": "DC", "tn": "TN", "doom": "Doom", "hp": "HP"}
_LABELS = {
    "faces": "Dice rolled by hand",
    "ally_ids": "Allies",
    "bestiary_id": "Monster",
    "coins_delta": "Coins gained (or lost, with a minus)",
    "discord_user_id": "Discord user id",
    "in_game_time_delta_minutes": "Minutes that pass",
    "location_id": "Place",
    "to": "Whisper to",
    "valid_ids": "Ids",
    "refs": "Whom it is about",
    "seq": "Only if the latest change is",
    "stakes_success": "On a success",
    "stakes_failure": "On a failure",
    "stakes_hidden": "Hidden stakes",
    "stories_delta": "Stories gained (or lost, with a minus)",
}


@dataclass(frozen=True)
class Field:
    name: str
    """As the page kit reads it: dotted where it nests."""
    label: str
    widget: str = "text"
    help: str = ""
    required: bool = False
    default: str = ""
    minimum: int | None = None
    maximum: int | None = None
    groups: list[Group] = field(default_factory=list)
    parts: list["Field"] = field(default_factory=list)
    unplayed: bool = False

    @property
    def has_unplayed(self) -> bool:
        return any(group.unplayed for group in self.groups) or any(part.unplayed for part in self.parts)

    @property
    def template(self) -> str:
        return f"campaigns/gm/fields/{self.widget}.html"


def fields_of(tool: Tool, choices: Choices, *only: str) -> list[Field]:
    """Every argument, with hand-rolled dice last, or else those named."""
    schema = tool.schema(Role.GM)
    unset = {info.alias or name for name, info in tool.arguments.model_fields.items() if info.default is None}
    fields = []
    for name in only or sorted(schema["properties"], key=lambda name: name == "faces"):
        part = schema["properties"][name]
        made = _field(name, label_for(name), part, choices, required=name in schema.get("required", ()))
        # A box left unticked sends nothing, which is not the same as "no" for these.
        if made.widget == "checkbox" and (name in unset or made.default or made.required):
            made = replace(made, widget="select", groups=_YES_OR_NO, default=made.default and "Yes")
        fields.append(made)
    return fields


def label_for(name: str) -> str:
    """`add_conditions` is "Add conditions", `npc_ids` is "NPCs", and `freeRaises` is "Free raises"."""
    if name in _LABELS:
        return _LABELS[name]
    parts = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).split("_")
    words = " ".join(part if part.isupper() else _WORDS.get(part, part.lower()) for part in parts)
    return capfirst(re.sub(r" id(s?)$", r"\1", words))


def _field(name: str, label: str, schema: Schema, choices: Choices, *, required: bool = False) -> Field:
    plain = Field(name, label, help=schema.get("description", ""), required=required)
    if "default" in schema:
        plain = replace(plain, default=_term(str(schema["default"])))
    match schema["type"]:
        case "boolean":
            return replace(plain, widget="checkbox")
        case "integer" if choices.offered(name) is None:
            return replace(plain, widget="number", minimum=schema.get("minimum"), maximum=schema.get("maximum"))
        case "array":
            return _list(plain, schema["items"], choices)
        case "object":
            return replace(plain, widget="group", parts=_parts(name, schema, choices))
    if (groups := _offered(name, schema, choices)) is not None:
        return replace(plain, widget="select", groups=groups)
    if suggested := choices.suggested(name):
        return replace(plain, widget="suggest", groups=suggested)
    return replace(plain, widget="prose" if name in _PROSE else "text")


def _list(plain: Field, item: Schema, choices: Choices) -> Field:
    if item["type"] == "object":
        rows = [_field(f"{plain.name}.{row}", f"Number {row + 1}", item, choices) for row in range(BLANK_ROWS)]
        return replace(plain, widget="rows", parts=rows)
    if (groups := _offered(plain.name, item, choices)) is not None:
        return replace(plain, widget="checkboxes", groups=groups)
    return replace(plain, widget="lines")


def _parts(name: str, schema: Schema, choices: Choices) -> list[Field]:
    """An object's own fields, or for a map by id, one field for each thing that it could name."""
    if "properties" in schema:
        return [_field(f"{name}.{key}", label_for(key), part, choices) for key, part in schema["properties"].items()]
    return [
        replace(_field(f"{name}.{value}", label, schema["additionalProperties"], choices), unplayed=group.unplayed)
        for group in choices.offered(name) or ()
        for value, label in group.options
    ]


def _offered(name: str, schema: Schema, choices: Choices) -> list[Group] | None:
    if "enum" in schema:
        return [Group("", [Option(value, _term(value)) for value in schema["enum"]])]
    return choices.offered(re.sub(r"\.\d+", "", name))


def _term(value: str) -> str:
    words = value.replace("_", " ").replace("-", " ")
    return words if re.fullmatch(r"d\d+", words) else capfirst(words)
