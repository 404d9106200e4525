"""The properties that make a person an NPC."""

from dataclasses import asdict
from typing import Any

from campaigns.world.markup import plain_line
from campaigns.world.properties import Properties
from campaigns.world.skipping import UnusableNote
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.npcs import create_monster, create_npc, find_monster
from rules_engine.black_sword.state import TOP_LEVEL
from rules_engine.black_sword.terms import Armour
from rules_engine.dice.source import SecureDice
from rules_engine.names import choose
from rules_engine.refusal import Refusal

STAT_COLUMNS = ("level", "hp", "hp_max", "damage", "armour", "bestiary_id")


def npc_columns(properties: Properties) -> dict[str, Any]:
    """Empty for someone with neither a level nor a place in the bestiary."""
    level, monster = properties.number("level", TOP_LEVEL), properties.first("bestiary", "bestiary-id")
    if not (level or monster):
        return {}
    armour = choose(properties.first("armour") or Armour.NONE, Armour)
    if armour is None:
        raise UnusableNote(f"its armour is {properties.first('armour')!r}, not one of {', '.join(Armour)}")
    game = Game(dice=SecureDice())
    fearless = properties.says_yes("fearless")
    details: dict[str, Any] = {"name": "", "level": level, "armour": Armour(armour), "fearless": fearless}
    try:
        npc = create_monster(game, "", find_monster(monster), **details) if monster else create_npc(game, "", **details)
    except Refusal as refusal:
        raise UnusableNote(refusal.message) from None
    actions = [plain_line(action) for action in properties.all("actions")]
    conditions = [asdict(condition) for condition in npc.conditions]
    return {column: getattr(npc, column) for column in STAT_COLUMNS} | {"actions": actions, "conditions": conditions}
