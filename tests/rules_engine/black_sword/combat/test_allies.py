import pytest

from rules_engine.black_sword.combat.allies import resolve_ally_attack
from rules_engine.black_sword.combat.joining import join_fight
from rules_engine.black_sword.terms import Band
from tests.rules_engine.table import FAIL


@pytest.fixture
def hound(table, ysolde, ghoul):
    """An ally, whose turn it is."""
    ally = table.foe("Hound", level=3)
    ghoul.level = 3
    table.starts_fight([ysolde], [ghoul], allies=[ally], initiative=FAIL)
    return ally


@pytest.fixture
def bites(table, hound, ghoul):
    def play(**dice):
        with table.rolling(**dice):
            return resolve_ally_attack(table.game, hound, ghoul)

    return play


@pytest.mark.parametrize(("level", "sides"), [(1, 8), (2, 6), (3, 6), (4, 6), (5, 4)])
def test_an_ally_rolls_a_die_that_fits_how_it_measures_up_to_its_foe(bites, ghoul, level, sides):
    ghoul.level = level

    assert bites(**{f"exchange_d{sides}": 1}, wound=1).damage == 0


@pytest.mark.parametrize(
    ("face", "dice", "hp"),
    [
        (2, {"wound": 2}, (18, 20)),
        (3, {"wound": 2, "damage": 5}, (18, 15)),
        (4, {"wound": 2, "damage": 5}, (18, 15)),
        (5, {"damage": 5}, (20, 15)),
    ],
)
def test_an_ally_is_struck_trades_blows_or_strikes_and_that_is_its_turn(table, bites, hound, ghoul, face, dice, hp):
    bites(exchange_d6=face, **dice)

    assert ((hound.hp, ghoul.hp), table.active) == (hp, ghoul)
    with table.refuses("out_of_turn"):
        bites()


def test_an_ally_can_win_the_fight_with_its_dying_blow(table, bites, hound, ghoul):
    hound.hp = ghoul.hp = 1

    bites(exchange_d6=3, wound=1, damage=1)

    assert (hound.status, ghoul.status, table.game.fight) == ("dead", "dead", None)


def test_an_ally_does_not_fight_on_once_the_last_hero_falls(table, hound, ysolde):
    ysolde.falls()

    assert table.game.fight is None


def test_an_ally_is_not_a_foe_nor_a_foe_an_ally(table, hound, ysolde, ghoul):
    with table.refuses("is_an_ally"):
        ysolde.dodges(hound)
    hound.ends_turn()
    with table.refuses("not_an_ally"):
        resolve_ally_attack(table.game, ghoul, hound)
    ghoul.ends_turn()
    with table.refuses("is_an_ally"):
        ysolde.attacks(hound)


def test_a_late_ally_gets_a_turn_and_does_not_keep_the_fight_going(table, ysolde, ghoul):
    table.fight(ghoul, ysolde)
    hound = table.foe("Hound")

    join_fight(table.game, hound, Band.CLOSE, ally=True)
    ghoul.ends_turn()
    assert table.active is hound

    ghoul.takes(20)
    assert table.game.fight is None
