import pytest

from rules_engine.black_sword.rulings import decide
from rules_engine.black_sword.terms import Armour, Die
from tests.rules_engine.black_sword.pacts.sheets import HOUR, advice, conditions, story


@pytest.mark.parametrize(
    ("demon", "d6", "effect", "side_effect"),
    [
        ("abyss", 4, "For 4 hours, Ghoul", "never pass"),
        ("envy", (), "Ghoul goes after an object", "belongs to Vex"),
        ("fear", (), "fear of Ghoul", "what Vex fears"),
        ("hate", 3, "For 3 minutes, Ghoul", "Vex insults Ghoul"),
        ("isolation", 1, "For 1 hour, no one", "Not even Vex"),
        ("gluttony", (3, 4), "eaten 7 HP", "Vex that it hungers for"),
        ("oblivion", 5, "For 5 hours, nobody remembers Ghoul", "forgets one background"),
        ("ruin", (), "no larger than a cart", "something that Vex owns"),
        ("suspicion", (), "takes hold of Ghoul", "settles on Vex"),
        ("wrath", (), "Ghoul lashes out", "grips Vex"),
    ],
)
@pytest.mark.parametrize("doom", [1, 2, 3])
def test_a_demon_always_works_and_adds_its_side_effect_on_a_one(
    table, warlock, ghoul, demon, d6, effect, side_effect, doom
):
    warlock.uses(f"demon:{demon}", ghoul, doom=doom, d6=d6)

    assert effect in story(table)
    assert table.told(side_effect) == (doom == 1)
    assert warlock.doom_die is (Die.D6 if doom == 3 else Die.D4)


def test_any_demon_after_the_days_first_has_disadvantage(table, warlock):
    warlock.uses("fear", doom=6)

    assert warlock.uses("wrath", doom=(6, 1)).on_one


def test_only_the_kept_die_counts_as_a_one(table):
    vex = table.hero("Vex", powers=["demon:fear", "faerie:doomed_to_greatness"])
    vex.uses("doomed_to_greatness", d3=1)

    assert not vex.uses("fear", doom=(1, 5)).on_one


@pytest.mark.parametrize("clear", [lambda table, vex: table.waits(days=1), lambda table, vex: table.long_rest(vex)])
def test_a_new_day_or_a_long_rest_makes_a_demon_the_first_again(table, warlock, clear):
    warlock.uses("fear", doom=6)
    clear(table, warlock)

    assert warlock.uses("fear", doom=6).doom[0].held


def test_demons_and_spirits_are_counted_apart(table):
    vex = table.hero("Vex", powers=["demon:fear", "spirit:wind_spirit"])
    vex.uses("fear", doom=6)

    assert vex.uses("wind_spirit", doom=6).doom[0].held


def test_invoking_takes_an_action_and_a_second_in_the_turn_makes_one_roll(table, warlock, ghoul):
    table.fight(warlock, ghoul)
    warlock.uses("fear", ghoul, doom=6)
    assert table.actions_left == 1

    assert len(warlock.uses("wrath", ghoul, doom=(5, 4)).doom) == 1
    assert table.active is ghoul
    with table.refuses("out_of_turn"):
        warlock.uses("fear", ghoul)


def test_false_coins_never_reach_the_purse(table, warlock):
    warlock.uses("greed", doom=4, d6=(1, 2, 3, 4))

    assert "10 false coins" in story(table)
    assert warlock.coins == 20


@pytest.mark.parametrize(("taken", "left"), [((1, 2, 3, 4), 10), ((6, 6, 6, 6), 0)])
def test_on_a_one_greed_takes_real_coins_but_no_more_than_are_held(warlock, taken, left):
    warlock.uses("greed", doom=1, false_d6=(1, 1, 1, 1), real_d6=taken)

    assert warlock.coins == left


@pytest.mark.parametrize(("doom", "kept"), [(4, 5), (1, 15)])
def test_a_nightmare_sways_tests_for_the_next_day_only(table, warlock, bran, ghoul, doom, kept):
    warlock.uses("nightmare", ghoul, doom=doom)
    table.waits(24 * HOUR - 1)
    assert conditions(ghoul) == ["sleepless"]

    table.waits(1)
    table.fight(ghoul, bran)
    ghoul.damage = 0
    assert bran.dodges(ghoul, d20=(5, 15)).check.roll.selected == kept
    ghoul.takes(20)
    table.waits(days=1)
    assert conditions(ghoul) == []


def test_a_nightmare_leaves_no_trace_after_a_long_absence(table, warlock, ghoul):
    warlock.uses("nightmare", ghoul, doom=4)
    table.waits(days=2)

    assert conditions(ghoul) == []


@pytest.mark.parametrize(("doom", "wakes"), [(4, True), (1, False)])
def test_sloth_ends_a_foes_fight_until_dawn_or_for_ever(table, warlock, ghoul, doom, wakes):
    table.fight(warlock, ghoul)
    warlock.uses("sloth", ghoul, doom=doom)
    assert table.game.fight is None

    table.waits(6 * HOUR - 1)
    assert not ghoul.standing
    table.waits(1)
    assert ghoul.standing == wakes


def test_putting_half_the_foes_to_sleep_shakes_the_rest(table, warlock, ghoul):
    table.fight(warlock, ghoul, table.foe("Thug"))
    warlock.uses("sloth", ghoul, doom=4)

    assert table.warned("half the foes")


