import pytest

from rules_engine.dice.amount import Amount
from rules_engine.refusal import BadArgument


@pytest.mark.parametrize(
    ("text", "count", "sides", "bonus"),
    [("0", 0, 0, 0), (" 3 ", 0, 0, 3), ("d6", 1, 6, 0), ("2D6+1", 2, 6, 1), ("3d100 - 2", 3, 100, -2)],
)
def test_an_amount_is_a_number_or_dice_with_a_bonus(text, count, sides, bonus):
    assert Amount.parse(text) == Amount(count, sides, bonus)


@pytest.mark.parametrize("text", ["", "-3", "1.5", "d", "d1", "0d6", "100d6", "d1000", "d6+", "d6+d4", "10000", "²"])
def test_anything_else_is_no_amount(text):
    with pytest.raises(BadArgument, match="neither a number"):
        Amount.parse(text)
