from fractions import Fraction

import pytest

from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.state import Stakes
from rules_engine.black_sword.terms import Die
from rules_engine.black_sword.usage import find_resource, remove_resource, roll_usage, set_resource, use_resource
from tests.rules_engine.table import NO_STAKES

STAKES = Stakes("The duke still listens.", "The duke shuts his door.", "He has a new favourite.")


def track(hero, reference="Influence", *, name=None, die=None, max_die=None):
    set_resource(hero.game, hero, reference=reference, name=name, die=die, max_die=max_die)
    return find_resource(hero, reference)


def use(hero, resource, *, stakes=NO_STAKES, edge=None, **dice):
    with hero.table.rolling(**dice):
        return use_resource(hero.game, hero, resource, edge or Edge(), stakes)


def test_a_usage_die_shrinks_one_size_at_a_time_until_nothing_is_left(table, ysolde):
    influence = track(ysolde, die=Die.D20)

    for die in ("d20", "d12", "d10", "d8", "d6", "d4"):
        use(ysolde, influence, **{die: 3})
        use(ysolde, influence, **{die: 2})

    assert influence.die is Die.DEPLETED
    with table.refuses("resource_depleted"):
        use(ysolde, influence)


@pytest.mark.parametrize(("size", "uses"), [("d4", 2), ("d6", 5), ("d8", 9), ("d10", 14), ("d12", 20), ("d20", 30)])
def test_a_usage_die_lasts_the_published_number_of_uses_on_average(table, size, uses):
    die, mean = Die(size), Fraction()
    while die is not Die.DEPLETED:
        with table.rolling(**{die: tuple(range(1, die.sides + 1))}):
            rolls = [roll_usage(table.game, "Torches", die, Edge()) for _ in range(die.sides)]
        mean += Fraction(die.sides, sum(not roll.held for roll in rolls))
        die = rolls[0].after

    assert mean == uses


def test_a_high_usage_die_is_the_better_one(ysolde):
    influence = track(ysolde, die=Die.D8)

    assert use(ysolde, influence, edge=Edge.of(advantage=True), d8=(2, 3))[0].after is Die.D8
    assert use(ysolde, influence, edge=Edge.of(disadvantage=True), d8=(2, 3))[0].after is Die.D6


def test_the_failure_stakes_come_true_only_when_the_resource_runs_out(table, ysolde):
    influence = track(ysolde, die=Die.D6)

    branches = [use(ysolde, influence, stakes=STAKES, **dice)[1].text for dice in ({"d6": 6}, {"d6": 1}, {"d4": 1})]

    assert branches == [STAKES.success, STAKES.success, STAKES.failure]
    assert [debt.realized for debt in table.game.debts] == branches
    assert not table.told(STAKES.hidden)


def test_without_stakes_only_a_shrinking_die_is_owed_to_the_story(table, ysolde):
    influence = track(ysolde, die=Die.D6)

    use(ysolde, influence, d6=3)
    assert table.game.debts == []

    use(ysolde, influence, d6=2)
    assert len(table.game.debts) == 1


def test_the_game_master_adds_refills_and_removes_a_resource(table, ysolde):
    favour = track(ysolde, "Duke's favour", die=Die.D4, max_die=Die.D8)
    assert (favour.id, favour.name, favour.die, favour.max_die) == ("dukes-favour", "Duke's favour", Die.D4, Die.D8)

    track(ysolde, "DUKES_FAVOUR")
    assert [resource.die for resource in ysolde.resources] == [Die.D8]

    remove_resource(table.game, ysolde, "dukes-favour")
    with table.refuses("unknown_resource"):
        find_resource(ysolde, "dukes-favour")


def test_a_renamed_resource_answers_to_its_id_and_its_new_name(ysolde):
    influence = track(ysolde, name="Standing at court", die=Die.D6)

    assert find_resource(ysolde, "influence") is find_resource(ysolde, "standing at court") is influence


def test_rest_refills_no_resource(table, ysolde):
    influence = track(ysolde, die=Die.D4, max_die=Die.D8)

    table.short_rest(ysolde)
    table.long_rest(ysolde)

    assert influence.die is Die.D4


def test_a_new_resource_needs_a_name_and_a_die(table, ysolde):
    with table.refuses("incomplete_resource"):
        track(ysolde)
    with table.refuses("incomplete_resource"):
        track(ysolde, "?!", die=Die.D6)


@pytest.mark.parametrize("reference", ["Influence", "Something new"])
@pytest.mark.parametrize(("die", "max_die"), [(Die.D8, Die.D4), (None, Die.DEPLETED)])
def test_a_resource_never_exceeds_its_maximum(table, ysolde, reference, die, max_die):
    track(ysolde, die=Die.D6)

    with table.refuses("resource_above_maximum"):
        track(ysolde, reference, die=die, max_die=max_die)
