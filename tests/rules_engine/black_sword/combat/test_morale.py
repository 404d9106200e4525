import pytest

from rules_engine.black_sword.afflictions import gain_condition
from rules_engine.black_sword.health import kill
from rules_engine.black_sword.npcs import rout, set_status
from rules_engine.black_sword.terms import ConditionId, NpcStatus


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


@pytest.mark.parametrize(
    "lose",
    [
        kill,
        rout,
        lambda game, npc: npc.takes(20),
        lambda game, npc: set_status(game, npc, NpcStatus.DEAD),
        lambda game, npc: set_status(game, npc, NpcStatus.CAPTURED),
        lambda game, npc: gain_condition(game, npc, ConditionId.UNCONSCIOUS),
    ],
)
def test_however_a_foe_is_lost_the_narrator_hears_of_morale_once(table, ysolde, ghoul, lose):
    bandit = table.foe("Bandit")
    table.fight(ysolde, bandit, ghoul)

    lose(table.game, bandit)

    assert sum("Morale" in warning for warning in table.game.warnings) == 1


@pytest.mark.parametrize(("key", "breaks"), [("eater_chief", True), ("eater_shaman", False), ("giant_bear", False)])
def test_neither_beasts_nor_fanatics_break(table, ysolde, key, breaks):
    monster = table.monster(key)
    table.fight(ysolde, monster)

    monster.takes(18)

    assert table.warned("Morale") is breaks


@pytest.mark.parametrize("ready", [False, True])
def test_magic_shakes_a_human_who_has_yet_to_act(table, ysolde, ready):
    bandit, ysolde.powers = table.foe("Bandit"), ["demon:fear"]
    table.fight(ysolde, bandit)
    if ready:
        ysolde.ends_turn()
        bandit.ends_turn()

    ysolde.uses("demon:fear", bandit, doom=6)

    assert table.warned("Morale") is not ready
