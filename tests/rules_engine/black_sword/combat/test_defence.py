import pytest

from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.state import RunicWeapon
from rules_engine.black_sword.terms import Armour, Attribute, Band, Die, Outcome, Personality
from tests.rules_engine.table import FAIL, PASS


@pytest.fixture
def ambush(table, ysolde, bran, ghoul):
    table.fight(ghoul, ysolde, bran)


pytestmark = pytest.mark.usefixtures("ambush")


@pytest.mark.parametrize("face", [1, 9])
def test_a_good_defence_takes_no_damage_and_spends_the_foes_action_not_the_heros(table, ysolde, ghoul, face):
    assert ysolde.dodges(ghoul, d20=face).damage == 0
    assert (ysolde.hp, ghoul.hp, table.active, table.actions_left) == (10, 20, ysolde, 2)


def test_a_parry_tests_strength_and_a_dodge_dexterity(ysolde):
    assert ysolde.parries(damage=1, d20=PASS).check.attribute is Attribute.STR
    assert ysolde.dodges(damage=1, d20=PASS).check.attribute is Attribute.DEX


@pytest.mark.parametrize(("armour", "hp"), [("none", 6), ("light", 7), ("medium", 8), ("heavy", 9)])
def test_a_failed_defence_takes_the_foes_damage_less_armour(ysolde, ghoul, armour, hp):
    ysolde.armour = Armour(armour)

    ysolde.dodges(ghoul, d20=FAIL)

    assert ysolde.hp == hp


def test_armour_never_turns_a_blow_into_healing(ysolde, ghoul):
    ysolde.armour, ysolde.hp = Armour.HEAVY, 5

    assert (ysolde.dodges(ghoul, damage=1, d20=FAIL).damage, ysolde.hp) == (0, 5)


def test_a_fumbled_defence_gets_no_help_from_armour_and_rolls_doom_even_as_the_hero_falls(ysolde, ghoul):
    ysolde.armour, ysolde.hp = Armour.HEAVY, 4

    assert ysolde.dodges(ghoul, d20=20, doom=2).damage == 4
    assert (ysolde.status, ysolde.doom_die) == ("helpless", Die.D4)


def test_a_stronger_foe_is_harder_to_defend_against(ysolde, ghoul):
    ghoul.level = 4

    check = ysolde.dodges(ghoul, d20=7).check

    assert (check.roll.total, check.outcome) == (10, Outcome.FAILURE)


def test_doom_can_be_called_on_to_escape_a_blow(ysolde, ghoul):
    assert ysolde.dodges(ghoul, call_on_doom=True, doom=4, d20=13).damage == 0
    assert ysolde.doom_die is Die.D4


def test_a_refused_defence_does_not_bring_the_foe_closer(table, ysolde, ghoul):
    table.game.fight.ranges[ghoul.id], ysolde.doom_die = Band.NEARBY, Die.DEPLETED

    with table.refuses("character_doomed"):
        ysolde.dodges(ghoul, call_on_doom=True)


def test_a_shield_aids_every_parry_unasked_but_absorbs_nothing(ysolde, ghoul):
    ysolde.shield = True

    defended = ysolde.parries(ghoul, d20=(20, FAIL))

    assert (defended.check.roll.selected, defended.damage, ysolde.shield) == (FAIL, 4, True)


def test_a_shield_breaks_on_a_fumbled_parry_and_has_no_part_in_a_dodge(ysolde):
    ysolde.shield = True

    assert not ysolde.dodges(damage=1, d20=20, doom=6).shield_broken
    assert ysolde.parries(damage=1, edge=Edge.of(disadvantage=True), d20=20, doom=6).shield_broken
    assert not ysolde.shield


def test_a_parry_needs_a_weapon_a_shield_or_something_to_hand(table, ysolde):
    ysolde.weapons = []

    with table.refuses("cannot_parry"):
        ysolde.parries(damage=1)
    with table.refuses("no_shield"):
        ysolde.parries(damage=1, with_shield=True)
    assert ysolde.parries(damage=1, improvised="a stool", d20=PASS).damage == 0
    ysolde.shield = True
    assert ysolde.parries(damage=1, d20=(FAIL, PASS)).damage == 0


