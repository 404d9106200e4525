import pytest

from rules_engine.dice.notation.errors import NotationError
from rules_engine.dice.notation.parser import parse
from rules_engine.dice.notation.rolling import roll_expression
from rules_engine.dice.tools import DICE_TOOLS
from tests.dice import ScriptedDice


@pytest.mark.parametrize(
    ("typed", "plain", "label"),
    [
        ("d20+5 [adv]", "2d20kh1+5", None),
        ("d20+5 (adv)", "2d20kh1+5", None),
        ("d20+5 # adv", "2d20kh1+5", None),
        ("d20+5 w/adv", "2d20kh1+5", None),
        ("d20+5 sneak attack (advantage)", "2d20kh1+5", "sneak attack"),
        ("d20+5 dis.", "2d20kl1+5", None),
        ("2d6 (fire)", "2d6", "fire"),
        ("`1d20+5`", "1d20+5", None),
        ("[[1d20+5]]", "1d20+5", None),
        ("d20 half-orc cunning", "d20", "half-orc cunning"),
        ("d20 # dc 15", "d20", "dc 15"),
    ],
)
def test_chat_habits_mean_what_the_plain_form_does(typed, plain, label):
    def working(text):
        return roll_expression(parse(text), ScriptedDice(3, 4)).working()

    assert (working(typed), parse(typed).label) == (working(plain), label)


@pytest.mark.parametrize(
    "typed",
    [
        "3#d20+5",
        "d20 no-adv",
        "2d20 highest",
        "2d20 take higher",
        "4d6 reroll ones",
        "8d6 half",
        "2d6 [+3]",
        "d20 DC15",
    ],
)
def test_words_that_ask_for_more_than_a_label_are_refused(typed):
    with pytest.raises(NotationError):
        parse(typed)


def test_a_negative_quotient_rounds_down_too():
    assert roll_expression(parse("-7/2"), ScriptedDice()).total == -4


def test_a_count_that_no_die_can_meet_points_to_dc():
    tool = DICE_TOOLS["dice_roll"]

    report = tool.run(tool.read_arguments({"expression": "2d6>=7"}, "gm"), ScriptedDice(6, 2)).report

    assert report.total == 0
    assert "dc" in report.notes[0]
