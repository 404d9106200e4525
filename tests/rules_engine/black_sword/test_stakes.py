import pytest

from rules_engine.black_sword.stakes import realize
from rules_engine.black_sword.state import Stakes


@pytest.mark.parametrize(("success", "text"), [(True, "The gate opens."), (False, "The guard wakes.")])
def test_players_hear_only_the_branch_that_came_true_and_the_ledger_keeps_the_secret(table, success, text):
    realize(table.game, Stakes("The gate opens.", "The guard wakes.", "It is a trap."), "The lock", success=success)

    assert table.game.facts == [text]
    assert [(debt.realized, debt.hidden) for debt in table.game.debts] == [(text, "It is a trap.")]


def test_a_roll_without_stakes_owes_the_story_nothing(table):
    assert realize(table.game, Stakes(), "The lock", success=True) is None
    assert table.game.debts == []
