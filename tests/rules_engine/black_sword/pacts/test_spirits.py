import pytest

from rules_engine.black_sword.rulings import decide
from rules_engine.black_sword.terms import Die
from tests.rules_engine.black_sword.pacts.sheets import HOUR, conditions, story


@pytest.mark.parametrize(
    ("spirit", "effect", "side_effect"),
    [
        ("animal_lord", "Beasts of one kind", "They bolt"),
        ("disease", "confines Ghoul", "catching"),
        ("hunger", "Ghoul cares for nothing", "goes for Oda"),
        ("river", "Water doubles", "water is gone"),
        ("wind", "A gust", "the opposite"),
    ],
)
@pytest.mark.parametrize("doom", [1, 3])
def test_a_spirit_of_the_story_comes_back_as_text(table, shaman, ghoul, spirit, effect, side_effect, doom):
    shaman.uses(f"{spirit}_spirit", ghoul, doom=doom)

    assert effect in story(table)
    assert table.told(side_effect) == (doom == 1)


def test_a_second_spirit_has_disadvantage_until_a_long_rest(table, shaman):
    shaman.uses("wind_spirit", doom=6)
    assert shaman.uses("river_spirit", doom=(6, 2)).doom[0].face == 2

    table.long_rest(shaman)
    assert shaman.uses("river_spirit", doom=6).doom[0].held


@pytest.mark.parametrize(("doom", "kept"), [(4, 5), (1, 15)])
def test_an_ancestor_sways_exactly_one_test(shaman, doom, kept):
    shaman.uses("ancestor_spirit", doom=doom)

    assert shaman.tests(d20=(5, 15)).roll.selected == kept
    assert shaman.tests(d20=7).roll.dice == [7]


def test_fire_deals_a_d6_and_burns_on_a_d6(table, shaman, ghoul):
    table.fight(shaman, ghoul)
    shaman.uses("fire_spirit", ghoul, doom=4, damage=3)
    shaman.ends_turn(burn_d6=5)

    assert ghoul.hp == 12


def test_fire_needs_no_victim_and_dies_on_a_one(table, shaman):
    shaman.uses("fire_spirit", doom=1)

    assert "the fire dies" in story(table)
    assert shaman.hp == 10


def test_a_spirit_that_takes_the_last_die_works_doomed_and_takes_no_revenge(shaman, ghoul):
    shaman.doom_die = Die.D4

    use = shaman.uses("fire_spirit", ghoul, doom=2, damage=(6, 2))

    assert (ghoul.hp, shaman.doomed, use.backlash) == (18, True, None)


def test_the_forest_hampers_every_foe_for_one_turn(table, shaman, ghoul):
    table.fight(shaman, ghoul)
    shaman.uses("forest_spirit", choice="hamper", doom=4)

    assert shaman.attacks(ghoul, d20=(15, 5), damage=1).outcome.passed
    assert shaman.dodges(ghoul, d20=(15, 5)).outcome.passed
    assert conditions(ghoul) == []


def test_outside_a_fight_the_forest_hampers_its_target_for_a_moment(table, shaman, ghoul):
    shaman.uses("forest_spirit", ghoul, choice="hamper", doom=4)
    assert conditions(ghoul) == ["exposed"]

    table.waits(1)
    assert conditions(ghoul) == []


def test_an_angry_forest_allows_no_rest_for_48_hours(table, shaman):
    shaman.uses("forest_spirit", choice="path", doom=1)
    table.waits(48 * HOUR - 1)

    assert "leads Oda to a path" in story(table)
    for rest in (table.short_rest, table.long_rest):
        with table.refuses("cannot_rest"):
            rest(shaman)
    table.waits(1)
    assert table.long_rest(shaman)[0].doom_die is Die.D6


def test_a_restless_wildling_still_takes_a_long_rest(table, shaman):
    shaman.backgrounds = ["wildling"]
    shaman.uses("forest_spirit", choice="food", doom=1)

    assert table.long_rest(shaman, safe=False)[0].doom_die is Die.D6


def test_pain_costs_its_victim_one_turn(table, shaman, ghoul):
    table.fight(shaman, ghoul)
    shaman.uses("pain_spirit", ghoul, doom=4)
    shaman.ends_turn()
    assert table.active is shaman

    shaman.ends_turn()
    assert table.active is ghoul


def test_on_a_one_pain_costs_the_caller_a_turn_too(table, shaman, ghoul):
    table.fight(shaman, ghoul)
    shaman.uses("pain_spirit", ghoul, doom=1)
    shaman.ends_turn()

    assert (table.active, table.game.fight.round) == (ghoul, 2)


def test_a_favoured_spirit_is_called_with_advantage_but_is_not_granted(table):
    oda = table.hero("Oda", gifts=["spirit-alliance"])
    oda.uses("spirit_alliance", choice="wind_spirit")
    with table.refuses("ability_not_held"):
        oda.uses("wind_spirit")

    oda.uses("wind_spirit", mode="bind")
    assert oda.uses("wind_spirit", doom=(1, 6)).doom[0].held


def test_a_sacrifice_bans_that_type_of_spirit_only(table):
    oda = table.hero("Oda", powers=["spirit:fire_spirit"])
    oda.uses("fire_spirit", mode="sacrifice")

    for mode in ("bind", "bargain"):
        with table.refuses("forsworn"):
            oda.uses("fire_spirit", mode=mode)
    oda.uses("wind_spirit", mode="bind")
    assert oda.powers == ["spirit:wind_spirit"]


def test_a_sacrifice_after_a_call_is_a_repeated_action(table, shaman, ghoul):
    table.fight(shaman, ghoul)
    shaman.uses("wind_spirit", doom=6)
    shaman.uses("wind_spirit", mode="sacrifice", doom=2)

    assert (shaman.doom_die, table.active) == (Die.D4, ghoul)


@pytest.mark.parametrize("face", sorted(set(range(1, 21)) - {7, 8, 18, 19}))
def test_most_prices_of_an_alliance_are_left_to_the_story(table, ysolde, face):
    ysolde.uses("wind_spirit", mode="bargain", d20=face)

    assert "The spirit's price" in story(table)
    assert (ysolde.powers, ysolde.hp_max, table.game.rulings) == (["spirit:wind_spirit"], 10, [])


def test_an_alliance_may_cost_a_maximum_hit_point(ysolde):
    ysolde.uses("wind_spirit", mode="bargain", d20=7)

    assert (ysolde.hp, ysolde.hp_max) == (9, 9)


def test_an_alliance_may_cost_an_older_one(table, ysolde):
    ysolde.powers = ["spirit:fire_spirit", "demon:fear"]
    ysolde.uses("wind_spirit", mode="bargain", d20=8)
    decide(table.game, table.game.rulings[0], None)

    assert ysolde.powers == ["demon:fear", "spirit:wind_spirit"]


def test_an_alliance_may_cost_the_best_weapon(table, ysolde):
    ysolde.weapons = ["sword", "shiv"]
    ysolde.uses("wind_spirit", mode="bargain", d20=18)
    decide(table.game, table.game.rulings[0], "sword")

    assert ysolde.weapons == ["shiv"]


def test_an_alliance_may_cost_hundreds_of_coins(ysolde):
    ysolde.coins = 350
    ysolde.uses("wind_spirit", mode="bargain", d20=19, d6=3)

    assert ysolde.coins == 50
