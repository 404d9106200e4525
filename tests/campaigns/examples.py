"""Arguments made from a tool's own schema, so that a check of every tool needs no word about a new one."""

from campaigns.roles import Role
from campaigns.tools import TOOLS


def example(schema):
    """A well-formed value, with every optional part filled in."""
    if "enum" in schema:
        return max(schema["enum"], key=len)
    if "properties" in schema:
        return {name: example(part) for name, part in schema["properties"].items()}
    if schema["type"] == "object":
        return {"ysolde": example(schema["additionalProperties"])}
    if schema["type"] == "array":
        return [example(schema["items"])]
    return {"string": "3", "integer": 2, "boolean": True}[schema["type"]]


def cast(hero: str, foe: str) -> dict:
    """Every argument that names a character or an NPC."""
    return {
        **dict.fromkeys(["character_id", "owner_id", "defender_id", "attacker_id", "actor_id", "to"], hero),
        **{name: [hero] for name in ("character_ids", "pc_ids", "advantage_character_ids", "refs")},
        **{name: [foe] for name in ("npc_ids", "present_npcs")},
        **dict.fromkeys(["npc_id", "target_id"], foe),
    }


def required_arguments(tool: str, role: Role = Role.GM, hero: str = "ysolde", foe: str = "ghoul") -> dict:
    schema, named = TOOLS[tool].schema(role), cast(hero, foe)
    return {name: named.get(name, example(schema["properties"][name])) for name in schema.get("required", ())}
