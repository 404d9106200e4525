import pytest

from rules_engine.black_sword.doom import restore_doom
from rules_engine.black_sword.terms import Armour, Die
from tests.rules_engine.black_sword.pacts.sheets import HOUR, story


@pytest.fixture
def tied(changeling):
    def bind(tie, **dice):
        changeling.uses(tie, mode="bind", **dice)
        return changeling

    return bind


def test_talking_with_the_dead_is_free_even_for_the_doomed(table, tied):
    wren = tied("barrow_wisdom")
    wren.doom_die = Die.DEPLETED
    wren.uses("barrow_wisdom")

    assert "Wren speaks with the dead" in story(table)
    with table.refuses("character_doomed"):
        wren.uses("barrow_wisdom", choice="compel")


@pytest.mark.parametrize(("d20", "words"), [(5, "must obey"), (15, "will not be compelled")])
def test_compelling_the_dead_steps_doom_down_pass_or_fail(table, tied, d20, words):
    wren = tied("barrow_wisdom")

    assert wren.uses("barrow_wisdom", choice="compel", d20=d20).check.attribute == "WIS"
    assert wren.doom_die is Die.D4
    assert table.told(words)


def test_the_gold_piece_is_worth_100_and_returns_after_d8_dawns(table, tied):
    wren = tied("cauldron_of_gold")
    wren.uses("cauldron_of_gold", d8=3)
    table.waits(6 * HOUR - 1, days=2)
    with table.refuses("no_uses_left"):
        wren.uses("cauldron_of_gold")

    table.waits(1)
    assert table.told("back in Wren's purse")
    wren.uses("cauldron_of_gold", d8=1)
    assert wren.coins == 200


def test_a_changeling_knows_two_different_fields_and_only_the_narrator_invents_one(table, tied):
    wren = tied("changeling_knowledge")
    wren.uses("changeling_knowledge", choice="History and Myth", by_narrator=False)
    with table.refuses("already_chosen"):
        wren.uses("changeling_knowledge", choice="history and myth")
    with table.refuses("illegal_choice"):
        wren.uses("changeling_knowledge", choice="bees", by_narrator=False)

    wren.uses("changeling_knowledge", choice="bees")
    assert wren.choices["faerie:changeling_knowledge"] == ["history and myth", "bees"]
    with table.refuses("already_chosen"):
        wren.uses("changeling_knowledge", choice="strategy and tactics")


def test_cold_iron_adds_a_d6_only_with_the_blade_and_only_against_faeries(table, tied, ghoul):
    wren, elf = tied("cold_iron_weapon"), table.foe("Elf", faerie=True)
    table.fight(wren, elf, ghoul)
    table.game.fight.turn.actions_max = 3

    assert wren.attacks(elf, d20=5, damage=2, iron_d6=5).damage == 7
    assert wren.attacks(ghoul, doom=6, d20=5, damage=2).damage == 2
    assert wren.attacks(elf, weapon="sword", doom=6, d20=5, damage=2).damage == 2


def test_greatness_steadies_one_doom_roll_a_day(table, tied):
    wren = tied("doomed_to_greatness")
    wren.uses("doomed_to_greatness", d3=1)

    assert wren.rolls_doom(doom=(1, 5)).held
    assert not wren.rolls_doom(doom=1).held
    with table.refuses("no_uses_left"):
        wren.uses("doomed_to_greatness")
    table.waits(days=1)
    wren.uses("doomed_to_greatness", d3=1)
    assert table.long_rest(wren)[0].doom_die is Die.D6


def test_after_greatness_early_rests_only_lift_a_lost_die_to_a_d4(table, tied):
    wren = tied("doomed_to_greatness")
    wren.uses("doomed_to_greatness", d3=3)
    wren.doom_die = Die.DEPLETED

    assert [table.long_rest(wren)[0].doom_die for _ in range(3)] == [Die.D4, Die.D4, Die.D6]


