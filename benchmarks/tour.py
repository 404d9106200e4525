"""A stretch of play that uses every tool. Each step is sent its result."""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from campaigns.roles import Role
from campaigns.tools import TOOLS
from tests.campaigns.examples import required_arguments


@dataclass(frozen=True)
class Step:
    tool: str
    arguments: dict[str, Any]
    label: str = ""
    timed: bool = True


Script = Generator[Step, dict[str, Any], None]

HERO = {"character_id": "ysolde"}
WHY = {"reason": "The marsh demands it."}
TEST = {"attribute": "STR", "stakes_success": "The gate gives.", "stakes_failure": "The bell rings."} | WHY


def step(tool: str, label: str = "", /, **arguments: Any) -> Step:
    return Step(tool, arguments, label and f"{tool} ({label})")


def staging(tool: str, /, **arguments: Any) -> Step:
    return Step(tool, arguments, timed=False)


def tour() -> Script:
    """A tool that the script leaves out comes last, with only its required arguments."""
    left_out = TOOLS.keys() - {each.tool for each in closing()}
    script = _scripted()
    upcoming = next(script)
    with suppress(StopIteration):
        while True:
            left_out.discard(upcoming.tool)
            upcoming = script.send((yield upcoming))
    for tool in sorted(left_out):
        yield step(tool, **required_arguments(tool, Role.NARRATOR))


def _scripted() -> Script:
    for part in (_reading, _dice, _upkeep, _prompts, _fight, _story):
        yield from part()


def closing() -> Script:
    yield step("session_close", session_title="A night", public_summary="They got out.", accept_uncommitted=True)


def _reading() -> Script:
    yield step("campaign_status")
    yield step("character_sheet", **HERO)
    yield step("character_options")
    yield step("rules_lookup", query="doom")
    yield step("recall", "a name", query="Oswin7")
    yield step("recall", "words in half of all facts", query="ember lantern")
    yield step("table_read", wait_seconds=0)


def _dice() -> Script:
    yield step("dice_roll", expression="4d6kh3+2")
    yield step("dice_odds", expression="2d6+1", dc=8)
    yield step("l5r4_roll", rolled=6, kept=3, tn=15)
    yield step("l5r5_roll", ring=3, skill=2)
    yield step("symbol_roll", ability=2, difficulty=2)
    yield step("attribute_test", **HERO, **TEST, faces="5")
    yield step("group_test", character_ids=["ysolde", "imre"], **TEST, faces="5,6")
    yield step("doom_roll", **HERO, **WHY, faces="4")


def _upkeep() -> Script:
    yield step("character_create", name="Wren", origin="barbarian", backgrounds=["hunter", "survivor", "wildling"])
    torches = [{"name": "Torches", "die": "d6"}]
    yield staging("character_update", **HERO, **WHY, stories_delta=1, set_resources=torches, add_powers=["demon:ruin"])
    yield step("character_advance", **HERO, attribute_increases=["STR"])
    yield step("usage_roll", owner_id="ysolde", resource_id="torches", **WHY)
    yield step("inventory_update", **HERO, **WHY, coins_delta=50, add_equipment=["Rope"])
    yield step("grant_runic_weapon", **HERO, name="Mourn", personality="patient")
    yield step("character_update", **HERO, **WHY, damage="1")
    yield step("rest", character_ids=["ysolde"], rest_type="short", **WHY)
    yield staging("character_update", character_id="sable", **WHY, damage="99")
    yield step("helpless_roll", character_id="sable", **WHY, faces="1")
    yield step("use_ability", **HERO, ability_id="ruin", faces="1,3")
    status = yield staging("campaign_status")
    [ruling] = status["pending_rulings"]
    yield step("ability_apply_ruling", ruling_id=ruling["id"], choice=ruling["options"][0])


def _prompts() -> Script:
    yield step("table_post", text="Something *stirs* in the marsh, and the lantern gutters.")
    yield step("table_pause", paused=True)
    yield staging("table_pause", paused=False)
    asked = yield step("roll_request", **HERO, **TEST)
    yield step("roll_answer", request_id=asked["request_id"], faces="5")
    offered = yield step("trade_offer", **HERO, seller="A pedlar", item="Lamp oil", price=3)
    yield step("trade_confirm", offer_id=offered["offer_id"])


def _fight() -> Script:
    yield step("npc_create", name="Ghoul", level=5)
    yield step("combat_start", pc_ids=["imre"], npc_ids=["ghoul"], initial_ranges={"ghoul": "nearby"}, faces="2")
    yield step("combat_begin_turn", actor_id="imre")
    yield step("combat_move", character_id="imre", target_id="ghoul")
    yield step("npc_update", npc_id="ghoul", damage="1", **WHY)
    yield step("combat_attack", attacker_id="imre", target_id="ghoul", faces="3,2")
    yield step("combat_defend", defender_id="imre", method="dodge", faces="3")
    yield step("combat_end_turn")
    yield step("combat_close", **WHY)


def _story() -> Script:
    yield step("ledger_settle", **WHY)
    yield step("scene_commit", public_summary="Night falls.", visible_changes=["An owl nests in the kiln."])
    yield step("scene_commit", "a move", public_summary="They go back.", location_id="vale-3")
    yield step("undo")
