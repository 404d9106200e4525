import sys
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import icepool
import pytest
from icepool.generator.pool import PoolSource

from rules_engine.dice.tools import DICE_TOOLS
from tests.rules_engine.dice.calling import call, picked, refusal


def odds(expression, dc=None):
    return call("dice_odds", [], expression=expression, dc=dc)


def test_the_worked_example():
    assert "2d6 with dc 10 has mean 7, range 2 to 12 and chance 1/6" in DICE_TOOLS["dice_odds"].description
    assert picked(odds("2d6", 10), "mean", "min", "max", "chanceFraction", "exact") == (7, 2, 12, "1/6", True)


def test_without_a_dc_there_is_no_chance():
    assert odds("d4").keys() == {"success", "expression", "mean", "min", "max", "exact"}


def test_four_fate_dice_fall_as_the_book_counts_them():
    ways = [1, 4, 10, 16, 19, 16, 10, 4, 1]

    for index, dc in enumerate(range(-4, 5)):
        assert Fraction(odds("4dF", dc)["chanceFraction"]) == Fraction(sum(ways[index:]), 81)


def test_a_large_sum_falls_as_icepool_counts_it():
    counted = 3 - 60 @ icepool.Die(range(1, 7))

    for dc in (-356, -300, -207, -100, -57):
        assert odds("3-60d6", dc)["chance"] == float(counted.probability(">=", dc))


def test_the_cut_off_of_an_exploding_die_is_named():
    result = odds("d6!", 7)

    assert (result["exact"], result["max"], result["chance"]) == (False, 48, pytest.approx(1 / 6))
    assert result["mean"] == pytest.approx(4.2, abs=1e-5)
    assert "cut off after 8 faces" in result["notes"][0]


@pytest.mark.parametrize(
    ("expression", "dc", "mean"),
    [
        ("100d6", 350, 350),
        ("500d6", 1750, 1750),
        ("500d1000000", 250_000_250, 250_000_250),
        ("2d1000kh1", 700, 1001 * 3999 / 6000),
        ("10d10!k5", 40, 44.89),
        ("8d6!", 30, 33.6),
        ("4d6r1kh3", 14, 13.27),
        ("20d10>=8", 5, 6),
        ("d100*d100", 2500, 50.5**2),
        ("1d1000000", 500_001, 500_000.5),
        ("+".join(["500d1000000"] * 4), None, 2000 * 500_000.5),
        ("(" * 20 + "2d400kh1" + "+0)" * 20, 300, 267.17),
    ],
)
def test_what_people_ask_is_answered(expression, dc, mean):
    result = odds(expression, dc)

    assert result["mean"] == pytest.approx(mean, abs=0.01)
    assert dc is None or 0.3 < result["chance"] < 0.8


@pytest.mark.parametrize(
    ("expression", "dc"),
    [("500d1000000r1", 10**8), ("d1000*1000+d1000", 5000), ("400d400kl2", 2), ("3d5000kh2", None), ("500d2!", 1500)],
)
def test_a_step_too_large_to_interrupt_is_refused_without_waiting_for_the_clock(expression, dc):
    assert "never estimated" in refusal("dice_odds", expression=expression, dc=dc)


def test_work_stops_when_the_time_is_up(monkeypatch):
    monkeypatch.setattr("rules_engine.dice.notation.odds.TIME_LIMIT_SECONDS", -1)

    assert "too long" in refusal("dice_odds", expression="4d6kh3")


def test_nothing_is_left_in_icepools_caches():
    standard_dice = icepool.d.cache_info().currsize

    odds("6d37kh3", 60)

    assert (icepool.math.comb_row_cache, PoolSource._new_raw.cache_info().currsize) == ({}, 0)
    assert icepool.d.cache_info().currsize == standard_dice


def test_threads_that_ask_at_once_get_the_answers_that_they_would_alone():
    asked = [f"{count}d4kh2" for count in range(20, 60)]
    alone, interval = list(map(odds, asked)), sys.getswitchinterval()

    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(4) as threads:
            assert list(threads.map(odds, asked)) == alone
    finally:
        sys.setswitchinterval(interval)
