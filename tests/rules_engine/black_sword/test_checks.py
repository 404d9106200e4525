from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from rules_engine.black_sword.checks import roll_check, roll_group_check
from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.terms import Attribute, Die, Outcome
from tests.rules_engine.table import FAIL, PASS


def group_tests(table, *heroes, opponent_level=0, **dice):
    with table.rolling(**dice):
        members = [(hero, Edge()) for hero in heroes]
        return roll_group_check(table.game, members, Attribute.DEX, opponent_level=opponent_level)


@pytest.mark.parametrize(("face", "outcome"), [(2, "success"), (9, "success"), (10, "failure"), (19, "failure")])
def test_a_test_passes_only_below_the_score(ysolde, face, outcome):
    assert ysolde.tests(d20=face).outcome == outcome


@pytest.mark.parametrize("attribute", Attribute)
def test_the_named_attribute_is_the_one_tested(table, attribute):
    assert table.hero("Ysolde", **{attribute.full_name: 15}).tests(attribute, d20=14).outcome is Outcome.SUCCESS


def test_a_natural_1_is_critical_against_any_odds(table):
    weakling = table.hero("Ysolde", strength=8)

    assert weakling.tests(opponent_level=10, d20=1).outcome is Outcome.CRITICAL_SUCCESS


def test_a_natural_20_fails_whatever_the_total_and_rolls_doom(table):
    ysolde = table.hero("Ysolde", strength=18)

    check = ysolde.tests(call_on_doom=True, doom=6, d20=20, doom_d4=3)

    assert (check.roll.total, check.outcome) == (14, Outcome.CRITICAL_FAILURE)
    assert ysolde.doom_die is Die.D4


def test_modifiers_make_no_critical_and_have_no_floor(ysolde, bran):
    assert ysolde.tests(opponent_level=2, d20=19).outcome is Outcome.FAILURE
    assert ysolde.tests(call_on_doom=True, doom=3, d20=4).outcome is Outcome.SUCCESS
    assert bran.tests(call_on_doom=True, doom=6, d20=2).roll.total == -4


@pytest.mark.parametrize(("opponent_level", "total"), [(1, 7), (3, 7), (4, 8), (10, 14)])
def test_a_stronger_opponent_adds_the_gap_in_levels_and_a_weaker_one_nothing(table, opponent_level, total):
    assert table.hero("Ysolde", level=3).tests(opponent_level=opponent_level, d20=7).roll.total == total


@pytest.mark.parametrize("faces", [(4, 16), (16, 4)])
def test_advantage_keeps_the_lower_d20_and_disadvantage_the_higher_and_both_are_shown(table, ysolde, faces):
    helped = ysolde.tests(edge=Edge.of(advantage=True), d20=faces).roll
    hindered = ysolde.tests(edge=Edge.of(disadvantage=True), d20=faces).roll

    assert (helped.selected, hindered.selected) == (4, 16)
    assert helped.dice == hindered.dice == list(faces)
    assert {die.face: die.kept for die in table.game.throws[0].dice} == {4: True, 16: False}


def test_a_dropped_die_makes_no_critical(ysolde):
    assert ysolde.tests(edge=Edge.of(advantage=True), d20=(20, 5)).outcome is Outcome.SUCCESS
    assert ysolde.tests(edge=Edge.of(disadvantage=True), d20=(1, 5)).outcome is Outcome.SUCCESS


def test_edges_never_stack_and_one_of_each_kind_cancels_all(ysolde):
    assert ysolde.tests(edge=Edge(["height", "surprise"]), d20=(7, 7)).roll.total == 7
    assert ysolde.tests(edge=Edge(["height", "surprise"], ["mud"]), d20=12).roll.dice == [12]


@pytest.mark.parametrize(("score", "threat"), [(1, 0), (8, 9), (10, 0), (13, 2), (18, 0)])
@pytest.mark.parametrize("edge", ["plain", "advantage", "disadvantage"])
def test_every_way_the_dice_can_fall_adds_up_to_the_expected_odds(table, score, threat, edge):
    ysolde = table.hero("Ysolde", strength=score)
    one_die = Fraction(max(1, score - threat - 1), 20)
    expected = {"plain": one_die, "advantage": 1 - (1 - one_die) ** 2, "disadvantage": one_die**2}[edge]

    passed = Counter()
    for faces in product(range(1, 21), repeat=1 if edge == "plain" else 2):
        fumble = (min if edge == "advantage" else max)(faces) == 20
        terms = Edge.of(edge == "advantage", edge == "disadvantage")
        check = ysolde.tests(edge=terms, opponent_level=1 + threat, d20=faces, doom=(6,) * fumble)
        passed[check.outcome.passed] += 1

    assert Fraction(passed[True], passed.total()) == expected


@pytest.mark.parametrize(("size", "needed"), [(1, 1), (2, 1), (3, 2), (4, 2), (5, 3)])
def test_a_group_passes_when_half_of_it_does(table, size, needed):
    party = [table.hero(f"Hero {number}") for number in range(size)]

    enough = group_tests(table, *party, d20=(PASS,) * needed + (FAIL,) * (size - needed))
    one_short = group_tests(table, *party, d20=(PASS,) * (needed - 1) + (FAIL,) * (size - needed + 1))

    assert (enough.outcome, one_short.outcome) == (Outcome.SUCCESS, Outcome.FAILURE)


def test_in_a_group_a_critical_counts_once_and_a_fumble_costs_only_its_roller(table, ysolde, bran):
    group = group_tests(table, ysolde, table.hero("Kael"), bran, d20=(1, FAIL, 20), doom_d6=1)

    assert (group.successes, group.outcome) == (1, Outcome.FAILURE)
    assert (ysolde.doom_die, bran.doom_die) == (Die.D6, Die.D4)


def test_each_member_of_a_group_has_their_own_threat_level(table, ysolde):
    group = group_tests(table, ysolde, table.hero("Kael", level=4), opponent_level=4, d20=(8, 8))

    assert [check.roll.total for check in group.checks] == [11, 8]


def test_one_members_troubles_do_not_hinder_the_rest_of_the_group(table, ysolde, bran):
    ysolde.doom_die = Die.DEPLETED
    shared = Edge()

    with table.rolling(d20=(2, 3, 4)):
        group = roll_group_check(table.game, [(ysolde, shared), (bran, shared)], Attribute.DEX)

    assert [check.roll.dice for check in group.checks] == [[2, 3], [4]]


def test_a_group_needs_members_who_are_all_different_and_all_standing(table, ysolde, bran):
    with table.refuses("nobody_named"):
        group_tests(table)
    with table.refuses("named_twice"):
        group_tests(table, ysolde, bran, ysolde)
    bran.falls()
    with table.refuses("character_helpless"):
        group_tests(table, ysolde, bran)
    bran.rolls_helpless(helpless=6)
    with table.refuses("character_dead"):
        roll_check(table.game, bran, Attribute.STR, Edge())
    with table.refuses("character_dead"):
        group_tests(table, ysolde, bran)
