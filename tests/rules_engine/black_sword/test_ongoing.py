import pytest

from rules_engine.black_sword.terms import Armour, Die


def flames(victim):
    return [condition.die for condition in victim.conditions]


def test_ongoing_damage_deals_its_face_through_armour_and_dwindles_on_1_or_2(ysolde):
    ysolde.armour = Armour.HEAVY
    ysolde.burns("d6")

    ysolde.burns("roll", d6=3)
    assert (ysolde.hp, flames(ysolde)) == (7, [Die.D6])
    ysolde.burns("roll", d6=2)
    assert (ysolde.hp, flames(ysolde)) == (5, [Die.D4])
    ysolde.burns("roll", d4=1)
    assert (ysolde.hp, flames(ysolde)) == (4, [])


@pytest.mark.parametrize("dice", [("d4", "d8"), ("d8", "d4")])
def test_of_two_ongoing_dice_only_the_larger_stays(ysolde, dice):
    for die in dice:
        ysolde.burns(die)

    assert flames(ysolde) == [Die.D8]


def test_a_remedy_ends_ongoing_damage(table, ysolde):
    ysolde.burns("d6")

    ysolde.burns("end")

    with table.refuses("no_ongoing_damage"):
        ysolde.burns("roll")


def test_ongoing_damage_ends_when_its_victim_falls(ysolde):
    ysolde.burns("d12")

    ysolde.burns("roll", d12=11)

    assert (ysolde.status, flames(ysolde)) == ("helpless", [])


def test_in_a_fight_it_is_rolled_as_the_victims_turn_opens_and_at_no_other_time(table, ysolde, ghoul):
    table.fight(ysolde, ghoul)
    ysolde.burns("d4")
    ghoul.burns("d6")
    with table.refuses("rolled_automatically"):
        ghoul.burns("roll")

    ysolde.ends_turn(d6=5)
    assert (ysolde.hp, ghoul.hp) == (10, 15)
    ghoul.ends_turn(d4=3)
    assert (ysolde.hp, ghoul.hp) == (7, 15)


def test_it_is_rolled_on_the_very_first_turn_too(table, ysolde, ghoul):
    ysolde.burns("d4")

    table.starts_fight([ysolde], [ghoul], initiative=5, d4=4)

    assert ysolde.hp == 6


def test_a_foe_that_burns_to_death_loses_its_turn(table, ysolde, ghoul):
    rat = table.foe("Rat", hp=3)
    table.fight(ysolde, rat, ghoul)
    rat.burns("d4")

    ysolde.ends_turn(d4=3)

    assert table.active is ghoul
