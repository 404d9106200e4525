"""Long games of calls made at random, legal or not, after each of which the game must still make sense.

RANDOM_PLAY_CALLS sets how many calls are made in all.
"""

import os
from typing import get_args

import pytest

from rules_engine.black_sword.abilities.catalogue import ABILITIES
from rules_engine.black_sword.abilities.using import Mode, modes_of
from rules_engine.black_sword.tables import BACKGROUNDS, BESTIARY, GIFTS, POWERS
from rules_engine.black_sword.terms import (
    Pact,
)
from tests.rules_engine.black_sword.random_play.monkey import SECRET, Monkey, Record

CALLS = int(os.environ.get("RANDOM_PLAY_CALLS", "10000"))
CALLS_PER_GAME = 400
SELDOM_REFUSED = {"time", "status or death", "close", "restore", "heal"}


@pytest.fixture(scope="module")
def record():
    """Every call is checked as it is made."""
    record = Record()
    for seed in range(CALLS // CALLS_PER_GAME):
        monkey = Monkey(seed, record)
        for number in range(CALLS_PER_GAME):
            try:
                monkey.play()
            except Exception as fault:
                fault.add_note(f"At call {number} of the game with seed {seed}.")
                raise
    return record


def test_the_game_stays_sound_through_every_kind_of_call_both_allowed_and_refused(record):
    assert record.allowed.keys() == record.refused.keys() | SELDOM_REFUSED
    assert min(record.allowed[name] for name in ("attack", "defend", "ability")) > 50
    assert any("Make a new character" in line for line in record.said)


def test_every_background_gift_power_monster_and_mode_takes_part(record):
    assert {*BACKGROUNDS, *GIFTS, *POWERS, *BESTIARY, *Pact, *get_args(Mode)} - record.seen == set()
    assert len(record.used) > 0.85 * sum(bool(modes_of(ability)) for ability in ABILITIES.values())


def test_nothing_that_players_read_names_a_hidden_npc_or_hidden_stakes(record):
    assert any("Unseen foe" in line for line in record.said)
    assert [line for line in record.said if SECRET in line.lower()] == []
