from functools import partial

import pytest

from rules_engine.dice.tools import DICE_TOOLS
from tests.rules_engine.dice.calling import call, picked, refusal

roll = partial(call, "l5r5_roll")

RING = ["", "OX", "O", "SX", "S", "XE"]
SKILL = ["", "", "O", "O", "O", "SX", "SX", "S", "S", "SO", "XE", "E"]
"""Success, opportunity, strife (X) and explosive, face by face."""


def symbols(letters):
    counts = {"successes": "S", "opportunities": "O", "strife": "X"}
    return {name: letters.count(letter) for name, letter in counts.items()} | {"explosive": "E" in letters}


def dice_of(listed):
    return [picked(die, "type", "face") for die in listed]


def test_every_face_shows_its_symbols():
    for face, letters in enumerate(RING, 1):
        assert roll([face, 1], ring=1, skill=1, kept="2")["pool"][0]["symbols"] == symbols(letters)
    for face, letters in enumerate(SKILL, 1):
        assert roll([1, face], ring=1, skill=1, kept="1")["pool"][1]["symbols"] == symbols(letters)


def test_a_result_has_the_contracts_fields_and_no_others():
    ring = {"index": 0, "type": "ring", "face": 3, "symbols": symbols("O")}
    skill = {"index": 1, "type": "skill", "face": 11, "symbols": symbols("XE")}
    bonus = {"sourceDieIndex": 2, "type": "skill", "face": 10, "symbols": symbols("SO"), "chainDepth": 1}

    result = roll([3, 11, 10], ring=1, skill=1, tn=3, composure=1, label="Duel")

    assert result.pop("notes")
    assert result == {
        "success": False,
        "label": "Duel",
        "pool": [ring, skill],
        "baseCount": 2,
        "keepMax": 1,
        "keepCount": 1,
        "requestedKeepCount": 1,
        "keptIndices": [2],
        "kept": [skill],
        "dropped": [ring],
        "conversions": [],
        "bonusDice": [bonus | {"disposition": "kept"}],
        "bonusDiceMode": "auto_keep",
        "tallies": {"successes": 1, "opportunities": 1, "strife": 1, "explosive": 1},
        "totalSuccesses": 2,
        "explosiveTriggers": 1,
        "untrained": False,
        "policy": "success_first",
        "tn": 3,
        "bonusSuccesses": 0,
        "shortfall": 1,
        "composureExceeded": False,
    }


def test_the_worked_example():
    tool = DICE_TOOLS["l5r5_roll"]
    assert "two successes and an explosive whose bonus die is blank makes 3, which meets tn 3" in tool.description
    assert all(
        "House rule" in tool.schema("gm")["properties"][flag]["description"] for flag in ("advantage", "disadvantage")
    )

    result = roll([5, 1, 6, 8, 2, 1], ring=3, skill=2, tn=3)

    assert picked(result, "baseCount", "keepCount", "totalSuccesses", "success") == (5, 3, 3, True)


def test_assistants_add_dice_in_order_and_raise_the_keep():
    result = roll([1] * 4, ring=1, assistants={"skilled": 2, "unskilled": 1})

    assert [die["type"] for die in result["pool"]] == ["ring", "skill", "skill", "ring"]
    assert picked(result, "keepMax", "untrained", "success") == (4, True, True)
    assert not result.keys() & {"tn", "shortfall", "bonusSuccesses", "composureExceeded", "label"}


def test_conversions_are_made_as_written_whatever_the_flags():
    result = roll([1, 2, 9, 3, 4], ring=1, skill=1, conversions="1:skill, 1 : RING,2:skill", advantage=True)

    assert [picked(each, "index", "from", "to", "oldFace", "newFace") for each in result["conversions"]] == [
        (1, "ring", "skill", 1, 9),
        (1, "skill", "ring", 9, 3),
        (2, "skill", "skill", 2, 4),
    ]


