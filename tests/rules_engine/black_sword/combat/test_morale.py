import pytest

from rules_engine.black_sword.npcs import set_status
from rules_engine.black_sword.terms import NpcStatus


def test_a_foe_under_three_hit_points_may_break_but_that_is_left_to_the_game_master(table, ysolde, ghoul):
    table.fight(ysolde, ghoul)

    ghoul.takes(17)
    assert not table.warned("Morale")

    ghoul.takes(1)
    assert table.warned("Morale")
    assert not table.told("Morale")
    assert ghoul.standing


@pytest.mark.parametrize(("side", "losses"), [(2, 1), (3, 2), (4, 2), (5, 3)])
def test_foes_may_break_once_half_of_them_are_lost(table, ysolde, side, losses):
    bandits = [table.foe(f"Bandit {number}") for number in range(side)]
    table.fight(ysolde, *bandits)

    for bandit in bandits[:losses]:
        assert not table.warned("Morale")
        bandit.takes(20)

    assert table.warned("Morale")


@pytest.mark.parametrize("status", [NpcStatus.FLED, NpcStatus.CAPTURED, NpcStatus.DEAD])
def test_a_foe_that_flees_yields_or_dies_is_out_of_the_fight(table, ysolde, ghoul, status):
    bandit = table.foe("Bandit")
    table.fight(bandit, ghoul, ysolde)

    set_status(table.game, bandit, status)
    assert table.active is ghoul

    set_status(table.game, ghoul, status)
    assert table.game.fight is None