def test_a_second_claim_keeps_the_longer_wait_which_meditation_cannot_shorten(table, tied):
    wren = tied("doomed_to_greatness")
    wren.gifts = ["meditation"]
    wren.uses("doomed_to_greatness", d3=2)
    wren.rolls_doom(doom=(1, 2))
    table.waits(days=1)
    wren.uses("doomed_to_greatness", d3=1)

    assert table.short_rest(wren)[0].doom_die is Die.D4
    assert table.long_rest(wren)[0].doom_die is Die.D4
    restore_doom(table.game, wren)
    assert wren.doom_die is Die.D6


def test_greatness_is_free_at_any_time_but_an_active_tie_takes_an_action(table, tied, ghoul):
    tied("true_faith")
    wren = tied("doomed_to_greatness")
    table.fight(ghoul, wren)
    wren.uses("doomed_to_greatness", d3=1)
    with table.refuses("out_of_turn"):
        wren.uses("true_faith")

    ghoul.ends_turn()
    wren.uses("true_faith", doom=(1, 6))
    assert table.actions_left == 1


def test_an_elfin_knack_is_chosen_once_and_is_free_once_a_day(table, tied):
    wren = tied("elfin_secret")
    with table.refuses("missing_choice"):
        wren.uses("elfin_secret")
    wren.uses("elfin_secret", choice="talk to birds")
    with table.refuses("illegal_choice"):
        wren.uses("elfin_secret", choice="command a plant")

    wren.doom_die = Die.D4
    wren.uses("elfin_secret", doom=2)
    with table.refuses("character_doomed"):
        wren.uses("elfin_secret")
    table.waits(days=1)
    assert wren.uses("elfin_secret").doom == []


def test_a_jewel_takes_coins_and_days_and_lets_any_bearer_cast(table, tied, bran):
    wren = tied("silversmith_sorcerer", d100=(35, 36, 60))
    wren.coins = 250
    with table.refuses("ability_not_held"):
        wren.uses("murmurs")

    wren.uses("silversmith_sorcerer", choice="murmurs", price_d6=2, days_d6=(1, 2, 3))
    table.waits(24 * HOUR - 1, days=5)
    assert (wren.coins, wren.equipment) == (50, [])
    table.waits(1)
    bran.equipment.append(wren.equipment.pop())
    assert bran.uses("murmurs", d20=5).check.outcome.passed


def test_a_jewels_price_stands_until_it_can_be_paid(tied):
    wren = tied("silversmith_sorcerer", d100=(35, 60))
    wren.uses("silversmith_sorcerer", choice="fireflies", price_d6=6)

    wren.coins = 600
    wren.uses("silversmith_sorcerer", choice="fireflies", days_d6=(1, 1, 1))
    assert wren.coins == 0


def test_a_dead_smith_finishes_no_jewel(table, tied):
    wren = tied("silversmith_sorcerer", d100=(35, 60))
    wren.coins = 100
    wren.uses("silversmith_sorcerer", choice="fireflies", price_d6=1, days_d6=(1, 1, 1))
    wren.dies()
    table.waits(days=3)

    assert wren.equipment == []
    assert not table.told("bench is done")


@pytest.mark.parametrize(
    ("armour", "dice", "taken"),
    [(Armour.LIGHT, {"d20": 15}, 3), (Armour.NONE, {"d20": 15}, 5), (Armour.LIGHT, {"d20": 20, "doom": 6}, 5)],
)
def test_trollish_ruggedness_counts_only_when_armour_does(tied, armour, dice, taken):
    wren = tied("trollish_ruggedness")
    wren.armour = armour

    assert wren.dodges(damage=5, **dice).damage == taken


def test_true_faith_rolls_doom_and_so_is_closed_to_the_doomed(table, tied):
    wren = tied("true_faith")
    wren.doom_die = Die.D4

    assert wren.uses("true_faith", doom=2).backlash is None
    assert "end to one piece of faerie magic" in story(table)
    with table.refuses("character_doomed"):
        wren.uses("true_faith")


def test_a_skinwalker_changes_with_no_roll(table, tied):
    tied("skinwalker").uses("skinwalker")

    assert "Wren becomes that animal" in story(table)


@pytest.mark.parametrize("tie", ["dwarf_deceit", "witchsight", "trollish_ruggedness", "cold_iron_weapon"])
def test_a_standing_tie_is_never_called(table, tied, tie):
    wren = tied(tie)

    with table.refuses("passive_ability"):
        wren.uses(tie)
