import pytest

from rules_engine.black_sword.terms import Armour, Attribute, Category, Die, Outcome
from tests.rules_engine.table import FAIL, PASS


@pytest.fixture
def guard(table, ysolde, ghoul):
    """Has warded Ysolde, and it is now the ghoul's turn."""
    hero = table.hero("Oswin", backgrounds=["bodyguard"])
    table.fight(hero, ghoul, ysolde)
    hero.uses("bodyguard_ward", ysolde)
    hero.ends_turn()
    return hero


@pytest.fixture
def legionnaire(table):
    return table.hero("Cato", backgrounds=["legionnaire"])


@pytest.fixture
def bookworm(table):
    return table.hero("Mira", backgrounds=["bookworm"], intelligence=16)


@pytest.fixture
def surgeon(table, ysolde):
    ysolde.falls()
    return table.hero("Galen", backgrounds=["surgeon"], intelligence=13)


def test_a_bodyguard_takes_the_blow_through_their_own_armour_and_halves_it_rounding_up(table, guard, ysolde, ghoul):
    guard.armour, ysolde.armour, ghoul.damage = Armour.LIGHT, Armour.HEAVY, 8

    assert ysolde.dodges(ghoul, d20=FAIL).taker is guard
    assert (ysolde.hp, guard.hp) == (10, 6)
    assert table.credited("Bodyguard")


def test_the_guarded_still_defend_and_their_fumble_costs_them_doom_and_the_guard_their_armour(guard, ysolde):
    guard.armour = Armour.HEAVY

    assert ysolde.dodges(damage=8, d20=PASS).damage == 0
    assert ysolde.dodges(damage=8, d20=20, doom=1).damage == 4
    assert (guard.hp, guard.doom_die, ysolde.doom_die) == (6, Die.D6, Die.D4)


def test_a_ward_softens_neither_the_guards_own_wounds_nor_harm_that_is_no_attack(guard, ysolde, ghoul):
    ysolde.takes(4)
    guard.dodges(ghoul, d20=FAIL)

    assert (ysolde.hp, guard.hp) == (6, 6)


def test_a_ward_lasts_until_the_guards_next_turn(guard, ysolde, ghoul):
    ghoul.ends_turn()
    assert ysolde.dodges(damage=2, d20=FAIL).taker is guard

    ysolde.ends_turn()
    assert ysolde.dodges(damage=2, d20=FAIL).taker is ysolde


def test_a_ward_ends_when_the_guard_falls(guard, ysolde):
    guard.falls()

    assert ysolde.dodges(damage=2, d20=FAIL).taker is ysolde
    assert guard.conditions == []


def test_a_ward_ends_with_the_fight_and_cannot_be_set_outside_one(table, guard, ysolde):
    table.ends_fight()

    assert guard.conditions == []
    with table.refuses("no_active_combat"):
        guard.uses("bodyguard_ward", ysolde)


def test_a_ward_takes_an_action_and_another_character_who_has_none(table, ysolde, ghoul):
    first, second = (table.hero(name, backgrounds=["bodyguard"]) for name in ("Oswin", "Edda"))
    table.fight(first, second, ghoul, ysolde)
    with table.refuses("missing_target"):
        first.uses("bodyguard_ward")
    for target in (first, ghoul):
        with table.refuses("illegal_target"):
            first.uses("bodyguard_ward", target)
    with table.refuses("out_of_turn"):
        second.uses("bodyguard_ward", ysolde)

    first.uses("bodyguard_ward", ysolde)
    assert table.actions_left == 1
    first.ends_turn()
    with table.refuses("already_active"):
        second.uses("bodyguard_ward", ysolde)


def test_a_bookworm_makes_the_next_test_one_of_intelligence_once_between_long_rests(table, bookworm):
    bookworm.uses("bookworm_substitution")

    assert bookworm.tests(Attribute.STR, d20=15).outcome is Outcome.SUCCESS
    assert table.credited("Bookworm")
    assert bookworm.tests(Attribute.STR, d20=15).outcome is Outcome.FAILURE
    table.closes_session()
    with table.refuses("no_uses_left"):
        bookworm.uses("bookworm_substitution")

    table.long_rest(bookworm)
    bookworm.uses("bookworm_substitution")
    assert bookworm.dodges(damage=3, d20=15).damage == 0


def test_book_learning_is_free_in_a_fight_and_overrides_a_sword_masters_dexterity(table, bookworm, ghoul):
    bookworm.backgrounds.append("sword-master")
    table.fight(bookworm, ghoul)

    bookworm.uses("bookworm_substitution")

    assert table.actions_left == 2
    assert bookworm.attacks(ghoul, one_handed_blade=True, d20=15, damage=1).check.attribute is Attribute.INT


def test_a_diplomats_talk_does_not_change_the_order(table, ghoul):
    diplomat = table.hero("Mira", backgrounds=["diplomat"])

    table.starts_fight([diplomat], [ghoul], initiative=FAIL)

    assert table.active is ghoul


def test_a_legionnaires_mark_rerolls_the_next_failed_attack_on_the_same_terms(table, legionnaire, ysolde, ghoul):
    ghoul.level = 3
    table.fight(ysolde, ghoul, legionnaire)
    legionnaire.uses("legionnaire_reroll", ysolde)

    check = ysolde.attacks(ghoul, call_on_doom=True, doom=3, d20=(19, 10), damage=2).check

    assert (check.roll.total, check.outcome) == (9, Outcome.SUCCESS)
    assert table.credited("Legionnaire")
    assert ysolde.dodges(damage=1, d20=FAIL).damage == 1


