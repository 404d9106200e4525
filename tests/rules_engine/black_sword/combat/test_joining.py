import pytest

from rules_engine.black_sword.combat.joining import join_fight, join_party_in_fight
from rules_engine.black_sword.terms import Band, Die
from tests.rules_engine.table import FAIL, PASS


def test_the_quick_act_before_the_foes_and_the_slow_after_each_in_the_order_named(table, ysolde, bran, ghoul):
    heroes = [ysolde, table.hero("Mira"), bran, table.hero("Kael")]

    table.starts_fight(heroes, [table.foe("Rat"), ghoul], initiative=(19, 9, 10, 2))

    assert table.game.fight.order == ["mira", "kael", "rat", "ghoul", "ysolde", "bran"]
    assert table.active.name == "Mira"


def test_initiative_tests_wisdom_with_no_threat_level(table):
    ysolde = table.hero("Ysolde", wisdom=13)

    table.starts_fight([ysolde], [table.foe("Dragon", level=10)], initiative=12)

    assert table.active is ysolde


def test_a_critical_initiative_gives_three_actions_on_the_first_turn_only(table, ysolde, ghoul):
    table.starts_fight([ysolde], [ghoul], initiative=1)
    assert (table.active, table.actions_left) == (ysolde, 3)

    ysolde.ends_turn()
    ghoul.ends_turn()
    assert table.actions_left == 2


def test_a_fumbled_initiative_rolls_doom_and_leaves_one_action_on_the_first_turn_only(table, ysolde, ghoul):
    table.starts_fight([ysolde], [ghoul], initiative=20, doom_d6=2)
    ghoul.ends_turn()
    assert (ysolde.doom_die, table.actions_left) == (Die.D4, 1)

    ysolde.ends_turn()
    ghoul.ends_turn()
    assert table.actions_left == 2


def test_each_foe_has_its_own_range_and_starts_nearby_by_default(table, ysolde, ghoul):
    archer = table.foe("Archer")

    table.starts_fight([ysolde], [ghoul, archer], ranges={"archer": Band.FAR_AWAY}, initiative=PASS)

    assert (ghoul.band, archer.band) == (Band.NEARBY, Band.FAR_AWAY)


def test_the_fallen_are_left_out_of_a_new_fight(table, ysolde, bran, ghoul):
    rat = table.foe("Rat")
    rat.takes(20)
    bran.falls()

    table.starts_fight([bran, ysolde], [rat, ghoul], initiative=FAIL)

    assert table.game.fight.order == ["ghoul", "ysolde"]


@pytest.mark.parametrize("fallen", ["ysolde", "ghoul"])
def test_a_fight_needs_someone_standing_on_each_side(table, ysolde, ghoul, fallen):
    table.game.creature(fallen).takes(99)

    with table.refuses("nobody_to_fight"):
        table.starts_fight([ysolde], [ghoul])


def test_nobody_enters_a_fight_twice_and_there_is_one_fight_at_a_time(table, ysolde, ghoul):
    with table.refuses("named_twice"):
        table.starts_fight([ysolde], [ghoul, ghoul])
    table.fight(ysolde, ghoul)

    with table.refuses("already_in_combat"):
        join_fight(table.game, ghoul, Band.CLOSE)
    with table.refuses("combat_active"):
        table.starts_fight([ysolde], [ghoul])


def test_a_late_foe_acts_after_the_other_foes(table, ysolde, bran, ghoul):
    table.fight(ysolde, ghoul, bran)
    rat = table.foe("Rat")

    join_fight(table.game, rat, Band.DISTANT)

    assert table.game.fight.order == ["ysolde", "ghoul", "rat", "bran"]
    assert (table.active, rat.band) == (ysolde, Band.DISTANT)


@pytest.mark.parametrize(
    ("face", "order"), [(PASS, ["ysolde", "mira", "ghoul", "bran"]), (FAIL, ["ysolde", "ghoul", "bran", "mira"])]
)
def test_a_late_hero_tests_initiative_and_goes_last_of_those_who_fared_alike(table, ysolde, bran, ghoul, face, order):
    table.fight(ysolde, ghoul, bran)

    with table.rolling(initiative=face):
        join_party_in_fight(table.game, table.hero("Mira"))

    assert (table.game.fight.order, table.active) == (order, ysolde)


def test_a_late_heros_critical_initiative_gives_three_actions_too(table, ysolde, bran, ghoul):
    table.fight(ysolde, ghoul)

    with table.rolling(initiative=1):
        join_party_in_fight(table.game, bran)
    ysolde.ends_turn()

    assert (table.active, table.actions_left) == (bran, 3)


def test_a_hero_who_was_down_as_the_fight_began_cannot_join_it_even_after_coming_round(table, ysolde, bran, ghoul):
    bran.falls()
    table.fight(ysolde, ghoul)
    with table.refuses("character_helpless"):
        join_party_in_fight(table.game, bran)

    bran.rolls_helpless(helpless=1, hp=4)

    with table.refuses("carried_clear"):
        join_party_in_fight(table.game, bran)
