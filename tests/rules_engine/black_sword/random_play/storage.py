"""Putting a game away between calls, as a campaign does."""

from dataclasses import dataclass

from pydantic import TypeAdapter

from rules_engine.black_sword.game import Game
from rules_engine.black_sword.state import Character, Fight, Npc, Ruling


@dataclass
class Stored:
    """All that a campaign keeps from one call to the next."""

    party: dict[str, Character]
    npcs: dict[str, Npc]
    fight: Fight | None
    rulings: list[Ruling]
    minutes: int


STORE = TypeAdapter(Stored)


def kept_of(game):
    return Stored(game.party, game.npcs, game.fight, game.rulings, game.minutes)


def save(game):
    return STORE.dump_python(kept_of(game), mode="json", warnings="error")


def load(saved, dice, call_number=0):
    return Game(dice=dice, call_number=call_number, **vars(STORE.validate_python(saved)))
