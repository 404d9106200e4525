import pytest

from rules_engine.black_sword.combat.joining import join_fight
from rules_engine.black_sword.harm import change_health, read_amount
from rules_engine.black_sword.terms import Band, Outcome
from tests.rules_engine.table import FAIL, PASS


@pytest.fixture
def assassin(table):
    return table.hero("Vesper", backgrounds=["assassin"], dexterity=13)


@pytest.mark.parametrize("ranged", [False, True])
def test_an_assassin_hits_the_unaware_with_no_test_for_their_dexterity(table, assassin, ghoul, ranged):
    table.fight(assassin, ghoul)

    strike = assassin.attacks(ghoul, ranged=ranged, target_unaware=True)

    assert (strike.outcome, strike.check, strike.damage) == (Outcome.SUCCESS, None, 13)
    assert table.credited("Assassin")


def test_an_assassin_strikes_so_once_a_fight(table, assassin, ghoul):
    rat = table.foe("Rat")
    table.fight(assassin, ghoul, rat)
    assassin.attacks(ghoul, target_unaware=True)

    assert assassin.attacks(rat, target_unaware=True, doom=6, d20=PASS, damage=2).damage == 2
    assert table.warned("target_unaware was ignored")

    table.ends_fight()
    table.fight(assassin, rat)
    assert assassin.attacks(rat, target_unaware=True).damage == 13


def test_a_foe_whose_turn_has_opened_is_no_longer_unaware_and_the_strike_is_kept(table, assassin, ghoul):
    rat = table.foe("Rat")
    table.fight(ghoul, assassin)
    ghoul.ends_turn()
    join_fight(table.game, rat, Band.CLOSE)

    assert assassin.attacks(ghoul, target_unaware=True, d20=FAIL).damage == 0
    assert assassin.attacks(rat, target_unaware=True, doom=6).damage == 13


def test_being_struck_is_not_reacting_so_a_second_assassin_finds_the_same_foe_unaware(table, assassin, ghoul):
    second = table.hero("Shade", backgrounds=["assassin"], dexterity=5)
    table.fight(assassin, second, ghoul)
    assassin.attacks(ghoul, target_unaware=True)
    assassin.ends_turn()

    second.attacks(ghoul, target_unaware=True)

    assert ghoul.hp == 2


def test_an_unaware_foe_helps_nobody_else(table, ysolde, ghoul):
    table.fight(ysolde, ghoul)

    assert ysolde.attacks(ghoul, target_unaware=True, d20=FAIL).damage == 0
    assert table.warned("target_unaware was ignored")


def test_an_assassins_poison_adds_to_the_ambush_which_cannot_be_critical_and_to_a_later_critical(table, assassin):
    ogre, assassin.doses = table.foe("Ogre", hp=50), {"poison": 2}
    table.fight(assassin, ogre)

    ambush = assassin.attacks(ogre, target_unaware=True, poisoned=True, poison_d6=4)
    critical = assassin.attacks(ogre, target_unaware=True, poisoned=True, doom=6, d20=1, damage=2, poison_d6=3)

    assert (ambush.outcome, ambush.damage) == (Outcome.SUCCESS, 13 + 4)
    assert (critical.outcome, critical.damage) == (Outcome.CRITICAL_SUCCESS, 6 + 2 + 3)
    assert (ogre.hp, assassin.doses) == (22, {})


@pytest.mark.parametrize(
    ("background", "name", "blow"),
    [
        ("vicious", "Vicious", {"damage_d8": 5}),
        ("vicious", "Vicious", {"unarmed": True, "damage_d6": 5}),
        ("pit-fighter", "Pit-fighter", {"unarmed": True, "damage_d6": 5}),
    ],
)
def test_the_vicious_and_pit_fighters_roll_larger_dice(table, ghoul, background, name, blow):
    brute = table.hero("Gorm", backgrounds=[background])
    table.fight(brute, ghoul)

    assert brute.attacks(ghoul, d20=PASS, **blow).damage == 5
    assert table.credited(name)


def test_snake_blood_shrugs_off_a_dose_of_poison_which_is_spent_all_the_same(table):
    snake = table.hero("Sseth", backgrounds=["snake-blood"])
    herbalist = table.hero("Mira", backgrounds=["herbalist"], doses={"poison": 1})

    herbalist.uses("herbalist_dose", snake, choice="poison")

    assert (snake.hp, herbalist.doses) == (10, {})
    assert table.credited("Snake blood")


def test_snake_blood_feels_a_spiders_fangs_but_not_its_venom_and_burns_like_anyone(table):
    snake = table.hero("Sseth", backgrounds=["snake-blood"])

    snake.dodges(table.monster("giant_spider"), action="Venomous bite", d20=FAIL)
    change_health(table.game, snake, damage=read_amount("d6"), ongoing="d4", poison=True)
    assert (snake.hp, snake.conditions) == (7, [])

    snake.burns("d4")
    snake.burns("roll", d4=3)
    assert snake.hp == 4