@pytest.mark.parametrize(
    ("arguments", "dice", "pool"),
    [
        ({"advantage": True, "skill": 0}, [5, 6, 9], [("skill", 9), ("ring", 6)]),
        ({"advantage": True, "skill": 0, "conversions": ""}, [1, 2, 3, 4], [("skill", 3), ("skill", 4)]),
        ({"disadvantage": True, "skill": 2}, [1, 1, 3, 3, 5], [("ring", 1), ("ring", 1), ("ring", 5), ("skill", 3)]),
        ({"disadvantage": True}, [1, 2], [("ring", 1), ("ring", 2)]),
        ({"disadvantage": True, "advantage": True}, [1, 2], [("ring", 1), ("ring", 2)]),
    ],
)
def test_the_flags_convert_dice(arguments, dice, pool):
    assert dice_of(roll(dice, ring=2, kept="1", **arguments)["pool"]) == pool


@pytest.mark.parametrize(
    ("policy", "order"),
    [
        ("success_first", [7, 1, 6, 2, 3, 4, 5]),
        ("min_strife", [6, 7, 2, 4, 1, 3, 5]),
        ("max_opportunity", [6, 4, 5, 7, 2, 1, 3]),
    ],
)
def test_each_policy_ranks_the_faces(policy, order):
    result = roll([6, 5, 4, 3, 2, 10, 12, 1, 1], ring=5, assistants={"skilled": 2}, policy=policy)

    assert result["keptIndices"] == order


def test_ties_go_to_skill_then_the_higher_face_then_the_earlier_die():
    assert roll([5, 8, 9, 9], ring=1, assistants={"skilled": 3})["keptIndices"] == [3, 4, 2, 1]


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"keepCount": 1}, ([2], 1, "success_first")),
        ({"keepCount": 9}, ([2, 3], 2, "success_first")),
        ({"kept": " 3 , 1", "keepCount": 1}, ([3, 1], 2, "override")),
        ({"kept": [1]}, ([1], 2, "override")),
    ],
)
def test_the_keep_can_be_shortened_or_chosen(arguments, expected):
    result = roll([1, 5, 3], ring=2, skill=1, **arguments)

    assert picked(result, "keptIndices", "requestedKeepCount", "policy") == expected
    assert [die["index"] + 1 for die in result["kept"]] == sorted(expected[0])


def test_bonus_dice_are_drawn_level_by_level_in_pool_order():
    result = roll([6, 6, 12, 6, 11, 5, 8], ring=2, skill=1, kept="3,1")

    assert [picked(die, "sourceDieIndex", "type", "face", "chainDepth") for die in result["bonusDice"]] == [
        (1, "ring", 6, 1),
        (3, "skill", 11, 1),
        (1, "ring", 5, 2),
        (3, "skill", 8, 2),
    ]
    assert picked(result, "totalSuccesses", "explosiveTriggers", "keepCount") == (6, 4, 2)


@pytest.mark.parametrize(
    ("mode", "disposition", "pending"),
    [
        ({"bonusDice": "auto_drop"}, "dropped", None),
        ({"includeExplosionBonuses": False}, "dropped", None),
        ({"bonusDice": "manual"}, "pending", 1),
    ],
)
def test_a_bonus_die_that_is_not_kept_neither_counts_nor_explodes(mode, disposition, pending):
    result = roll([6, 6], ring=1, **mode)

    assert [die["disposition"] for die in result["bonusDice"]] == [disposition]
    assert (result["totalSuccesses"], result["tallies"].get("bonusPending")) == (1, pending)


def test_each_chain_stops_at_ten_bonus_dice():
    result = roll([6] * 22, ring=2, tn=10, composure=21, includeExplosionBonuses=True)

    assert picked(result, "explosiveTriggers", "bonusSuccesses", "composureExceeded") == (22, 12, True)
    assert "cap" in result["notes"][-1]


@pytest.mark.parametrize(
    "arguments",
    [
        *({"kept": bad} for bad in ("", [], "1x", "1,1", "0", "4", "1,2,3")),
        *({"conversions": bad} for bad in ("1", "1:void", "4:ring", "0:ring", "1:ring,")),
        {"bonusDice": "auto_keep", "includeExplosionBonuses": True},
        {"assistants": {"skilled": 6}},
        {"composure": 0},
        {"tn": 11},
    ],
)
def test_a_refusal_names_its_cause(arguments):
    assert next(iter(arguments)) in refusal("l5r5_roll", ring=2, skill=1, **arguments)