def test_the_mark_waits_through_successes_and_plain_tests_and_a_discarded_20_costs_no_doom(legionnaire, ysolde):
    legionnaire.uses("legionnaire_reroll", ysolde)
    ysolde.tests(d20=FAIL)
    ysolde.dodges(damage=3, d20=PASS)

    assert ysolde.parries(damage=3, d20=(20, FAIL)).outcome is Outcome.FAILURE


def test_the_second_roll_stands_even_if_it_is_a_fumble(legionnaire, ysolde):
    legionnaire.uses("legionnaire_reroll", ysolde)

    assert ysolde.dodges(damage=3, d20=(FAIL, 20), doom=6).outcome is Outcome.CRITICAL_FAILURE


def test_a_legionnaire_has_three_marks_a_session_one_to_each_companion(table, legionnaire, ysolde, bran):
    legionnaire.uses("legionnaire_reroll", ysolde)
    with table.refuses("already_active"):
        legionnaire.uses("legionnaire_reroll", ysolde)
    with table.refuses("illegal_target"):
        legionnaire.uses("legionnaire_reroll", legionnaire)
    for name in ("Edda", "Kael"):
        legionnaire.uses("legionnaire_reroll", table.hero(name))
    with table.refuses("no_uses_left"):
        legionnaire.uses("legionnaire_reroll", bran)

    table.closes_session()
    legionnaire.uses("legionnaire_reroll", bran)
    assert ysolde.dodges(damage=3, d20=FAIL).damage == 3
    assert bran.dodges(damage=3, d20=(FAIL, PASS)).damage == 0


def test_a_sophists_lie_is_free_calls_for_a_test_and_is_spent_for_the_session_whatever_comes(table, ghoul):
    sophist = table.hero("Mira", backgrounds=["sophist"])
    table.fight(sophist, ghoul)

    sophist.uses("sophist_lie")
    assert table.told("CHA test")
    assert table.actions_left == 2
    sophist.tests(Attribute.CHA, d20=FAIL)
    with table.refuses("no_uses_left"):
        sophist.uses("sophist_lie")

    table.closes_session()
    assert sophist.uses("sophist_lie").ability.uses_left(sophist) == 0


@pytest.mark.parametrize("category", ["stealth", "pickpocketing", "eavesdropping", "streetwise"])
def test_a_street_urchin_has_advantage_in_the_ways_of_the_street(table, category):
    check = table.hero("Pip", backgrounds=["street-urchin"]).tests(category=Category(category), d20=(FAIL, PASS))

    assert (check.outcome, check.effects) == (Outcome.SUCCESS, ["Advantage: Street urchin"])


@pytest.mark.parametrize("category", [None, Category.SORCERY])
def test_a_street_urchin_has_no_edge_in_anything_else(table, category):
    urchin = table.hero("Pip", backgrounds=["street-urchin"])

    assert urchin.tests(Attribute.INT, category=category, d20=FAIL).effects == []


def test_a_surgeon_who_passes_an_intelligence_test_makes_the_helpless_die_a_d4(table, surgeon, ysolde):
    assert ysolde.rolls_helpless(surgeon, d20=12, helpless_d4=4, hp=2).outcome == "injured"
    assert table.credited("Surgeon")


def test_a_surgeon_who_fumbles_rolls_doom_and_leaves_the_d6(surgeon, ysolde):
    assert ysolde.rolls_helpless(surgeon, d20=20, doom_d6=1, helpless=6).outcome == "killed"
    assert surgeon.doom_die is Die.D4


def test_a_surgeons_own_troubles_hinder_their_care(surgeon, ysolde):
    surgeon.doom_die = Die.DEPLETED

    assert ysolde.rolls_helpless(surgeon, d20=(2, 13), helpless=1, hp=1).outcome == "scratched"


def test_will_to_live_keeps_the_lower_of_a_surgeons_two_d4s(surgeon, ysolde):
    ysolde.gifts = ["will-to-live"]

    assert ysolde.rolls_helpless(surgeon, d20=PASS, helpless_d4=(4, 1), hp=1).outcome == "scratched"


def test_only_a_standing_surgeon_can_tend_the_fallen(table, surgeon, ysolde, bran):
    with table.refuses("cannot_tend"):
        ysolde.rolls_helpless(bran)
    surgeon.falls()
    for patient in (ysolde, surgeon):
        with table.refuses("character_helpless"):
            patient.rolls_helpless(surgeon)


def test_a_sword_master_attacks_on_dexterity_with_a_one_handed_blade_even_if_stronger(table, ghoul):
    master = table.hero("Inigo", backgrounds=["sword-master"], strength=16)
    table.fight(master, ghoul)

    assert master.attacks(ghoul, one_handed_blade=True, d20=12).outcome is Outcome.FAILURE
    assert table.credited("Sword master")
    assert master.attacks(ghoul, doom=6, d20=12, damage=1).outcome is Outcome.SUCCESS
    assert master.parries(ghoul, d20=12).check.attribute is Attribute.STR


def test_a_one_handed_blade_changes_nothing_for_anyone_else(table, ysolde, ghoul):
    table.fight(ysolde, ghoul)

    assert ysolde.attacks(ghoul, one_handed_blade=True, d20=FAIL).check.attribute is Attribute.STR
