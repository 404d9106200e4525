import pytest

from rules_engine.black_sword.state import Condition
from rules_engine.black_sword.terms import Armour, Attribute, Band, ConditionId, Outcome, WeaponEffect
from tests.rules_engine.table import FAIL, PASS


@pytest.fixture
def berserker(table):
    hero = table.hero("Ulf", backgrounds=["berserker"])
    hero.uses("berserker_rage", mode="activate")
    return hero


@pytest.fixture
def herbalist(table):
    return table.hero("Mira", backgrounds=["herbalist"], level=2)


@pytest.fixture
def hunter(table):
    return table.hero("Kael", backgrounds=["hunter"], level=3, weapons=["bow"])


def test_rage_adds_a_d6_to_each_hit_but_not_to_a_miss(table, berserker, ghoul):
    table.fight(berserker, ghoul)

    assert berserker.attacks(ghoul, d20=FAIL).damage == 0
    assert berserker.attacks(ghoul, doom=6, d20=PASS, damage=3, rage_d6=5).damage == 8
    assert table.credited("Rage +5")


def test_a_one_on_the_rage_die_is_added_and_then_ends_the_rage(table, berserker, ghoul):
    table.fight(berserker, ghoul)

    assert berserker.attacks(ghoul, d20=PASS, damage=3, rage_d6=1).damage == 4
    assert berserker.attacks(ghoul, doom=6, d20=PASS, damage=3).damage == 3


def test_the_rage_die_has_no_edge_and_is_not_rolled_for_a_blow_that_makes_no_wound(table, berserker, ghoul):
    table.fight(berserker, ghoul)

    assert berserker.attacks(ghoul, effect=WeaponEffect.DISARM, doom=6, d20=PASS).damage == 0
    assert berserker.attacks(ghoul, two_handed=True, doom=6, d20=PASS, damage=(2, 4), rage_d6=2).damage == 6


def test_rage_halves_what_gets_through_armour_and_other_harm_too_rounding_down(table, berserker):
    berserker.armour = Armour.MEDIUM

    assert berserker.dodges(damage=7, d20=FAIL).damage == 2
    assert berserker.takes(7) == 3
    assert table.credited("Rage: half")


def test_there_is_one_rage_between_long_rests(table, berserker):
    berserker.uses("berserker_rage", mode="deactivate")
    assert berserker.takes(4) == 4
    table.short_rest(berserker)
    table.waits(days=1)
    table.closes_session()
    with table.refuses("no_uses_left"):
        berserker.uses("berserker_rage", mode="activate")

    table.long_rest(berserker)
    berserker.uses("berserker_rage", mode="activate")
    assert berserker.takes(4) == 2


def test_rage_outlasts_a_fight_but_not_a_rest(table, berserker, ghoul):
    table.fight(berserker, ghoul)
    table.ends_fight()
    assert berserker.takes(4) == 2

    table.short_rest(berserker)
    assert berserker.takes(4) == 4


def test_rage_ends_with_a_fall(berserker):
    berserker.takes(20)
    berserker.rolls_helpless(helpless=1, hp=4)

    assert berserker.takes(2) == 2


def test_rage_is_free_even_on_a_foes_turn(table, ghoul):
    ulf = table.hero("Ulf", backgrounds=["berserker"])
    table.fight(ghoul, ulf)

    ulf.uses("berserker_rage", mode="activate")

    assert ulf.dodges(ghoul, d20=FAIL).damage == 2
    assert (table.active, table.actions_left) == (ulf, 2)


def test_only_a_standing_berserker_can_rage(table, ysolde):
    ulf = table.hero("Ulf", backgrounds=["berserker"])
    ulf.falls()

    with table.refuses("ability_not_held"):
        ysolde.uses("berserker_rage", mode="activate")
    with table.refuses("character_helpless"):
        ulf.uses("berserker_rage", mode="activate")


def test_a_chieftain_intimidates_with_strength_only_when_the_narrator_names_it(table):
    chief = table.hero("Ulf", backgrounds=["chieftain"], strength=14)

    with table.refuses("passive_ability"):
        chief.uses("chieftain_intimidate")
    assert chief.tests(Attribute.STR, d20=12).outcome is Outcome.SUCCESS
    assert chief.tests(Attribute.CHA, d20=12).outcome is Outcome.FAILURE


def test_a_herbalist_starts_with_nothing_and_must_name_a_real_brew(table, herbalist):
    with table.refuses("nothing_to_choose"):
        herbalist.uses("herbalist_dose")
    with table.refuses("illegal_choice"):
        herbalist.uses("herbalist_stock", choice="ale")
    with table.refuses("missing_choice"):
        herbalist.uses("herbalist_stock")


def test_a_brew_waits_for_a_long_rest_in_nature_replaces_its_own_kind_and_is_made_once(table, herbalist):
    herbalist.doses = {"poison": 5, "healing_balm": 1}
    herbalist.uses("herbalist_stock", choice="poison")
    table.short_rest(herbalist)
    table.long_rest(herbalist)
    assert herbalist.doses == {"poison": 5, "healing_balm": 1}

    table.long_rest(herbalist, in_nature=True, doses_d6=2)
    table.long_rest(herbalist, in_nature=True)
    assert herbalist.doses == {"poison": 2, "healing_balm": 1}


def test_only_a_wildling_brews_where_it_is_not_safe(table, herbalist):
    herbalist.uses("herbalist_stock", choice="hallucinogen")
    with table.refuses("unsafe_rest"):
        table.long_rest(herbalist, safe=False, in_nature=True)

    herbalist.backgrounds.append("wildling")
    table.long_rest(herbalist, safe=False, in_nature=True, doses_d6=4)
    assert herbalist.doses == {"hallucinogen": 4}


