import pytest

from rules_engine.black_sword.afflictions import gain_condition
from rules_engine.black_sword.calendar import describe_time, next_sunrise, week_of
from rules_engine.black_sword.sessions import close_session
from rules_engine.black_sword.terms import ConditionId, Die

HOUR, DAY = 60, 1440


@pytest.mark.parametrize(
    ("now", "sunrise"),
    [(0, "Day 1, 06:00"), (359, "Day 1, 06:00"), (360, "Day 2, 06:00"), (DAY, "Day 2, 06:00")],
)
def test_the_next_sunrise_is_the_next_six_in_the_morning(now, sunrise):
    assert describe_time(next_sunrise(now)) == sunrise


def test_the_second_week_begins_with_day_eight():
    assert [week_of(minutes) for minutes in (0, 7 * DAY - 1, 7 * DAY)] == [1, 1, 2]


def test_a_daily_use_returns_at_midnight_and_not_with_a_rest(table):
    wren = table.hero("Wren", powers=["faerie:doomed_to_greatness"])
    wren.uses("doomed_to_greatness", d3=1)
    wren.rolls_doom(doom=(6, 6))
    table.long_rest(wren)
    table.waits(18 * HOUR - 1)
    with table.refuses("no_uses_left"):
        wren.uses("doomed_to_greatness")

    table.waits(1)
    wren.uses("doomed_to_greatness", d3=1)
    assert wren.rolls_doom(doom=(1, 6)).held


def test_a_short_rest_across_midnight_begins_a_new_day_for_everyone(table, bran):
    vex = table.hero("Vex", powers=["demon:fear"])
    table.waits(23 * HOUR)
    vex.uses("fear", doom=6)
    table.short_rest(bran)

    assert vex.uses("fear", doom=6).doom[0].held


def test_neither_a_short_rest_nor_a_new_session_clears_the_days_demons(table):
    vex = table.hero("Vex", powers=["demon:fear"])
    vex.uses("fear", doom=6)
    table.short_rest(vex)
    close_session(table.game, "The Barrow", [])

    assert vex.uses("fear", doom=(6, 3)).doom[0].face == 3


@pytest.mark.parametrize(
    ("condition", "after_rest"),
    [("pained", False), ("weakened", False), ("injured", True), ("impaired", True)],
)
def test_a_drug_ends_with_a_long_rest_and_a_wound_with_the_session(table, ysolde, condition, after_rest):
    gain_condition(table.game, ysolde, ConditionId(condition))
    table.waits(days=30)
    assert len(ysolde.conditions) == 1

    table.long_rest(ysolde)
    assert bool(ysolde.conditions) == after_rest
    close_session(table.game, "The Barrow", [])
    assert ysolde.conditions == []


def test_outside_a_fight_a_lost_turn_is_over_in_a_minute(table, ghoul):
    table.hero("Oda", powers=["spirit:pain_spirit"]).uses("pain_spirit", ghoul, doom=6)
    assert ghoul.condition(ConditionId.STUNNED)

    table.waits(1)
    assert ghoul.conditions == []


def test_players_hear_of_their_own_conditions_ending_but_not_of_an_npcs(table, ghoul):
    mal = table.hero("Mal", powers=["spell:gloomy_lullaby", "spell:murmurs"])
    mal.uses("gloomy_lullaby", ghoul, d20=5)
    mal.uses("murmurs", d20=15)
    table.game.facts.clear()
    table.long_rest(mal)

    assert ghoul.standing
    assert table.game.facts == ["Mal's failed spells can be cast again."]


def test_a_year_of_upkeep_is_paid_in_full_and_told_once(table):
    tam = table.hero("Tam", powers=["marvel:gas_mask"], coins=2000)
    tam.uses("gas_mask", mode="build")
    table.waits(days=52 * 7)

    assert tam.coins == 2000 - 40 - 52 * 20
    assert sum("Upkeep" in fact for fact in table.game.facts) == 1


def test_a_broken_marvel_needs_no_upkeep(table):
    tam = table.hero("Tam", powers=["marvel:gas_mask"], coins=100)
    tam.uses("gas_mask", mode="build")
    tam.marvels[0].die = Die.DEPLETED
    table.waits(days=7)

    assert tam.coins == 60
