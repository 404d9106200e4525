from rules_engine.black_sword.combat.turns import break_off
from rules_engine.black_sword.state import Stakes
from tests.rules_engine.table import FAIL, PASS

STAKES = Stakes("The crypt is cleared.", "The ghoul feeds.", "Its master wakes.")


def test_the_order_holds_from_round_to_round_and_no_time_passes(table, ysolde, bran, ghoul):
    table.fight(ysolde, ghoul, bran)

    turns = []
    for _ in range(5):
        turns.append((table.game.fight.round, table.active.name))
        table.active.ends_turn()

    assert turns == [(1, "Ysolde"), (1, "Ghoul"), (1, "Bran"), (2, "Ysolde"), (2, "Ghoul")]
    assert table.game.minutes == 0


def test_a_test_on_ones_own_turn_is_an_action_and_two_of_them_cost_no_doom(table, ysolde, ghoul):
    table.fight(ysolde, ghoul)

    ysolde.tests(d20=PASS)
    assert table.actions_left == 1
    ysolde.tests(d20=PASS)
    assert table.active is ghoul


def test_a_test_on_anothers_turn_is_free(table, ysolde, bran, ghoul):
    table.fight(ysolde, bran, ghoul)

    bran.tests(d20=PASS)
    assert (table.active, table.actions_left) == (ysolde, 2)
    ysolde.ends_turn()
    assert (table.active, table.actions_left) == (bran, 2)


def test_only_whoever_has_the_turn_may_attack_move_or_end_it(table, ysolde, bran, ghoul):
    table.fight(ysolde, bran, ghoul)

    for attempt in (lambda: bran.attacks(ghoul), lambda: bran.closes_on(ghoul), bran.ends_turn, ghoul.ends_turn):
        with table.refuses("out_of_turn") as refused:
            attempt()
        assert "Ysolde" in refused.value.message


def test_the_fallen_are_skipped_and_the_round_still_turns(table, ysolde, bran, ghoul):
    table.fight(ysolde, bran, ghoul)
    ysolde.ends_turn()
    bran.ends_turn()

    ysolde.dodges(ghoul, damage=10, d20=FAIL)

    assert (table.active, table.game.fight.round) == (bran, 2)


def test_felling_the_last_foe_wins_the_fight_and_its_stakes(table, ysolde):
    rat = table.foe("Rat", hp=3)
    table.fight(ysolde, rat, stakes=STAKES)

    ysolde.attacks(rat, d20=PASS, damage=3)

    assert (table.game.fight, rat.status) == (None, "dead")
    assert [debt.realized for debt in table.game.debts] == [STAKES.success]


def test_the_last_hero_falling_loses_the_fight_and_its_stakes(table, ysolde, bran, ghoul):
    table.fight(ghoul, ysolde, stakes=STAKES)

    ysolde.dodges(ghoul, damage=10, d20=FAIL)

    assert (table.game.fight, bran.standing) == (None, True)
    assert [debt.realized for debt in table.game.debts] == [STAKES.failure]


def test_a_fight_broken_off_is_neither_won_nor_lost(table, ysolde, ghoul):
    table.fight(ysolde, ghoul, stakes=STAKES)

    break_off(table.game, "A truce.")

    assert [debt.realized for debt in table.game.debts] == ["A truce."]
    assert not table.told(STAKES.success)
    assert not table.told(STAKES.failure)
    with table.refuses("no_active_combat"):
        break_off(table.game, "Another truce.")
