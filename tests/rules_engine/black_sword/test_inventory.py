import pytest

from rules_engine.black_sword.inventory import MAX_COINS, MAX_ITEMS, InventoryChange, change_inventory
from rules_engine.black_sword.terms import Armour


def change(hero, **what):
    change_inventory(hero.game, hero, InventoryChange(**what))


def test_a_purse_can_be_emptied_but_not_overdrawn(table, ysolde):
    change(ysolde, coins_delta=12)

    with table.refuses("not_enough_coins"):
        change(ysolde, coins_delta=-13, add_equipment=["lantern"])
    change(ysolde, coins_delta=-12, add_equipment=["lantern"])

    assert (ysolde.coins, ysolde.equipment) == (0, ["lantern"])


def test_parting_with_an_item_removes_one_copy_however_it_is_typed(ysolde):
    ysolde.equipment = ["King's laurel", "rope", "King's laurel"]

    change(ysolde, remove_equipment=["king’s  LAUREL"])

    assert sorted(ysolde.equipment) == ["King's laurel", "rope"]


@pytest.mark.parametrize(
    "loss", [{"remove_weapons": ["axe"]}, {"remove_weapons": ["sword", "sword"]}, {"remove_equipment": ["sword"]}]
)
def test_nobody_parts_with_what_they_do_not_hold(table, ysolde, loss):
    with table.refuses("item_not_held"):
        change(ysolde, coins_delta=5, **loss)


def test_armour_and_shield_change_when_asked_and_no_price_is_charged(ysolde):
    ysolde.coins = 7

    change(ysolde, armour=Armour.MEDIUM, shield=True)
    change(ysolde, add_weapons=["flail"])
    assert (ysolde.armour, ysolde.shield, ysolde.coins) == (Armour.MEDIUM, True, 7)

    change(ysolde, armour=Armour.NONE, shield=False)
    assert (ysolde.armour, ysolde.shield, ysolde.coins) == (Armour.NONE, False, 7)


def test_the_dead_can_be_relieved_of_their_gear(ysolde):
    ysolde.dies()

    change(ysolde, remove_weapons=["sword"])

    assert ysolde.weapons == []


@pytest.mark.parametrize("hoard", [{"coins_delta": MAX_COINS + 1}, {"add_equipment": ["pebble"] * MAX_ITEMS}])
def test_a_sheet_holds_only_so_much(table, ysolde, hoard):
    with table.refuses("limit_reached"):
        change(ysolde, **hoard)


@pytest.mark.parametrize(
    ("what", "gain"),
    [
        ({"coins_delta": 1}, True),
        ({"add_weapons": ["axe"]}, True),
        ({"add_equipment": ["rope"]}, True),
        ({"armour": Armour.LIGHT}, True),
        ({"shield": True}, True),
        ({"coins_delta": -1, "remove_weapons": ["sword"], "armour": Armour.NONE, "shield": False}, False),
    ],
)
def test_a_change_knows_whether_it_gives_the_character_anything(ysolde, what, gain):
    assert InventoryChange(**what).gains_for(ysolde) is gain
