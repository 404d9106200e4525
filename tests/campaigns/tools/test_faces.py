import pytest
from django.db import transaction

from campaigns.calls.commit import call_tool
from campaigns.roles import Role
from campaigns.tools import TOOLS
from tests.campaigns.examples import required_arguments
from tests.campaigns.table import AVERAGE, CONCEPT, STAKES
from tests.dice import SeededDice

CLIMB = {"character_id": "ysolde", "attribute": "DEX"}
STRIKE = {"attacker_id": "ysolde", "target_id": "ghoul"}
BURNING_GHOUL = ("npc_update", {"npc_id": "ghoul", "ongoing_damage": "d6"})
FIGHT = (
    "combat_start",
    {"pc_ids": "ysolde", "npc_ids": "ghoul", "initial_ranges": {"ghoul": "far_away"}, "faces": "5,5"},
)
MOVE = {"character_id": "ysolde", "target_id": "ghoul"}
YSOLDE = {"character_id": "ysolde"}
RUNIC = YSOLDE | {"name": "Mourn", "personality": "brutal"}
COMMIT = {"public_summary": "Time passes."}
MARVEL = [
    ("character_update", YSOLDE | {"add_powers": "marvel:firelance"}),
    ("inventory_update", YSOLDE | {"coins_delta": 500}),
    ("use_ability", YSOLDE | {"ability_id": "marvel:firelance", "mode": "build"}),
]
RULING = [
    ("character_update", YSOLDE | {"add_powers": "demon:ruin"}),
    ("use_ability", YSOLDE | {"ability_id": "demon:ruin", "faces": 1}),
]
HERBALIST = [
    (
        "character_create",
        {"name": "Bran", **CONCEPT, "backgrounds": ["scout", "raider", "herbalist"], "faces": AVERAGE},
    ),
    ("use_ability", {"character_id": "bran", "ability_id": "herbalist_stock", "choice": "poison"}),
    ("scene_commit", COMMIT | {"environment_tags": "natural"}),
]

# The calls that set the stage, the tool's arguments, and a face for every die that it then rolls.
# A tool that rolls when given only its required arguments need not be listed.
ROLLS = {
    "character_create": ([], {"name": "Bran", **CONCEPT, "weapons": []}, [1, 2, 3, 4, 5, 6] * 2 + [7, 8]),
    "attribute_test": ([], CLIMB | {"call_on_doom": True, "advantage": True}, [4, 17, 12]),
    "roll_answer": ([("roll_request", CLIMB)], {"request_id": "request-3"}, [12]),
    "group_test": ([], {"character_ids": ["ysolde"], "attribute": "STR"}, [20, 3]),
    "usage_roll": (
        [("character_update", {"character_id": "ysolde", "set_resources": {"name": "Oil", "die": "d8"}})],
        {"owner_id": "ysolde", "resource_id": "oil"},
        [8],
    ),
    "npc_update": ([], {"npc_id": "ghoul", "damage": "d4"}, [2]),
    "combat_start": ([], {"pc_ids": ["ysolde"], "npc_ids": ["ghoul"]}, [13, 16]),
    "combat_move": ([FIGHT, ("combat_move", MOVE)], MOVE, [4]),
    "combat_attack": ([FIGHT], STRIKE | {"attack_type": "ranged"}, [7, 3]),
    "combat_defend": ([], {"defender_id": "ysolde", "incoming_damage": 2}, [18]),
    "combat_end_turn": ([BURNING_GHOUL, FIGHT], {}, [3]),
    "character_update": ([], {"character_id": "ysolde", "damage": "2d6"}, [1, 6]),
    "helpless_roll": (
        [("character_update", {"character_id": "ysolde", "damage": 99})],
        {"character_id": "ysolde"},
        [1, 4],
    ),
    "combat_close": ([*MARVEL, FIGHT], {}, [5]),
    "use_ability": ([], YSOLDE | {"ability_id": "storyteller_lore"}, [3]),
    "grant_runic_weapon": ([], RUNIC, [3, 4, 17]),
    "ability_apply_ruling": (RULING, {"ruling_id": "ruin_item"}, [2]),
    "rest": (HERBALIST, {"character_ids": "bran", "rest_type": "long", "safe_environment": True}, [4]),
    "scene_commit": ([*RULING, ("scene_commit", COMMIT)], COMMIT, [2]),
    "session_close": ([("grant_runic_weapon", RUNIC | {"faces": "3,4,17"})], COMMIT | {"session_title": "One"}, [9]),
    "dice_roll": ([], {"expression": "2d6"}, [3, 4]),
    "l5r4_roll": ([], {"rolled": 2, "kept": 1}, [3, 4]),
    "l5r5_roll": ([], {"ring": 1, "skill": 1}, [3, 4]),
    "symbol_roll": ([], {"boost": 2}, [3, 4]),
}
TAKING_FACES = {name for name, tool in TOOLS.items() if "faces" in tool.schema(Role.GM)["properties"]}


