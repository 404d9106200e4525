import json
import re

import pytest
from django.db import transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from campaigns.calls.commit import call_tool
from campaigns.refusals import refusal_body
from campaigns.roles import Role
from campaigns.tools import TOOLS
from rules_engine.refusal import Refusal
from tests.campaigns.examples import cast, example, required_arguments
from tests.campaigns.table import AVERAGE, CONCEPT, FAIL, PASS, WARLOCK, Table
from tests.dice import SeededDice

every_tool = pytest.mark.parametrize("tool", TOOLS.values(), ids=TOOLS)

VERBATIM = {("dice_roll", "expression"), ("dice_odds", "expression"), ("l5r5_roll", "kept")}
"""These reach their tool as they were sent, which then refuses a blank or a control character in its own terms."""


def bends(value, schema):
    """The other ways in which a model might write the value."""
    if "enum" in schema:
        yield from (value.swapcase(), value.replace("_", " ").replace("-", "_"), f" {value} ")
    elif isinstance(value, str):
        yield int(value)
    else:
        yield json.dumps(value)
    if isinstance(value, list):
        yield value[0]
        yield from ([bent] for bent in bends(value[0], schema["items"]))
    elif "properties" in schema:
        for name, part in schema["properties"].items():
            yield from (value | {name: bent} for bent in bends(value[name], part))
        yield {name.upper().replace("_", "-").replace("ARMOUR", "ARMOR"): item for name, item in value.items()}


def read(tool, arguments):
    return tool.read_arguments(arguments, Role.GM)


def refusal_of(tool, arguments) -> Refusal:
    with pytest.raises(Refusal) as raised:
        read(tool, arguments)
    assert raised.value.next_steps
    return raised.value


@every_tool
def test_bent_arguments_are_read_as_the_straight_ones(tool):
    schema = tool.schema(Role.GM)
    straight = example(schema)

    for bent in bends(straight, schema):
        assert read(tool, bent) == read(tool, straight), bent


@every_tool
def test_a_blank_optional_argument_was_left_out_and_a_blank_required_one_is_missing(tool):
    schema = tool.schema(Role.GM)
    least = {name: example(schema["properties"][name]) for name in schema.get("required", ())}

    for blank in (None, "", "null"):
        names = {name for name in schema["properties"] if blank != "" or (tool.name, name) not in VERBATIM}
        assert read(tool, dict.fromkeys(names, blank) | least) == read(tool, least)
        for name in names.intersection(least):
            refusal = refusal_of(tool, least | {name: blank})
            assert (refusal.code, name in refusal.message) == ("missing_argument", True)


@every_tool
def test_an_unknown_argument_or_a_value_of_the_wrong_kind_is_refused_by_name(tool):
    schema = tool.schema(Role.GM)
    straight = example(schema)

    stray = refusal_of(tool, straight | {"mood": None})
    assert (stray.code, "mood" in stray.message) == ("unknown_argument", True)
    for name in straight:
        for wrong in (1.5, [[1.5]], "a\x00", "\ud800", 10**30):
            if not (isinstance(wrong, str) and (tool.name, name) in VERBATIM):
                refusal = refusal_of(tool, straight | {name: wrong})
                assert (refusal.code, name in refusal.message) == ("invalid_argument", True), (name, wrong)


@pytest.mark.parametrize(("tool", "name"), sorted(VERBATIM))
@pytest.mark.parametrize("text", ["", " ", "a\x00", "\ud800"])
def test_verbatim_text_that_is_blank_or_broken_is_refused_by_name(gm, tool, name, text):
    rest = {"ring": 2} if tool == "l5r5_roll" else {}

    assert name in gm.refused(tool, **rest, **{name: text}).message


