import pytest

from rules_engine.black_sword.doom import restore_doom
from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.terms import Attribute, Die, Outcome


@pytest.mark.parametrize(("face", "left"), [(1, Die.D4), (2, Die.D4), (3, Die.D6), (6, Die.D6)])
def test_doom_shrinks_on_1_or_2(ysolde, face, left):
    ysolde.rolls_doom(doom=face)

    assert ysolde.doom_die is left


def test_a_high_doom_die_is_the_better_one(ysolde):
    assert ysolde.rolls_doom(edge=Edge.of(advantage=True), doom=(1, 5)).after is Die.D6
    assert ysolde.rolls_doom(edge=Edge.of(disadvantage=True), doom=(1, 5)).after is Die.D4


@pytest.mark.parametrize("face", [1, 2, 6])
def test_calling_on_doom_takes_its_roll_off_the_test_and_costs_exactly_one_step(ysolde, face):
    check = ysolde.tests(call_on_doom=True, doom=face, d20=9 + face)

    assert (check.roll.total, check.outcome) == (9, Outcome.SUCCESS)
    assert ysolde.doom_die is Die.D4


def test_calling_on_the_last_of_doom_hinders_the_next_test_but_not_this_one(ysolde):
    ysolde.doom_die = Die.D4

    assert ysolde.tests(call_on_doom=True, doom=4, d20=12).outcome is Outcome.SUCCESS
    assert ysolde.doomed
    assert ysolde.tests(d20=(3, 12)).outcome is Outcome.FAILURE


def test_doom_called_by_itself_gives_a_number_and_changes_no_later_test(ysolde):
    assert ysolde.rolls_doom(called=True, doom=5).face == 5
    assert ysolde.doom_die is Die.D4
    assert ysolde.tests(d20=12).roll.total == 12


@pytest.mark.parametrize("attribute", Attribute)
def test_the_doomed_test_everything_at_disadvantage(ysolde, attribute):
    ysolde.doom_die = Die.DEPLETED

    assert ysolde.tests(attribute, d20=(3, 12)).roll.selected == 12


def test_the_doomed_can_neither_roll_doom_nor_call_on_it(table, ysolde):
    ysolde.doom_die = Die.DEPLETED

    with table.refuses("character_doomed"):
        ysolde.rolls_doom()
    with table.refuses("character_doomed"):
        ysolde.tests(call_on_doom=True)


def test_a_fumble_by_the_doomed_skips_the_doom_roll_and_says_so(table, ysolde):
    ysolde.doom_die = Die.DEPLETED

    assert ysolde.tests(d20=(20, 2)).doom == []
    assert table.told("already Doomed")


@pytest.mark.parametrize(("level", "full"), [(1, Die.D6), (9, Die.D6), (10, Die.D8)])
def test_doomed_begins_as_the_die_runs_out_and_ends_as_it_returns(table, level, full):
    ysolde = table.hero("Ysolde", level=level, doom_die=Die.D4)

    ysolde.rolls_doom(doom=2)
    assert [condition.id for condition in ysolde.all_conditions] == ["doomed"]

    restore_doom(table.game, ysolde)
    assert (ysolde.doom_die, ysolde.all_conditions) == (full, [])


def test_the_fallen_roll_no_doom(table, ysolde):
    ysolde.falls()
    with table.refuses("character_helpless"):
        ysolde.rolls_doom(called=True)

    ysolde.rolls_helpless(helpless=6)
    with table.refuses("character_dead"):
        ysolde.rolls_doom()


def test_the_dead_get_no_doom_back(table, ysolde):
    ysolde.rolls_doom(doom=1)
    ysolde.dies()

    with table.refuses("character_dead"):
        restore_doom(table.game, ysolde)
