import pytest

from rules_engine.black_sword.health import lose_hp
from rules_engine.black_sword.state import RunicWeapon
from rules_engine.black_sword.terms import Armour, Die, Personality, WeaponEffect
from tests.rules_engine.table import FAIL, PASS


@pytest.fixture
def ogre(table):
    return table.foe("Ogre", hp=60)


@pytest.fixture
def raging_guard(table, ysolde, ogre):
    guard = table.hero("Ulf", backgrounds=["berserker", "bodyguard"])
    table.fight(guard, ogre, ysolde)
    guard.uses("berserker_rage", mode="activate")
    guard.uses("bodyguard_ward", ysolde)
    guard.ends_turn()
    return guard


@pytest.mark.parametrize(
    ("backgrounds", "gifts", "unarmed", "sides"),
    [
        (["pit-fighter"], [], False, 6),
        (["pit-fighter", "vicious"], [], True, 8),
        (["pit-fighter"], ["bloodlust"], True, 8),
        (["vicious"], ["bloodlust"], True, 8),
        (["vicious"], ["bloodlust"], False, 10),
        (["pit-fighter", "vicious"], ["bloodlust"], True, 10),
    ],
)
def test_the_damage_die_is_set_then_copied_then_grown(table, ogre, backgrounds, gifts, unarmed, sides):
    hero = table.hero("Gorm", backgrounds=backgrounds, gifts=gifts)
    table.fight(hero, ogre)

    assert hero.attacks(ogre, unarmed=unarmed, d20=1, **{f"damage_d{sides}": 2}).damage == sides + 2


def test_a_runic_score_comes_before_an_assassins_and_a_raiders(table, ogre):
    hero = table.hero("Gorm", backgrounds=["assassin", "raider"], strength=15, dexterity=14, charisma=8)
    hero.runic_weapon = RunicWeapon("Mourner", Personality.PRIDEFUL, 10)
    table.fight(hero, ogre)

    assert hero.attacks(ogre, runic=True, target_unaware=True).damage == 8
    assert hero.attacks(ogre, runic=True, doom=6, d20=1).damage == 8


def test_a_fixed_base_ignores_edges_and_dice_and_does_not_credit_them(table, ogre):
    hero = table.hero("Gorm", backgrounds=["assassin", "vicious"], dexterity=14)
    table.fight(hero, ogre)
    hero.doom_die = Die.DEPLETED

    assert hero.attacks(ogre, target_unaware=True, resistant=True).damage == 14
    assert not table.credited("Vicious")


def test_every_addition_goes_once_on_top_of_a_fixed_base(table, ogre):
    hero = table.hero("Gorm", backgrounds=["assassin", "berserker", "hunter"], level=4, doses={"poison": 1})
    hero.uses("berserker_rage", mode="activate")
    table.fight(hero, ogre)

    terms = {"target_unaware": True, "poisoned": True, "effect": WeaponEffect.BRUTAL}
    assert hero.shoots(ogre, **terms, doom=3, rage_d6=5, poison_d6=6).damage == 10 + 5 + 4 + 3 + 6


@pytest.mark.parametrize(("blow", "taken"), [(13, 3), (12, 2), (9, 2), (4, 0), (2, 0)])
def test_a_raging_guard_takes_off_armour_then_halves_up_then_halves_down(raging_guard, ysolde, ogre, blow, taken):
    raging_guard.armour, ogre.damage = Armour.MEDIUM, blow

    ysolde.dodges(ogre, d20=FAIL)

    assert (raging_guard.hp, ysolde.hp) == (10 - taken, 10)


def test_scars_come_off_before_the_halvings(raging_guard, ysolde, ogre):
    raging_guard.gifts, ogre.damage = ["armour-of-scars"], 13

    assert ysolde.dodges(ogre, d20=FAIL).damage == 3


def test_luck_comes_last_so_is_not_wasted_on_a_blow_halved_to_nothing(raging_guard, ysolde):
    raging_guard.gifts = ["survivors-luck"]
    raging_guard.uses("survivors_luck", choice="sword")

    assert (ysolde.dodges(damage=2, d20=FAIL).damage, raging_guard.weapons) == (0, ["sword"])
    assert (ysolde.dodges(damage=3, d20=FAIL).damage, raging_guard.weapons) == (0, [])


def test_other_harm_meets_only_scars_and_rage_and_a_cost_meets_nothing(table, raging_guard):
    raging_guard.gifts = ["armour-of-scars"]
    assert raging_guard.takes(6) == 2

    lose_hp(table.game, raging_guard, 6)
    assert raging_guard.hp == 2


def test_the_guarded_who_defend_well_cost_their_guard_nothing(raging_guard, ysolde, ogre):
    ysolde.parries(ogre, d20=PASS)

    assert raging_guard.hp == 10
