import pytest


@pytest.fixture
def bran(table):
    return table.hero("Bran")


@pytest.mark.parametrize(
    "power", ["spell:call_the_id", "spell:feather_crash", "spell:steal_life", "spirit:pain_spirit"]
)
def test_a_player_cannot_turn_a_harmful_power_on_a_companion(table, bran, power):
    vesper = table.hero("Vesper", powers=[power])

    with table.refuses("narrator_only"):
        vesper.uses(power, bran, by_narrator=False)


def test_a_player_may_give_a_companion_balm_but_not_poison(table, bran):
    vesper = table.hero("Vesper", backgrounds=["herbalist"], doses={"healing_balm": 1, "poison": 1})
    bran.takes(5)

    with table.refuses("narrator_only"):
        vesper.uses("herbalist_dose", bran, choice="poison", by_narrator=False)
    vesper.uses("herbalist_dose", bran, choice="healing_balm", by_narrator=False, balm_d6=2)

    assert bran.hp == 8


def test_a_target_that_an_ability_could_not_act_on_is_refused_and_not_dropped(table, bran):
    vesper = table.hero("Vesper", gifts=["second-wind"], hp=1)

    with table.refuses("illegal_target"):
        vesper.uses("second_wind", bran)


def test_a_spirit_names_what_is_still_owed_of_a_price_beyond_the_purse(table):
    vesper = table.hero("Vesper", coins=50)

    vesper.uses("spirit:wind_spirit", mode="bargain", price_d20=19, coins_d6=6)

    assert vesper.coins == 0
    assert table.told("owes the spirit 550")
