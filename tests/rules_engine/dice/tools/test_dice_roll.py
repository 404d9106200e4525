from functools import partial

import pytest

from rules_engine.dice.tools import DICE_TOOLS
from tests.rules_engine.dice.calling import call, finals, picked, refusal

roll = partial(call, "dice_roll")


def test_a_result_has_the_contracts_fields_and_no_others():
    high, low = ({"face": face, "chain": [], "final": face, "rerolled": False} for face in (17, 8))

    assert roll([17, 8], expression=" 2D20KL + 5", dc=15) == {
        "success": False,
        "expression": " 2D20KL + 5",
        "terms": [
            {
                "notation": "2d20kl1",
                "sides": 20,
                "count": 2,
                "keep": {"mode": "lowest", "n": 1},
                "rolls": [high, low],
                "kept": [low],
                "dropped": [high],
                "subtotal": 8,
            }
        ],
        "total": 13,
        "dc": 15,
    }


def test_the_worked_example():
    assert "2d20kh1+5 is advantage. Showing 17 and 8 it totals 22" in DICE_TOOLS["dice_roll"].description
    assert picked(roll([17, 8], expression="2d20kh1+5", dc=15), "total", "success") == (22, True)


@pytest.mark.parametrize(("dc", "success"), [(None, True), (0, False), (-1, True), (-2, True)])
def test_success_is_reaching_any_dc_that_is_given(dc, success):
    result = roll([], expression="2-3", dc=dc)

    assert (result["success"], result["terms"], "dc" in result) == (success, [], dc is not None)


@pytest.mark.parametrize(
    ("text", "notation"), [("1D20", "d20"), ("1d20!20", "d20!"), ("d20!20,19", "d20!20,19"), ("d20k", "d20kh1")]
)
def test_notation_is_tidied(text, notation):
    assert roll([2], expression=text)["terms"][0]["notation"] == notation


def test_each_die_is_rerolled_once_and_exploded_before_the_next_is_drawn():
    [term] = roll([2, 6, 6, 1, 1, 1, 3], expression="3d6!r2")["terms"]

    assert term["keep"] is None
    assert term["kept"] == term["rolls"]
    assert term["rolls"] == [
        {"face": 6, "chain": [6, 6, 1], "final": 13, "rerolled": True},
        {"face": 1, "chain": [], "final": 1, "rerolled": True},
        {"face": 3, "chain": [], "final": 3, "rerolled": False},
    ]


def test_a_list_of_exploding_faces_is_exact():
    assert finals(roll([10, 9, 10], expression="2d10!9")["terms"][0]["rolls"]) == [10, 19]


def test_a_chain_ends_at_a_hundred_faces():
    assert roll([6] * 100, expression="d6!")["total"] == 600


def test_kept_dice_are_in_rank_order_and_dropped_dice_in_roll_order():
    [term] = roll([1, 5, 3, 6, 2], expression="5d6kh2")["terms"]

    assert (finals(term["kept"]), finals(term["dropped"])) == ([6, 5], [1, 3, 2])


@pytest.mark.parametrize("keep", ["kh1", "kl1"])
def test_of_two_equal_dice_the_earlier_is_kept(keep):
    assert roll([1, 4, 4], expression=f"2d6r1{keep}")["terms"][0]["kept"][0]["rerolled"]


@pytest.mark.parametrize(
    ("skill", "ladder", "outcome"),
    [
        (-3, None, "failure"),
        (-2, "Terrible", "failure"),
        (1, "Average", "failure"),
        (2, "Fair", "tie"),
        (4, "Great", "success"),
        (5, "Superb", "success with style"),
        (8, "Legendary", "success with style"),
        (9, None, "success with style"),
    ],
)
def test_fate_dice_are_read_on_the_ladder_and_in_shifts(skill, ladder, outcome):
    result = roll([1, 2, 3, 2], expression=f"4dF{skill:+}", dc=2)

    assert finals(result["terms"][0]["rolls"]) == [-1, 0, 1, 0]
    assert (result["fate"].get("ladder"), *picked(result["fate"], "shifts", "outcome")) == (ladder, skill - 2, outcome)


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"expression": "d20", "advantage": True}, "advantage"),
        ({}, "expression"),
        ({"expression": "d20", "dc": 1.5}, "dc"),
        ({"expression": "  d20+d0"}, "at position 7"),
    ],
)
def test_a_refusal_names_its_cause(arguments, said):
    assert said in refusal("dice_roll", **arguments)