def test_a_missile_cannot_be_parried_even_with_a_shield(table, ysolde, ghoul):
    ysolde.shield = True

    with table.refuses("cannot_parry"):
        ysolde.parries(ghoul, ranged=True)


def test_a_nearby_foe_steps_in_to_strike(table, ysolde, ghoul):
    table.game.fight.ranges[ghoul.id] = Band.NEARBY

    ysolde.dodges(ghoul, d20=PASS)

    assert ghoul.band is Band.CLOSE


def test_a_foe_that_shoots_stays_where_it_is(table, ysolde, ghoul):
    table.game.fight.ranges[ghoul.id] = Band.FAR_AWAY

    ysolde.dodges(ghoul, ranged=True, d20=PASS)

    assert ghoul.band is Band.FAR_AWAY


@pytest.mark.parametrize(("band", "ranged"), [(Band.FAR_AWAY, False), (Band.DISTANT, False), (Band.DISTANT, True)])
def test_a_foe_too_far_off_cannot_attack(table, ysolde, ghoul, band, ranged):
    table.game.fight.ranges[ghoul.id] = band

    with table.refuses("out_of_range"):
        ysolde.dodges(ghoul, ranged=ranged)


def test_a_foe_attacks_once_on_its_own_turn_and_may_do_the_same_next_round(table, ysolde, bran, ghoul):
    ysolde.dodges(ghoul, d20=PASS)
    with table.refuses("out_of_turn"):
        bran.dodges(ghoul)

    ysolde.ends_turn()
    bran.ends_turn()
    assert ysolde.dodges(ghoul, d20=FAIL).damage == 4


def test_an_unnamed_attacker_is_the_foe_whose_turn_it_is_if_there_is_one(table, ysolde, ghoul):
    assert ysolde.dodges(d20=FAIL).attacker is ghoul
    with table.refuses("no_attacker"):
        ysolde.dodges()


def test_a_hazard_strikes_at_any_time_with_no_threat_level_and_is_nobodys_action(table, ysolde, ghoul):
    ghoul.level = 9

    assert ysolde.dodges(damage=3, d20=9).damage == 0
    assert table.active is ghoul
    ghoul.ends_turn()
    assert ysolde.dodges(damage=3, d20=FAIL).damage == 3
    assert (table.active, table.actions_left) == (ysolde, 2)


def test_a_hazard_that_drops_the_active_hero_passes_the_turn(table, ysolde, bran, ghoul):
    ghoul.ends_turn()

    ysolde.dodges(damage=10, d20=FAIL)

    assert table.active is bran


def test_an_area_attack_is_one_defence_for_each_victim_and_one_action_in_all(table, ysolde, bran, ghoul):
    ysolde.dodges(ghoul, more_victims=True, d20=FAIL)
    with table.refuses("already_defended"):
        ysolde.dodges(ghoul)

    bran.dodges(ghoul, d20=FAIL)

    assert (ysolde.hp, bran.hp, table.active) == (6, 6, ysolde)


def test_outside_a_fight_any_live_npc_may_strike(table, ysolde, ghoul):
    table.game.fight = None

    assert ysolde.dodges(ghoul, d20=FAIL).damage == 4
    ghoul.takes(20)
    with table.refuses("npc_out_of_action"):
        ysolde.dodges(ghoul)


def test_a_runic_weapon_will_do_for_a_parry(ysolde, ghoul):
    ysolde.weapons, ysolde.runic_weapon = [], RunicWeapon("Mourner", Personality.BRUTAL, 10)

    assert ysolde.parries(ghoul, d20=PASS).damage == 0


def test_a_hazard_on_a_foes_turn_reminds_the_narrator_that_the_foe_has_yet_to_act(table, ysolde):
    ysolde.dodges(damage=1, d20=PASS)

    assert table.warned("ghoul has yet to act")