@pytest.mark.parametrize(
    ("tool", "bent", "straight"),
    [
        ("character_create", {"origin": "Civilized"}, {"origin": "civilised"}),
        ("character_create", {"backgrounds": "Sword master"}, {"backgrounds": ["sword-master"]}),
        ("attribute_test", {"attribute": "strength"}, {"attribute": "STR"}),
        ("attribute_test", {"opponent_level": "0"}, {"opponent_level": None}),
        ("combat_start", {"initial_ranges": []}, {"initial_ranges": {}}),
        ("scene_commit", {"exits": "[North] a door"}, {"exits": ["[North] a door"]}),
    ],
)
def test_common_slips_are_understood(tool, bent, straight):
    rest = example(TOOLS[tool].schema(Role.GM))

    assert read(TOOLS[tool], rest | bent) == read(TOOLS[tool], rest | straight)


@pytest.mark.parametrize(
    ("slip", "code", "said"),
    [
        ({"attribute": "DXE"}, "unknown_value", "one of: DEX"),
        ({"atribute": "DEX"}, "unknown_argument", "one of: attribute"),
        ({"Attribute": "STR"}, "invalid_argument", "twice"),
        ({"character_id": "isolde"}, "unknown_character", "one of: ysolde"),
        ({"advantage": "yes"}, "invalid_argument", "true or false"),
        ({"opponent_level": 11}, "invalid_argument", "opponent_level"),
        ({"opponent_level": True}, "invalid_argument", "whole number"),
    ],
)
def test_what_is_unclear_is_refused_with_its_cause(gm, ysolde, bran, slip, code, said):
    refusal = gm.refused("attribute_test", **{"character_id": "ysolde", "attribute": "DEX"} | slip)

    assert refusal.code == code
    assert said in refusal.message


def test_a_broken_json_list_is_not_taken_for_one_value(gm):
    assert gm.refused("scene_commit", public_summary="On.", exits='["North", "Sou').code == "invalid_argument"


def test_somebody_may_be_called_null(gm):
    character_id = gm.character_create(name="Null", **CONCEPT, dice=AVERAGE)["character_id"]

    assert gm.attribute_test(character_id=character_id, attribute="STR", dice=[PASS])["ok"]


WORDS = st.sampled_from(["ysolde", "Ghoul", "opening", "", "null", "[]", "{", "-", "🐉", "\x00", "\ud800", "d6", "2"])
TEXT = WORDS | st.text(max_size=8)
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | TEXT,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXT, inner, max_size=3),
    max_leaves=5,
)


def nearly(schema):
    """Values of the right shape, so that they get past the door and reach the tool."""
    if "enum" in schema:
        return st.sampled_from(schema["enum"])
    if "properties" in schema:
        parts = {name: nearly(part) for name, part in schema["properties"].items()}
        required = {name: parts.pop(name) for name in schema.get("required", ())}
        return st.fixed_dictionaries(required, optional=parts)
    if schema["type"] == "object":
        return st.dictionaries(TEXT, nearly(schema["additionalProperties"]), max_size=2)
    if schema["type"] == "array":
        return st.lists(nearly(schema["items"]), max_size=3)
    names = st.sampled_from(["ysolde", "ghoul", "2"])
    return {"string": st.one_of(names, names, TEXT), "integer": st.integers(-1, 11), "boolean": st.booleans()}[
        schema["type"]
    ]


def calls(name, role):
    schema = TOOLS[name].schema(role)
    spoiled = st.dictionaries(st.sampled_from([*schema["properties"], "mood"]), JSON, max_size=1)
    arguments = st.builds(dict.__or__, nearly(schema), spoiled)
    return st.tuples(st.just(role), st.just(name), arguments | nearly(schema) | JSON)


