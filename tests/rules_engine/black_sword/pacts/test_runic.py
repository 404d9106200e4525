import pytest

from rules_engine.black_sword.helpless import roll_helpless
from rules_engine.black_sword.inventory import InventoryChange, change_inventory
from rules_engine.black_sword.pacts.runic import grant_runic_weapon
from rules_engine.black_sword.sessions import close_session
from rules_engine.black_sword.terms import Die, Personality
from tests.rules_engine.black_sword.pacts.sheets import story

HUNGRY, SATED = 9, 10


def finds_grief(hero, personality="brutal", *, d6=(3, 4), d20=SATED):
    with hero.table.rolling(d6=d6, d20=d20):
        return grant_runic_weapon(hero.game, hero, "Grief", Personality(personality))


@pytest.mark.parametrize(("d6", "score"), [((1, 1), 8), ((3, 4), 10), ((6, 6), 13)])
def test_a_weapons_int_comes_from_the_attribute_table(ysolde, d6, score):
    assert finds_grief(ysolde, d6=d6).intelligence == score


def test_the_session_test_is_a_bare_d20(ysolde):
    ysolde.doom_die = Die.DEPLETED
    finds_grief(ysolde, d20=20)
    ysolde.falls()

    assert ysolde.status == "helpless"


def test_nobody_bears_two(table, ysolde):
    finds_grief(ysolde)

    with table.refuses("already_has_runic_weapon"):
        finds_grief(ysolde, d6=(), d20=())


@pytest.mark.parametrize(
    ("personality", "dealt"),
    [("brutal", 11), ("vicious", 12), ("patient", 13), ("cunning", 14), ("judgemental", 15), ("prideful", 16)],
)
@pytest.mark.parametrize("d20", [5, 1])
def test_a_strike_deals_the_personalitys_score_critical_or_not(table, ghoul, personality, dealt, d20):
    elric = table.hero("Elric", strength=11, dexterity=12, constitution=13, intelligence=14, wisdom=15, charisma=16)
    finds_grief(elric, personality)
    table.fight(elric, ghoul)

    assert elric.attacks(ghoul, runic=True, d20=d20).damage == dealt


def test_a_strike_can_miss(table, ysolde, ghoul):
    finds_grief(ysolde)
    table.fight(ysolde, ghoul)

    assert ysolde.attacks(ghoul, runic=True, d20=10).damage == 0


@pytest.mark.parametrize(("face", "words"), [(1, "soul"), (2, "memories"), (4, "ash"), (5, "tattoo"), (6, "bursts")])
def test_each_runic_kill_rolls_on_the_table(table, ysolde, face, words):
    rat = table.foe("Rat", hp=5)
    finds_grief(ysolde)
    table.fight(ysolde, rat)
    ysolde.attacks(rat, runic=True, d20=5, kill_d6=face)

    assert words in story(table)


@pytest.mark.parametrize(("before", "after"), [(2, 6), (8, 10)])
def test_a_three_heals_a_d6_up_to_the_maximum(table, ysolde, before, after):
    rat, ysolde.hp = table.foe("Rat", hp=5), before
    finds_grief(ysolde)
    table.fight(ysolde, rat)
    ysolde.attacks(rat, runic=True, d20=5, kill_d6=3, heal_d6=4)

    assert ysolde.hp == after


def test_a_kill_with_another_weapon_rolls_nothing(table, ysolde):
    rat = table.foe("Rat", hp=5)
    finds_grief(ysolde)
    table.fight(ysolde, rat)
    ysolde.attacks(rat, d20=5, damage=5)

    assert rat.status == "dead"


def test_a_hungry_weapon_kills_before_a_surgeon_can_help(table, ysolde, ghoul):
    surgeon = table.hero("Galen", backgrounds=["surgeon"])
    finds_grief(ysolde, d20=HUNGRY)
    table.fight(ghoul, ysolde, surgeon)
    ysolde.dodges(ghoul, damage=10, d20=15)

    assert (ysolde.status, table.active) == ("dead", surgeon)
    with table.refuses("character_dead"):
        roll_helpless(table.game, ysolde, surgeon)


def test_a_sated_weapon_leaves_its_wielder_to_the_surgeon(table, ysolde):
    surgeon = table.hero("Galen", backgrounds=["surgeon"])
    finds_grief(ysolde)
    ysolde.falls()

    with table.rolling(d20=5, helpless_d4=1, hp=2):
        roll_helpless(table.game, ysolde, surgeon)
    assert ysolde.hp == 2


def test_putting_the_weapon_down_ends_the_threat(table, ysolde):
    finds_grief(ysolde, d20=HUNGRY)
    change_inventory(table.game, ysolde, InventoryChange(remove_weapons=["grief"]))
    ysolde.falls()

    assert (ysolde.status, ysolde.weapons) == ("helpless", ["sword"])


@pytest.mark.parametrize(("first", "second", "fate"), [(HUNGRY, SATED, "helpless"), (SATED, HUNGRY, "dead")])
def test_each_session_has_its_own_test(table, ysolde, first, second, fate):
    finds_grief(ysolde, d20=first)
    with table.rolling(d20=second):
        close_session(table.game, "The Barrow", [])
    ysolde.falls()

    assert ysolde.status == fate
