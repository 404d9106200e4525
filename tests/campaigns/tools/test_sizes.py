"""A narrator pays for every byte."""

from statistics import median

from campaigns.calls.commit import call_tool
from campaigns.models import Character
from campaigns.roles import Role
from campaigns.starter import play_in_starter
from campaigns.tools import tools_for
from mcp_bridge.listing import listing
from tests.campaigns.sizes import size
from tests.campaigns.table import STAKES, Seat
from tests.dice import SeededDice


def test_the_narrator_is_offered_at_most_40_tools_in_36_kb():
    offered = [listing(tool, Role.NARRATOR, read_only=not tool.writes) for tool in tools_for(Role.NARRATOR)]

    assert len(offered) <= 40
    assert size({"tools": offered}) <= 36_000


def test_the_median_write_of_a_session_is_at_most_700_bytes(table, narrator):
    play_in_starter(table.campaign)
    heroes = [row.slug for row in Character.objects.order_by("pk") if Seat(table.campaign, Role.PLAYER, row)]
    dice, results = SeededDice(7), []

    def write(tool, **arguments):
        results.append(call_tool(narrator.caller, tool, arguments, dice=dice))
        return results[-1]

    def turn(tool, **arguments):
        result = write(tool, **arguments)
        write("table_post", text="The tide creeps in. What do you do?")
        return result

    turn("trade_offer", character_id=heroes[0], seller="Dorrit Quill", item="Beeswax", price=2)
    for hero, place in zip(heroes, ["The Lamp House", "Marrow Quay", "The Lamp House", "The Causeway"], strict=True):
        asked = turn("roll_request", character_id=hero, attribute="WIS", **STAKES)
        turn("roll_answer", request_id=asked["request_id"])
        turn("scene_commit", public_summary="The party presses on.", location_id=place, clock_updates={"tide": 1})
    turn("combat_start", pc_ids=heroes, npc_ids=narrator.npcs_in_scene())
    while (status := narrator.status())["combat"]["active"]:
        actor = status["combat"]["active_actor"]
        if actor in heroes:
            foe = next(npc["id"] for npc in status["npcs"] if npc["status"] == "alive")
            turn("combat_attack", attacker_id=actor, target_id=foe, attack_type="ranged")
        else:
            turn("combat_defend", defender_id=max(status["party"], key=lambda each: each["hp"])["id"])
    turn("rest", character_ids=heroes[:1], rest_type="short")
    turn("scene_commit", public_summary="The pilgrims lie still.")
    turn("session_close", session_title="The ebb", public_summary="They crossed the causeway.")

    assert len(results) > 40
    assert median(map(size, results)) <= 700
    assert median(map(size, results[::2])) <= 700, "even without the posts, which are the smallest"