@pytest.mark.parametrize(("doom", "left"), [(1, []), (4, ["rope"])])
def test_ruin_breaks_the_item_named_beforehand_only_on_a_one(table, warlock, doom, left):
    warlock.uses("ruin", choice="Rope", doom=doom)

    assert (warlock.equipment, table.game.rulings) == (left, [])


def test_envy_on_a_one_asks_what_is_coveted_and_takes_nothing(table, warlock):
    warlock.uses("envy", doom=1)
    decide(table.game, table.game.rulings[0], "sword")

    assert table.told("Vex's sword that is coveted")
    assert warlock.weapons == ["sword"]


def test_oblivion_suspends_a_feature_until_a_long_rest(table, warlock, ghoul):
    warlock.backgrounds = ["berserker", "warlock"]
    warlock.uses("berserker_rage")
    warlock.uses("oblivion", choice="berserker", doom=1, d6=2)

    assert conditions(warlock) == ["background_stolen"]
    assert warlock.strength == 10
    table.long_rest(warlock)
    warlock.uses("berserker_rage")
    assert conditions(warlock) == ["berserker_rage"]


def test_a_forgotten_warlock_can_call_no_demon(table, warlock):
    warlock.backgrounds = ["warlock"]
    warlock.uses("oblivion", choice="warlock", doom=1, d6=2)

    with table.refuses("ability_not_held"):
        warlock.uses("fear")


def test_a_forgotten_changeling_loses_even_the_ties_that_need_no_call(table):
    powers = ["demon:oblivion", "faerie:trollish_ruggedness"]
    wren = table.hero("Wren", backgrounds=["changeling"], powers=powers, armour=Armour.LIGHT)
    wren.uses("oblivion", choice="changeling", doom=1, d6=2)

    assert wren.dodges(damage=4, d20=15).damage == 3


def test_a_die_lost_mid_invocation_brings_effect_then_side_effect_then_revenge(table, warlock, ghoul):
    warlock.doom_die = Die.D4

    use = warlock.uses("abyss", ghoul, doom=1, hours_d6=3, revenge_d6=4, blood_d6=5)

    told = story(table)
    assert told.index("For 3 hours") < told.index("never pass") < told.index("in blood")
    assert (use.backlash.outcome, warlock.hp, warlock.doomed) == ("blood_price", 5, True)
    with table.refuses("character_doomed"):
        warlock.uses("fear")


def test_a_die_lost_to_anything_else_brings_no_revenge(warlock):
    warlock.doom_die = Die.D4
    warlock.tests(d20=20, doom=1)

    assert (warlock.doomed, warlock.hp) == (True, 10)


def provoke(warlock, face, **dice):
    warlock.doom_die = Die.D4
    return warlock.uses("fear", doom=2, revenge_d6=face, **dice)


def test_a_silenced_demon_waits_for_sunrise_while_the_others_answer(table, warlock):
    table.waits(12 * HOUR)
    provoke(warlock, 1)
    table.long_rest(warlock)
    table.waits(12 * HOUR - 1)

    with table.refuses("demon_silenced") as refused:
        warlock.uses("fear")
    assert "demon:wrath" in advice(refused.value)
    table.waits(1)
    assert warlock.uses("fear", doom=6).doom[0].held


def test_a_thieving_demon_may_take_weapons_and_equipment(table, warlock):
    provoke(warlock, 2)

    [ruling] = table.game.rulings
    assert (ruling.kind, ruling.options) == ("demon_revenge_steal", ["sword", "rope"])


def test_a_spiteful_demon_destroys_one_weapon_of_a_living_companion(table, warlock, bran, ysolde):
    bran.weapons = ["axe", "axe"]
    ysolde.dies()
    provoke(warlock, 3)

    [ruling] = table.game.rulings
    assert (ruling.kind, ruling.options) == ("demon_revenge_destroy_ally_weapon", ["bran: axe"])
    decide(table.game, ruling, "bran: axe")
    assert bran.weapons == ["axe"]


def test_with_no_companion_there_is_no_weapon_to_destroy(table, warlock):
    provoke(warlock, 3)

    assert (table.game.rulings, warlock.weapons) == ([], ["sword"])


@pytest.mark.parametrize(("face", "wounds", "hp"), [(4, 4, 6), (6, (2, 3, 4), 6)])
def test_rage_halves_a_manifestation_but_not_a_blood_price(warlock, face, wounds, hp):
    warlock.backgrounds, warlock.armour = ["berserker"], Armour.HEAVY
    warlock.uses("berserker_rage")
    provoke(warlock, face, d6=wounds)

    assert warlock.hp == hp


@pytest.mark.parametrize(("face", "wounds"), [(5, ()), (6, (1, 1, 1))])
def test_a_broken_pact_can_never_be_bound_again(table, warlock, face, wounds):
    provoke(warlock, face, d6=wounds)

    assert "demon:fear" not in warlock.powers
    with table.refuses("forsworn"):
        warlock.uses("fear", mode="bind")


def test_a_manifestation_that_fells_the_last_hero_ends_the_fight(table, warlock, ghoul):
    table.fight(warlock, ghoul)
    provoke(warlock, 6, d6=(4, 4, 4))

    assert (warlock.status, table.game.fight) == ("helpless", None)


def test_dubious_friendships_keep_the_lower_revenge(warlock):
    warlock.gifts = ["dubious-friendships"]

    assert provoke(warlock, (6, 1)).backlash.outcome == "silenced"
