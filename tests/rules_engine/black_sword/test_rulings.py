import pytest

from rules_engine.black_sword.rulings import age_rulings, decide, find_ruling
from rules_engine.black_sword.sessions import close_session
from rules_engine.black_sword.terms import Die


@pytest.fixture
def vex(table):
    """A warlock who must lose one of her things to Ruin."""
    vex = table.hero("Vex", powers=["demon:ruin"], equipment=["rope", "rope", "lamp"])
    vex.uses("ruin", doom=1)
    return vex


def settle(table, choice, **dice):
    with table.rolling(**dice):
        return decide(table.game, table.game.rulings[0], choice)


def test_an_open_ruling_lists_its_options_and_takes_nothing_yet(table, vex):
    assert table.game.rulings[0].options == ["sword", "rope", "lamp"]
    assert len(vex.possessions) == 4


def test_a_choice_removes_one_copy_and_closes_the_ruling(table, vex):
    decision = settle(table, "ROPE")

    assert (decision.choice, decision.by_default) == ("rope", False)
    assert (vex.equipment, table.game.rulings) == (["rope", "lamp"], [])


@pytest.mark.parametrize("choice", [None, "crown"])
def test_no_choice_or_an_illegal_one_falls_to_the_dice(table, vex, choice):
    assert settle(table, choice, d3=3).by_default
    assert vex.equipment == ["rope", "rope"]


def test_what_has_gone_or_come_since_is_no_option(table, vex):
    vex.weapons, vex.equipment = ["axe"], ["lamp"]

    assert settle(table, "axe").choice == "lamp"


def test_with_every_option_gone_nothing_happens(table, vex):
    vex.weapons, vex.equipment = ["axe"], []

    assert settle(table, "sword").choice is None
    assert vex.weapons == ["axe"]


def test_a_ruling_outlasts_one_scene_commit_but_not_two(table, vex):
    age_rulings(table.game)
    assert len(table.game.rulings) == 1

    with table.rolling(d3=1):
        age_rulings(table.game)
    assert (vex.weapons, table.game.rulings) == ([], [])
    assert table.warned("fell to its default: sword")


def test_no_ruling_outlasts_the_session(table, vex):
    with table.rolling(d3=1):
        close_session(table.game, "The Barrow", [])

    assert (vex.weapons, table.game.rulings) == ([], [])


def test_a_ruling_is_found_by_its_kind_only_while_it_is_the_only_one(table, vex):
    first = find_ruling(table.game, "ruin item")
    table.game.call_number += 1
    vex.uses("ruin", doom=(1, 1), revenge_d6=1)

    assert find_ruling(table.game, first.id) is first
    with table.refuses("unknown_ruling") as refused:
        find_ruling(table.game, "ruin item")
    assert first.id in refused.value.message


def test_a_long_rest_closes_the_question_of_what_is_forgotten_but_not_of_what_breaks(table, vex):
    vex.backgrounds, vex.powers, vex.doom_die = ["scout"], ["demon:oblivion"], Die.D6
    vex.uses("oblivion", doom=(1, 1), hours_d6=2)
    assert [ruling.options for ruling in table.game.rulings][1:] == [["scout"]]

    table.long_rest(vex)
    assert [ruling.kind for ruling in table.game.rulings] == ["ruin_item"]
