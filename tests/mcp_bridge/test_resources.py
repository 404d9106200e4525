import asyncio
import json
import re
from unittest.mock import AsyncMock
from urllib.parse import quote

import pytest
from mcp import MCPError, types

from campaigns.audiences.gazetteer import LISTED
from campaigns.refusals import Unavailable
from campaigns.roles import Role
from campaigns.tools import TOOLS, tools_for
from mcp_bridge import server
from mcp_bridge.instructions import INSTRUCTIONS, PLAYER_INSTRUCTIONS
from mcp_bridge.prompts import prompts_for
from mcp_bridge.resources import RESOURCES, STATUS_URI, complete, read
from rules_engine.refusal import Refusal
from tests.campaigns.table import Table

SECRET = "xyzzy"


@pytest.fixture
def table(db):
    return Table()


def seen_by(seat, uri):
    return json.loads(read(seat.caller, uri)[1])


def refusal_of(seat, uri):
    with pytest.raises(Refusal) as raised:
        read(seat.caller, uri)
    return raised.value.code, raised.value.message, raised.value.next_steps


def test_a_place_left_behind_keeps_its_facts_and_people_and_only_referees_get_its_secrets(table):
    table.narrator.commits(
        location_id="Old Mill",
        visible_changes=["The wheel is still."],
        hidden_changes=["A body lies in the race."],
        persons=[{"name": "Tam", "role": "Miller"}],
        exits=["ford"],
    )
    table.foe("Hound", motive="It guards the body.")
    table.foe("Strangler", hidden=True)
    table.narrator.commits(location_id="Ford")

    told, whole = (seen_by(seat, "bsh://world/location/old-mill") for seat in (table.onlooker, table.narrator))

    assert told == {
        "id": "old-mill",
        "name": "Old Mill",
        "visible_facts": ["The wheel is still."],
        "persons": [{"id": "tam", "name": "Tam", "description": "Miller"}],
        "npcs": [{"id": "hound", "name": "Hound"}],
    }
    assert (whole["hidden_facts"], whole["exits"]) == (["A body lies in the race."], ["ford"])
    assert {npc["name"]: npc.get("secrets") for npc in whole["npcs"]} == {
        "Hound": "It guards the body.",
        "Strangler": None,
    }


def test_a_player_cannot_tell_an_undiscovered_place_from_none(table):
    table.foe("Queen", location_id="Glass Hall")
    Table().narrator.commits(location_id="Next Door")

    hidden, foreign, absent = (
        refusal_of(table.onlooker, f"bsh://world/location/{place}") for place in ("glass-hall", "next-door", "moon")
    )

    assert hidden == foreign == absent
    assert seen_by(table.narrator, "bsh://world/location/glass-hall")["name"] == "Glass Hall"
    assert complete(table.onlooker.caller, "bsh://world/location/{id}", "Glass H") == []
    assert complete(table.narrator.caller, "bsh://world/location/{id}", "Glass H") == ["glass-hall"]


def test_no_resource_tells_a_player_a_secret(table):
    ysolde = table.hero("Ysolde")
    clock = {"name": f"{SECRET} stirs", "segments": 4, "hidden": True}
    table.narrator.commits(location_id="Vault", hidden_changes=[f"The floor hides {SECRET}."], new_clocks=[clock])
    table.fight(table.foe(f"{SECRET} lurker", hidden=True), table.foe(motive=f"It craves {SECRET}."))
    uris = [each.uri.format(id="vault" if each.name == "location" else "ysolde") for each in RESOURCES]

    def telling(seat):
        return [uri for uri in uris if SECRET in read(seat.caller, uri)[1].lower()]

    assert telling(ysolde) == []
    assert telling(table.narrator) == [
        "bsh://campaign/status",
        "bsh://campaign/current-scene",
        "bsh://world/location/vault",
    ]


def test_sheets_are_those_of_the_tool_in_any_script_and_the_dead_are_read_only_by_id(table):
    table.hero("Ясна")
    table.hero("Bran")
    table.kill("bran")
    sheet = table.narrator.sheet("ясна")

    assert seen_by(table.narrator, f"bsh://campaign/character/{quote('ясна')}") == sheet
    assert seen_by(table.narrator, "bsh://campaign/characters") == {"characters": [sheet]}
    assert seen_by(table.narrator, "bsh://campaign/character/bran")["status"] == "dead"
    assert complete(table.onlooker.caller, "bsh://campaign/character/{id}", "") == ["bran", "ясна"]
    assert seen_by(table.narrator, "bsh://campaign/status") == table.narrator.status()


def test_a_crowded_place_says_which_list_goes_on(table):
    for number in range(LISTED + 1):
        table.narrator.commits(location_id="Market", visible_changes=[f"Stall {number} sells eels."])

    market = seen_by(table.narrator, "bsh://world/location/market")

    assert (len(market["visible_facts"]), market["cut_short"]) == (LISTED, ["visible_facts"])


@pytest.mark.parametrize("ending", ["", "%00", "%ff", "..%2F..", "a/b", "x" * 5000])
@pytest.mark.parametrize("start", ["bsh://world/location/", "bsh://campaign/character/", "bsh://rules/"])
def test_an_address_that_names_nothing_is_refused(table, start, ending):
    assert refusal_of(table.narrator, start + ending)[0].startswith("unknown_")


@pytest.mark.parametrize(("role", "instructions"), [(Role.NARRATOR, INSTRUCTIONS), (Role.PLAYER, PLAYER_INSTRUCTIONS)])
def test_instructions_and_prompts_use_only_names_that_the_role_will_meet(role, instructions):
    texts = [instructions, *(prompt.text for prompt in prompts_for(role).values())]
    schemas = [(tool.name, tool.schema(role), tool.result.model_json_schema()) for tool in tools_for(role)]
    named = set(re.findall(r"\w+_\w+", " ".join(texts)))

    assert named <= set(re.findall(r"\w+", json.dumps(schemas)))
    assert named & TOOLS.keys() <= {tool.name for tool in tools_for(role)}
    assert len(instructions.encode()) <= 2048


def test_an_outage_is_not_mistaken_for_an_address_that_names_nothing(table, monkeypatch):
    monkeypatch.setattr(server, "_read", AsyncMock(side_effect=Unavailable("database_down", "It is down.")))

    with pytest.raises(MCPError) as raised:
        asyncio.run(server._contents(table.narrator.caller, STATUS_URI))

    assert raised.value.code == types.INTERNAL_ERROR
