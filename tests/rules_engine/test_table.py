"""The other tests rely on the table to notice a die too many, too few or of the wrong size."""

import pytest

from rules_engine.refusal import Refusal


@pytest.mark.parametrize(
    ("dice", "complaint"),
    [({}, "unscripted d20"), ({"d20": (5, 6)}, "never rolled"), ({"d6": 5}, "on a d6"), ({"d20": 21}, "cannot show")],
)
def test_a_script_that_does_not_match_the_dice_fails(ysolde, dice, complaint):
    with pytest.raises(AssertionError, match=complaint):
        ysolde.tests(**dice)


def test_a_refusal_that_leaves_a_mark_fails(table, ysolde):
    def pay_then_refuse():
        ysolde.coins -= 1
        raise Refusal("late", "Too late.", "Ask sooner.")

    with pytest.raises(AssertionError, match="changed the game"), table.refuses("late"):
        pay_then_refuse()