def test_any_json_sent_to_any_tool_by_any_role_gets_a_result_or_a_refusal(db):
    table = Table()
    seats = {seat.caller.role: seat for seat in (table.gm, table.narrator, table.runtime, table.hero("Ysolde"))}
    table.fight(table.foe(level=10))
    dice = SeededDice()

    @settings(derandomize=True, database=None, deadline=None, max_examples=500, suppress_health_check=list(HealthCheck))
    @given(
        st.one_of(
            *(calls(name, role) for name in TOOLS for role in Role), st.tuples(st.just(Role.NARRATOR), TEXT, JSON)
        )
    )
    def send(call):
        role, name, arguments = call
        try:
            answer = call_tool(seats[role].caller, name, arguments, dice=dice)
        except Refusal as refusal:
            answer = refusal_body(refusal, name)
        assert answer.get("summary") or answer["allowed_next_steps"]
        assert json.dumps(answer, ensure_ascii=False, allow_nan=False).encode()

    send()


@every_tool
def test_an_empty_list_stands_for_an_object_and_a_level_of_0_for_none(tool):
    schema = tool.schema(Role.GM)
    least = {name: example(schema["properties"][name]) for name in schema.get("required", ())}
    bent = {name: [] for name, part in schema["properties"].items() if "additionalProperties" in part}
    bent |= dict.fromkeys(schema["properties"].keys() & {"opponent_level"}, 0)

    assert read(tool, least | bent) == read(tool, json.dumps(least)) == read(tool, least or [])


HERO, FOE = "skarra-half-oar", "pale-ghoul"
NAMES = {HERO: "Skarra Half-Oar", FOE: "Pale Ghoul", "lamp-oil": "Lamp oil", "salt-docks": "Salt Docks"}
IDS = {
    **cast(HERO, FOE),
    "initial_ranges": {FOE: "close"},
    "character_stories_awarded": {HERO: 1},
    "resource_id": "lamp-oil",
    "location_id": "salt-docks",
    "ability_id": "demon:fear",
}
OTHER_NEEDS = {
    "npc_create": {"name": "Rat", "level": 1},
    "character_update": {"damage": "1"},
    "character_advance": {"attribute_increases": ["STR"]},
    "inventory_update": {"coins_delta": 1},
    "combat_defend": {"attacker_id": FOE},
    "combat_attack": {"attack_type": "ranged"},
    "roll_request": {"attribute": "STR", "attacker_id": None},
    "rest": {"rest_type": "short"},
}


def spellings(value):
    """With each id in capitals and underscores, with spaces, and as a name."""
    text = json.dumps(value)
    for bend in (lambda id_: id_.upper().replace("-", "_"), lambda id_: id_.replace("-", " "), NAMES.get):
        yield json.loads(re.sub("|".join(NAMES), lambda found, bend=bend: bend(found[0]), text))


@pytest.mark.parametrize(
    "tool", [tool for tool in TOOLS.values() if IDS.keys() & tool.schema(Role.GM)["properties"]], ids=lambda t: t.name
)
def test_every_tool_finds_an_id_however_it_is_spelt_or_by_its_name(table, gm, tool):
    table.hero(NAMES[HERO], **WARLOCK, powers=["demon:fear", "demon:sloth"])
    gm.commits(location_id="Salt Docks")
    table.foe(NAMES[FOE])
    lamp = {"name": "Lamp oil", "die": "d6"}
    hurt = {"damage": "99"} if tool.name == "helpless_roll" else {}
    gm.character_update(character_id=HERO, set_resources=lamp, stories_delta=1, **hurt)
    if tool.name.startswith("combat_") and tool.name != "combat_start":
        gm.combat_start(pc_ids=HERO, npc_ids=FOE, dice=[FAIL if tool.name == "combat_defend" else PASS] * 2)
    schema = tool.schema(Role.GM)
    straight = required_arguments(tool.name)
    straight |= {name: IDS[name] for name in IDS.keys() & schema["properties"]} | OTHER_NEEDS.get(tool.name, {})

    def outcome(arguments):
        with transaction.atomic():
            result = call_tool(gm.caller, tool.name, arguments, dice=SeededDice(3))
            transaction.set_rollback(True)
        return result

    expected = outcome(straight)
    for bent in spellings(straight):
        assert outcome(bent) == expected, bent
