import pytest

from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.terms import Armour, Band, Die, Outcome
from tests.rules_engine.table import FAIL, PASS


@pytest.fixture
def duel(table, ysolde, ghoul):
    table.fight(ysolde, ghoul)


pytestmark = pytest.mark.usefixtures("duel")


def test_a_melee_hit_tests_strength_and_deals_a_d6_whatever_the_foe_wears(table, ysolde, ghoul):
    ysolde.strength, ghoul.armour = 16, Armour.HEAVY

    assert ysolde.attacks(ghoul, d20=15, damage=4).damage == 4
    assert (ghoul.hp, table.actions_left) == (16, 1)


def test_a_ranged_attack_tests_dexterity(ysolde, ghoul):
    ysolde.dexterity = 16

    assert ysolde.shoots(ghoul, d20=15, damage=4).damage == 4


def test_a_miss_spends_the_action_and_does_nothing_else(table, ysolde, ghoul):
    assert ysolde.attacks(ghoul, d20=10).damage == 0
    assert (ghoul.hp, table.actions_left) == (20, 1)


def test_a_stronger_foe_is_harder_to_hit(ysolde, ghoul):
    ghoul.level = 4

    check = ysolde.attacks(ghoul, d20=7).check

    assert (check.roll.total, check.outcome) == (10, Outcome.FAILURE)


def test_bare_hands_deal_a_d4(ysolde, ghoul):
    assert ysolde.attacks(ghoul, unarmed=True, d20=PASS, damage_d4=3).damage == 3


def test_a_hero_with_no_weapon_strikes_unarmed_and_cannot_shoot_or_swing_two_handed(table, ysolde, ghoul):
    ysolde.weapons = []

    with table.refuses("no_weapon"):
        ysolde.shoots(ghoul)
    with table.refuses("no_weapon"):
        ysolde.attacks(ghoul, two_handed=True)
    assert ysolde.attacks(ghoul, d20=PASS, damage_d4=3).damage == 3


@pytest.mark.parametrize(
    ("blow", "damage"),
    [
        ({"damage": 1}, 7),
        ({"damage": 6}, 12),
        ({"unarmed": True, "damage_d4": 2}, 6),
        ({"two_handed": True, "damage": (2, 5)}, 11),
    ],
)
def test_a_critical_hit_deals_the_top_face_and_one_more_roll(ysolde, ghoul, blow, damage):
    assert ysolde.attacks(ghoul, d20=1, **blow).damage == damage


@pytest.mark.parametrize(
    ("terms", "faces", "damage"),
    [
        ("two_handed", (2, 5), 5),
        ("two_handed ranged", (5, 2), 5),
        ("vulnerable", (2, 5), 5),
        ("two_handed vulnerable", (2, 5), 5),
        ("resistant", (5, 2), 2),
        ("two_handed vulnerable resistant", 3, 3),
    ],
)
def test_two_hands_and_the_foes_nature_give_the_damage_roll_its_edge(ysolde, ghoul, terms, faces, damage):
    assert ysolde.attacks(ghoul, **dict.fromkeys(terms.split(), True), d20=PASS, damage=faces).damage == damage


def test_an_edge_on_the_attack_does_not_carry_over_to_damage(ysolde, ghoul):
    assert ysolde.attacks(ghoul, edge=Edge.of(advantage=True), d20=(FAIL, PASS), damage=2).damage == 2


def test_a_killing_blow_reports_its_whole_damage(ysolde, ghoul):
    ghoul.hp = 1

    assert (ysolde.attacks(ghoul, d20=PASS, damage=6).damage, ghoul.hp) == (6, 0)


def test_a_fumbled_attack_rolls_doom(ysolde, ghoul):
    ysolde.attacks(ghoul, d20=20, doom=1)

    assert ysolde.doom_die is Die.D4


def test_doom_can_be_called_on_to_land_a_blow(ysolde, ghoul):
    assert ysolde.attacks(ghoul, call_on_doom=True, doom=4, d20=13, damage=2).damage == 2
    assert ysolde.doom_die is Die.D4


def test_a_second_attack_in_one_turn_rolls_doom_whatever_the_kind_of_attack(table, ysolde, ghoul):
    ysolde.attacks(ghoul, d20=19)

    strike = ysolde.shoots(ghoul, doom=2, d20=11)

    assert ([roll.face for roll in strike.check.doom], strike.check.roll.total) == ([2], 11)
    assert ysolde.doom_die is Die.D4
    assert table.active is ghoul


def test_a_third_attack_tempts_doom_again(table, ysolde, ghoul):
    table.game.fight.turn.actions_max = 3
    ysolde.attacks(ghoul, d20=FAIL)
    ysolde.attacks(ghoul, doom=3, d20=FAIL)

    ysolde.attacks(ghoul, doom=1, d20=FAIL)

    assert ysolde.doom_die is Die.D4


def test_a_new_turn_forgets_the_last_attack(ysolde, ghoul):
    ysolde.attacks(ghoul, d20=FAIL)
    ysolde.ends_turn()
    ghoul.ends_turn()

    assert ysolde.attacks(ghoul, d20=FAIL).check.doom == []


def test_a_repeat_that_calls_on_doom_makes_one_roll_at_disadvantage_and_costs_one_step(ysolde, ghoul):
    ysolde.attacks(ghoul, d20=FAIL)

    strike = ysolde.attacks(ghoul, call_on_doom=True, doom=(6, 2), d20=12)

    assert (strike.check.roll.total, ysolde.doom_die) == (10, Die.D4)


def test_a_repeat_that_spends_the_last_of_doom_goes_on_but_already_doomed(ysolde, ghoul):
    ysolde.doom_die = Die.D4
    ysolde.attacks(ghoul, d20=FAIL)

    strike = ysolde.attacks(ghoul, doom=1, d20=(2, 8), damage=(6, 1))

    assert (strike.check.roll.selected, strike.damage) == (8, 1)


def test_the_doomed_strike_weakly_and_only_once_a_turn(table, ysolde, ghoul):
    ysolde.doom_die = Die.DEPLETED

    with table.refuses("character_doomed"):
        ysolde.attacks(ghoul, call_on_doom=True)
    assert ysolde.attacks(ghoul, d20=(2, 3), damage=(5, 2)).damage == 2
    with table.refuses("character_doomed"):
        ysolde.attacks(ghoul)


@pytest.mark.parametrize("band", [Band.NEARBY, Band.FAR_AWAY, Band.DISTANT])
def test_melee_reaches_only_a_close_foe(table, ysolde, ghoul, band):
    table.game.fight.ranges[ghoul.id] = band

    with table.refuses("out_of_range"):
        ysolde.attacks(ghoul)


@pytest.mark.parametrize("band", [Band.CLOSE, Band.NEARBY, Band.FAR_AWAY])
def test_a_shot_carries_as_far_as_far_away_at_no_penalty(table, ysolde, ghoul, band):
    table.game.fight.ranges[ghoul.id] = band

    assert ysolde.shoots(ghoul, d20=9, damage=1).check.roll.total == 9


def test_a_distant_foe_is_out_of_shot(table, ysolde, ghoul):
    table.game.fight.ranges[ghoul.id] = Band.DISTANT

    with table.refuses("out_of_range"):
        ysolde.shoots(ghoul)


def test_only_a_live_foe_in_this_fight_can_be_attacked(table, ysolde):
    rat = table.foe("Rat")

    with table.refuses("not_in_combat"):
        ysolde.attacks(rat)
    rat.takes(20)
    with table.refuses("npc_out_of_action"):
        ysolde.attacks(rat)
