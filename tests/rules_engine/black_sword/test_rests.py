import pytest

from rules_engine.black_sword.calendar import describe_time
from rules_engine.black_sword.terms import Die

HOUR = 60


@pytest.mark.parametrize(("constitution", "hp", "after"), [(10, 1, 6), (13, 1, 7), (13, 8, 10), (10, 10, 10)])
def test_a_short_rest_heals_half_of_constitution_rounded_down_and_no_doom(table, constitution, hp, after):
    ysolde = table.hero("Ysolde", constitution=constitution, hp=hp, doom_die=Die.D4)

    (recovery,) = table.short_rest(ysolde)

    assert (ysolde.hp, recovery.hp_regained, ysolde.doom_die) == (after, after - hp, Die.D4)


def test_a_long_rest_restores_every_hit_point_and_the_doom_die(table):
    ysolde = table.hero("Ysolde", hp=1, hp_max=19, doom_die=Die.DEPLETED)

    table.long_rest(ysolde)

    assert (ysolde.hp, ysolde.doom_die, ysolde.doomed) == (19, Die.D6, False)


def test_a_long_rest_needs_the_game_masters_word_that_the_place_is_safe(table, ysolde):
    ysolde.takes(5)

    with table.refuses("unsafe_rest"):
        table.long_rest(ysolde, safe=False)
    assert table.long_rest(ysolde, safe=True)[0].hp_regained == 5


def test_rests_take_one_hour_and_six_however_many_share_them(table, ysolde, bran):
    table.short_rest(ysolde, bran)
    assert table.game.minutes == HOUR

    table.long_rest(ysolde, bran)
    table.long_rest(ysolde, bran)
    assert table.game.minutes == 13 * HOUR


def test_there_is_one_short_rest_a_day_even_after_a_long_one(table, ysolde):
    table.short_rest(ysolde)
    table.long_rest(ysolde)

    with table.refuses("short_rest_used"):
        table.short_rest(ysolde)


def test_a_short_rest_across_midnight_counts_for_the_day_it_began(table, ysolde):
    table.game.minutes = 24 * HOUR - 1

    table.short_rest(ysolde)
    table.short_rest(ysolde)

    assert describe_time(table.game.minutes) == "Day 2, 01:59"


@pytest.mark.parametrize(
    ("minutes", "time"), [(0, "Day 1, 00:00"), (360, "Day 1, 06:00"), (1439, "Day 1, 23:59"), (1440, "Day 2, 00:00")]
)
def test_the_day_turns_at_midnight(minutes, time):
    assert describe_time(minutes) == time


def test_if_one_of_the_party_cannot_rest_none_does_and_the_refusal_names_them(table, ysolde, bran):
    ysolde.takes(5)
    table.short_rest(bran)

    with table.refuses("short_rest_used") as refused:
        table.short_rest(ysolde, bran)
    assert "Bran" in refused.value.message
    assert "Ysolde" not in refused.value.message

    bran.falls()
    with table.refuses("character_helpless") as refused:
        table.long_rest(ysolde, bran)
    assert "Bran" in refused.value.message


def test_naming_someone_twice_buys_no_second_helping(table, ysolde):
    with table.refuses("named_twice"):
        table.short_rest(ysolde, ysolde)


def test_nobody_rests_during_a_fight_even_away_from_it(table, ysolde, bran, ghoul):
    table.fight(ysolde, ghoul)

    with table.refuses("combat_active"):
        table.short_rest(ysolde)
    with table.refuses("combat_active"):
        table.long_rest(bran)
