import subprocess
import sys
from pathlib import Path

import rules_engine

PLAY = """
import importlib, pkgutil, sys
import rules_engine

for module in pkgutil.walk_packages(rules_engine.__path__, "rules_engine."):
    importlib.import_module(module.name)

from rules_engine.black_sword.combat.defence import Defence, resolve_defence
from rules_engine.black_sword.creation import Concept, create_character
from rules_engine.black_sword.game import Game
from tests.dice import ScriptedDice

game = Game(dice=ScriptedDice(*[3, 4] * 6, 1, 2, 19))
concept = Concept(name="Ysolde", origin="barbarian", backgrounds=["scout", "hunter", "raider"])
ysolde = create_character(game, "ysolde", concept)
resolve_defence(game, Defence(defender=ysolde, damage=4))
print(ysolde.hp, "django" in sys.modules)
"""


def test_the_rules_load_and_play_without_django():
    root = Path(rules_engine.__file__).parent.parent

    played = subprocess.run([sys.executable, "-c", PLAY], cwd=root, capture_output=True, text=True, check=False)

    assert played.stdout.split() == ["6", "False"], played.stderr
