import pytest

from rules_engine.black_sword.terms import Attribute, Band, Die
from tests.rules_engine.table import FAIL, PASS


def test_a_move_closes_one_band_on_one_foe_for_the_whole_party(table, ysolde, bran, ghoul):
    rat = table.foe("Rat")
    table.fight(ysolde, bran, ghoul, rat, at=Band.NEARBY)

    ysolde.closes_on(ghoul)

    assert (ghoul.band, rat.band, table.actions_left) == (Band.CLOSE, Band.NEARBY, 1)
    ysolde.ends_turn()
    assert bran.attacks(ghoul, d20=PASS, damage=2).damage == 2


def test_moving_and_then_attacking_is_no_repeat(table, ysolde, ghoul):
    table.fight(ysolde, ghoul, at=Band.NEARBY)

    assert ysolde.closes_on(ghoul).doom == []
    assert ysolde.attacks(ghoul, d20=FAIL).check.doom == []


def test_a_second_move_in_one_turn_rolls_doom(table, ysolde, ghoul):
    table.fight(ysolde, ghoul, at=Band.DISTANT)
    ysolde.closes_on(ghoul)

    ysolde.closes_on(ghoul, doom=2)

    assert (ghoul.band, ysolde.doom_die, table.active) == (Band.NEARBY, Die.D4, ghoul)


def test_the_doomed_move_only_once_a_turn(table, ysolde, ghoul):
    table.fight(ysolde, ghoul, at=Band.DISTANT)
    ysolde.doom_die = Die.DEPLETED
    ysolde.closes_on(ghoul)

    with table.refuses("character_doomed"):
        ysolde.closes_on(ghoul)


def test_there_is_no_closer_than_close_and_a_test_to_back_off_changes_no_band(table, ysolde, ghoul):
    table.fight(ysolde, ghoul)

    with table.refuses("already_close"):
        ysolde.closes_on(ghoul)
    ysolde.tests(Attribute.DEX, d20=PASS)

    assert ghoul.band is Band.CLOSE


@pytest.mark.parametrize(
    ("start", "move", "end"),
    [
        ("far_away", None, "nearby"),
        ("close", None, "close"),
        ("far_away", "stay", "far_away"),
        ("close", "away", "nearby"),
        ("distant", "away", "distant"),
    ],
)
def test_a_foe_that_does_not_attack_moves_one_band_and_by_default_closer(table, ysolde, ghoul, start, move, end):
    table.fight(ghoul, ysolde, at=Band(start))

    ghoul.ends_turn(move)

    assert ghoul.band == end


def test_a_foes_spell_is_a_test_by_the_victim_after_which_the_foe_may_hold_its_ground(table, ysolde):
    witch = table.foe("Witch", level=3)
    table.fight(witch, ysolde, at=Band.FAR_AWAY)

    assert ysolde.tests(Attribute.WIS, opponent_level=witch.level, d20=8).roll.total == 10
    witch.ends_turn("stay")

    assert (witch.band, table.active, table.actions_left) == (Band.FAR_AWAY, ysolde, 2)


def test_a_foe_that_has_attacked_gets_no_move_as_its_turn_ends(table, ysolde, ghoul):
    table.fight(ghoul, ysolde, at=Band.FAR_AWAY)
    ysolde.dodges(ghoul, ranged=True, more_victims=True, d20=PASS)

    with table.refuses("cannot_move"):
        ghoul.ends_turn("away")
    ghoul.ends_turn()

    assert (ghoul.band, table.active) == (Band.FAR_AWAY, ysolde)
