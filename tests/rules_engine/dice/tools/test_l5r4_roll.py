from functools import partial

import pytest

from rules_engine.dice.tools import DICE_TOOLS
from tests.rules_engine.dice.calling import call, finals, picked, refusal

roll = partial(call, "l5r4_roll")


def test_a_result_has_the_contracts_fields_and_no_others():
    result = roll(
        [3, 10, 4, 7, 5], trait=2, skill=2, tn=15, raises=1, freeRaises=2, penalty=3, totalBonus=2, label="Cut"
    )

    assert [finals(result.pop(dice)) for dice in ("rolled", "kept", "dropped")] == [[3, 14, 7, 5], [14, 7], [5, 3]]
    assert result.pop("notes")
    assert result == {
        "success": True,
        "label": "Cut",
        "pool": 4,
        "keepCount": 2,
        "preCapPool": {"rolled": 4, "kept": 2},
        "overflowBonus": 0,
        "untrained": False,
        "rollType": "skill",
        "keepMode": "highest",
        "totals": {"keptSum": 21, "overflowBonus": 0, "totalBonus": 2, "penalty": 3, "total": 23},
        "tn": {"base": 15, "raises": 1, "effective": 23},
        "raises": {"declared": 1, "free": 2, "totalEffects": 3},
    }


def test_the_worked_example():
    description = DICE_TOOLS["l5r4_roll"].description
    assert "Agility 3, Kenjutsu 4 and a Void Point is 8k4; at tn 20 with one raise, it needs 25" in description
    assert "Insight Rank 1 with Reflexes 4 is 5k4" in description

    result = roll([5] * 8, trait=3, skill=4, voidPoint=True, tn=20, raises=1)

    assert (result["pool"], result["keepCount"], result["tn"]["effective"]) == (8, 4, 25)


def test_with_no_tn_the_target_is_null_and_the_roll_succeeds():
    assert picked(roll([1], trait=1), "success", "tn") == (True, {"raises": 0, "effective": None})


@pytest.mark.parametrize(
    ("arguments", "roll_type"),
    [
        ({"trait": 1}, "unskilled"),
        ({"trait": 1, "rollType": "skill"}, "unskilled"),
        ({"trait": 1, "skill": 3, "untrained": True}, "unskilled"),
        ({"trait": 1, "skill": 3, "rollType": "unskilled", "untrained": False}, "unskilled"),
        ({"rolled": 1, "untrained": True}, "unskilled"),
        ({"trait": 1, "untrained": False}, "trait"),
        ({"trait": 1, "rollType": "skill", "untrained": False}, "skill"),
        ({"trait": 1, "rollType": "trait"}, "trait"),
        ({"trait": 1, "rollType": "ring", "untrained": True}, "ring"),
        ({"trait": 1, "rollType": "custom"}, "custom"),
        ({"rolled": 1}, "skill"),
    ],
)
def test_only_an_unskilled_roll_does_not_explode(arguments, roll_type):
    unskilled = roll_type == "unskilled"

    result = roll([10] if unskilled else [10, 2], **arguments)

    assert picked(result, "rollType", "untrained") == (roll_type, unskilled)


def test_an_unskilled_roll_has_no_emphasis_or_free_raises_and_does_not_keep_a_bonus_die():
    result = roll([1, 9, 4], trait=2, emphasis=True, freeRaises=2, rollBonus=1, explodeOn=9)

    assert (finals(result["kept"]), result["raises"]["totalEffects"]) == ([9, 4], 0)


@pytest.mark.parametrize(
    ("arguments", "pool"),
    [
        ({"trait": 3, "skill": 2, "rollBonus": 1, "keepBonus": 2, "voidPoint": True}, (7, 6)),
        ({"trait": 3, "skill": 1, "rollBonus": -2}, (2, 2)),
        ({"trait": 2, "skill": 1, "rollBonus": -10, "keepBonus": -10}, (1, 1)),
        ({"rolled": 1, "kept": 4}, (1, 4)),
        ({"rolled": 2, "kept": 5, "keepBonus": -1}, (2, 2)),
        ({"rolled": 3, "trait": 5, "skill": 5}, (3, 3)),
        ({"trait": 2, "skill": 1, "kept": 1, "voidRing": 3}, (3, 2)),
    ],
)
def test_the_pool_is_built(arguments, pool):
    assert picked(roll([5] * pool[0], **arguments)["preCapPool"], "rolled", "kept") == pool


@pytest.mark.parametrize(
    ("rolled", "kept", "becomes"),
    [
        (12, 4, (10, 5, 0)),
        (13, 9, (10, 10, 2)),
        (10, 12, (10, 10, 4)),
        (14, 12, (10, 10, 12)),
        (11, 4, (10, 4, 2)),
        (2, 11, (2, 10, 0)),
        (50, 50, (10, 10, 160)),
    ],
)
def test_the_ten_dice_rule(rolled, kept, becomes):
    pool, keep, bonus = becomes

    result = roll([5] * pool, rolled=rolled, kept=kept)

    assert picked(result, "pool", "keepCount", "overflowBonus") == becomes
    assert result["totals"]["total"] == 5 * min(pool, keep) + bonus
    assert "Ten Dice Rule" in result["notes"][0]


@pytest.mark.parametrize("listed", [9, "9", "9, 10", [9, 10], "[9]"])
def test_a_ten_explodes_along_with_any_face_listed(listed):
    result = roll([9, 10, 8], rolled=1, explodeOn=listed)

    assert (result["totals"]["total"], "9 or 10" in result["notes"][0]) == (27, True)


@pytest.mark.parametrize("listed", ["none", "None", []])
def test_explosions_can_be_turned_off(listed):
    assert roll([10], rolled=1, explodeOn=listed)["totals"]["total"] == 10


def test_emphasis_rerolls_a_first_one_once_and_never_within_a_chain():
    assert finals(roll([1, 1, 1, 10, 1], rolled=2, emphasis=True)["rolled"]) == [1, 11]


def test_keeping_the_lowest_ranks_both_lists_from_the_lowest():
    result = roll([9, 4, 7, 2], rolled=4, kept=2, keepMode="lowest")

    assert (finals(result["kept"]), finals(result["dropped"])) == ([2, 4], [7, 9])


@pytest.mark.parametrize(("face", "flag"), [(9, None), (8, True), (4, True), (3, None)])
def test_raises_are_blamed_only_if_dropping_them_alone_would_have_done(face, flag):
    result = roll([face], rolled=1, tn=1, penalty=3, raises=1)

    assert (result["success"], result.get("wouldSucceedWithoutRaises")) == (face == 9, flag)


@pytest.mark.parametrize("idle", [{"voidRing": 2}, {"kept": 1}, {"penalty": 3}, {"explodeOn": 9}])
def test_an_input_that_did_nothing_is_noted(idle):
    [name] = idle

    assert any(name in note and "No effect" in note for note in roll([5], trait=1, **idle)["notes"])


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ({"skill": 2}, "trait"),
        ({"trait": 11}, "trait"),
        ({"trait": 2, "skill": 1, "raises": 3, "voidRing": 2}, "voidRing"),
        ({"trait": 2, "raises": 1}, "unskilled"),
        ({"trait": 2, "rollType": "attack"}, "rollType"),
        *(({"rolled": 2, "explodeOn": bad}, "explodeOn") for bad in (0, [11], "9,x", "9,", list(range(1, 10)))),
    ],
)
def test_a_refusal_names_its_cause(arguments, named):
    assert named in refusal("l5r4_roll", **arguments)