class WatchedDice(SeededDice):
    def __init__(self):
        super().__init__()
        self.shown = []

    def roll(self, sides):
        self.shown.append(super().roll(sides))
        return self.shown[-1]


def rehearsed(gm, tool):
    """As an entry of `ROLLS`, from a call that is then taken back."""
    arguments, dice = required_arguments(tool), WatchedDice()
    with transaction.atomic():
        call_tool(gm.caller, tool, arguments, dice=dice)
        transaction.set_rollback(True)
    assert dice.shown, f"{tool} takes faces but rolled nothing. Set its stage in ROLLS."
    return [], arguments, dice.shown


@pytest.mark.parametrize("role", sorted(set(Role) - {Role.GM}))
def test_only_the_gm_is_offered_faces(role):
    assert [name for name, tool in TOOLS.items() if "faces" in tool.schema(role)["properties"]] == []


@pytest.mark.parametrize("tool", sorted(TAKING_FACES | ROLLS.keys()))
def test_the_gms_own_dice_are_used_in_draw_order_and_the_table_is_told(table, gm, ysolde, tool):
    table.foe()
    stage, arguments, faces = ROLLS.get(tool) or rehearsed(gm, tool)
    for earlier, earlier_arguments in stage:
        gm.call(earlier, **earlier_arguments)

    result = gm.call(tool, **arguments, faces=",".join(map(str, faces)))

    event = ysolde.events()[-1]
    assert result["by_hand"]
    assert event["by_hand"]
    assert [die["face"] for throw in event["throws"] for die in throw["dice"]] == faces


def test_the_server_rolls_the_dice_beyond_those_given(gm, ysolde):
    assert gm.attribute_test(**CLIMB, advantage=True, faces="17", dice=[3])["roll"]["dice"] == [17, 3]


def test_faces_left_over_are_reported(gm, ysolde):
    assert gm.attribute_test(**CLIMB, faces="7, 3 2")["unused_faces"] == [3, 2]


def test_a_call_that_used_no_face_is_not_marked(gm, ysolde):
    result = gm.character_update(character_id="ysolde", damage="2", faces="4")

    assert ("by_hand" in result, result["unused_faces"]) == (False, [4])


@pytest.mark.parametrize(
    ("faces", "code"),
    [("21", "impossible_face"), ("0", "impossible_face"), ("20,7", "impossible_face"), ("two", "invalid_argument")],
)
def test_a_face_that_its_die_cannot_show_refuses_the_call(gm, ysolde, faces, code):
    assert gm.refused("attribute_test", **CLIMB, faces=faces).code == code


def test_nobody_else_may_choose_their_dice(table, ysolde):
    for seat, stakes in ((table.narrator, STAKES), (table.runtime, STAKES), (ysolde, {})):
        assert seat.refused("attribute_test", **CLIMB, **stakes, faces="1").code == "forbidden_argument"