def test_a_balm_heals_a_d6_plus_the_herbalists_level_and_by_default_the_herbalist(herbalist, ysolde):
    herbalist.doses, herbalist.hp, ysolde.hp = {"healing_balm": 2}, 1, 1

    herbalist.uses("herbalist_dose", ysolde, choice="healing_balm", d6=4)
    herbalist.uses("herbalist_dose", choice="healing_balm", d6=1)

    assert (ysolde.hp, herbalist.hp, herbalist.doses) == (7, 4, {})


def test_no_balm_raises_the_helpless(table, herbalist, ysolde):
    herbalist.doses = {"healing_balm": 1}
    ysolde.falls()

    with table.refuses("character_helpless"):
        herbalist.uses("herbalist_dose", ysolde, choice="healing_balm")


def test_each_dose_is_an_action_and_a_second_tempts_doom(table, herbalist, ghoul):
    herbalist.doses = {"poison": 2, "hallucinogen": 1}
    table.fight(herbalist, ghoul)

    herbalist.uses("herbalist_dose", ghoul, choice="poison", d6=5)
    herbalist.uses("herbalist_dose", ghoul, choice="hallucinogen", doom=6)

    assert (ghoul.hp, table.active, herbalist.doses) == (15, ghoul, {"poison": 1})
    with table.refuses("out_of_turn"):
        herbalist.uses("herbalist_dose", ghoul, choice="poison")


def test_a_poisoned_blade_spends_its_dose_hit_or_miss_and_a_hit_adds_a_d6(table, herbalist, ghoul):
    herbalist.doses = {"poison": 2}
    table.fight(herbalist, ghoul)

    herbalist.attacks(ghoul, poisoned=True, d20=FAIL)
    strike = herbalist.attacks(ghoul, poisoned=True, doom=6, d20=PASS, damage=2, poison_d6=5)

    assert (strike.damage, herbalist.doses) == (7, {})
    assert table.credited("Poison +5")


def test_a_hunters_first_shot_needs_no_test_and_adds_their_level_once_a_fight(table, hunter, ghoul):
    table.fight(hunter, ghoul)

    first = hunter.shoots(ghoul, damage=2)
    assert (first.outcome, first.check, first.damage) == (Outcome.SUCCESS, None, 5)
    assert table.credited("Hunter +3")
    assert hunter.shoots(ghoul, doom=6, d20=PASS, damage=2).damage == 2

    table.ends_fight()
    table.fight(hunter, ghoul)
    assert hunter.shoots(ghoul, damage=1).damage == 4


def test_a_melee_blow_does_not_spend_the_first_arrow_which_still_pays_for_the_repeat(table, hunter, ghoul):
    table.fight(hunter, ghoul)

    assert hunter.attacks(ghoul, d20=PASS, damage=1).damage == 1
    assert hunter.shoots(ghoul, doom=2, damage=1).damage == 4
    assert hunter.doom_die == "d4"


def test_the_first_arrow_carries_no_further_than_another(table, hunter, ghoul):
    table.fight(hunter, ghoul, at=Band.DISTANT)

    with table.refuses("out_of_range"):
        hunter.shoots(ghoul)


def test_calling_on_doom_costs_nothing_when_there_is_no_test(table, hunter, ghoul):
    table.fight(hunter, ghoul)

    hunter.shoots(ghoul, call_on_doom=True, damage=1)

    assert hunter.doom_die == "d6"
    assert table.warned("call_on_doom was ignored")


def test_a_raiders_critical_deals_strength_unrolled_even_if_dice_would_do_better(table, ghoul):
    raider = table.hero("Ulf", backgrounds=["raider"], strength=6)
    table.fight(raider, ghoul)

    assert raider.attacks(ghoul, two_handed=True, d20=1).damage == 6
    assert table.credited("Raider")
    assert raider.attacks(ghoul, doom=6, d20=2, damage=3).damage == 3


def test_a_scout_has_advantage_on_initiative_alone(table, ghoul):
    scout = table.hero("Kael", backgrounds=["scout"])
    assert scout.tests(Attribute.WIS, d20=FAIL).effects == []

    table.starts_fight([scout], [ghoul], initiative=(FAIL, PASS))

    assert table.active is scout
    assert table.credited("Advantage: Scout")


def test_a_storyteller_recalls_a_d4_of_facts_once_a_session(table):
    bard = table.hero("Mira", backgrounds=["storyteller"])

    bard.uses("storyteller_lore", d4=3)
    assert table.told("3 useful facts")
    table.long_rest(bard)
    with table.refuses("no_uses_left"):
        bard.uses("storyteller_lore")

    table.closes_session()
    bard.uses("storyteller_lore", d4=2)
    assert table.told("2 useful facts")


def test_a_survivor_always_finds_a_weapon_in_a_d6_of_minutes_for_the_narrator_to_add(table):
    survivor = table.hero("Mira", backgrounds=["survivor"], weapons=[])

    survivor.uses("survivor_improvise", d6=4)
    survivor.uses("survivor_improvise", d6=6)

    assert table.told("4 minutes")
    assert table.told("6 minutes")
    assert survivor.weapons == []


def test_a_wildling_takes_a_long_rest_anywhere_even_when_restless_but_lends_that_to_nobody(table, ysolde):
    wildling = table.hero("Ulf", backgrounds=["wildling"], hp=1, conditions=[Condition(ConditionId.RESTLESS)])
    with table.refuses("unsafe_rest"):
        table.long_rest(wildling, ysolde, safe=False)
    with table.refuses("cannot_rest"):
        table.short_rest(wildling)

    table.long_rest(wildling, safe=False)

    assert wildling.hp == 10
    assert table.credited("Wildling")
