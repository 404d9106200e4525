import json
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

import rules_engine
from rules_engine.dice.symbols import load_systems
from rules_engine.dice.tools import DICE_TOOLS
from tests.rules_engine.dice.calling import answer, call, picked, refusal

roll = partial(call, "symbol_roll")

LETTERS = {"S": "success", "A": "advantage", "F": "failure", "T": "threat", "!": "triumph", "?": "despair"}
LETTERS |= {"L": "light", "D": "dark"}
FACES = {
    "boost": "- - S SA AA A",
    "setback": "- - F F T T",
    "ability": "- S S SS A A SA AA",
    "difficulty": "- F FF T T T TT FT",
    "proficiency": "- S S SS SS A SA SA SA AA AA !",
    "challenge": "- F F FF FF T T FT FT TT TT ?",
    "force": "D D D D D D DD L L LL LL LL",
}
OMENS = """
name = "Omens"
guide = "Ravens cancel suns."
succeeds_on = "luck"
totals = { luck = { sun = 1, raven = -1 } }
dice.omen = { colour = "red", faces = ["sun sun", "raven", ""] }
"""


@pytest.mark.parametrize("die", FACES)
def test_every_face_shows_its_symbols(die):
    faces = [[LETTERS[letter] for letter in face.strip("-")] for face in FACES[die].split()]

    result = roll(range(1, len(faces) + 1), **{die: len(faces)})

    assert [each["symbols"] for each in result["dice"]] == faces


@pytest.mark.parametrize(
    ("pool", "dice", "expected"),
    [
        ({"ability": 1, "difficulty": 1}, [4, 8], (True, 1, -1, 0, 0)),
        ({"ability": 2, "difficulty": 1}, [2, 8, 2], (False, 0, 2, 0, 0)),
        ({"proficiency": 1}, [12], (True, 1, 0, 1, 0)),
        ({"proficiency": 1, "challenge": 1}, [12, 12], (False, 0, 0, 1, 1)),
        ({"setback": 1}, [3], (False, -1, 0, 0, 0)),
    ],
)
def test_symbols_cancel_but_triumph_and_despair_are_always_reported(pool, dice, expected):
    assert picked(roll(dice, **pool), "success", "netSuccesses", "netAdvantage", "triumphs", "despairs") == expected


def test_force_dice_cancel_nothing_and_alone_cannot_fail():
    assert picked(roll([7, 8], force=2), "success", "light", "dark") == (True, 1, 2)


def test_the_worked_example():
    description = DICE_TOOLS["symbol_roll"].description
    assert "Agility 3, skill 1, average task is ability 2, proficiency 1, difficulty 2" in description

    said = answer("symbol_roll", [4, 1, 7, 1, 1], ability=2, proficiency=1, difficulty=2).headline

    assert said == "2 ability, 2 difficulty, 1 proficiency: success (2 success, 2 threat)"


@pytest.mark.parametrize(("pool", "said"), [({}, "empty"), ({"ability": 21}, "ability"), ({"green": 1}, "green")])
def test_a_refusal_names_its_cause(pool, said):
    assert said in refusal("symbol_roll", **pool)


def test_one_more_system_is_one_more_table(tmp_path):
    copy = shutil.copytree(Path(rules_engine.__file__).parent, tmp_path / "rules_engine")
    (copy / "dice/tables/systems/omens.toml").write_text(OMENS)
    script = """
import json
from tests.rules_engine.dice.calling import DICE_TOOLS, call, refusal
tool = "symbol_roll"
print(json.dumps([call(tool, [1, 2], omen=2), refusal(tool, omen=1, boost=1), DICE_TOOLS[tool].description]))
"""

    done = subprocess.run([sys.executable, "-c", script], cwd=tmp_path, capture_output=True, check=True)

    result, mixed, description = json.loads(done.stdout)
    assert picked(result, "system", "success", "luck") == ("Omens", True, 1)
    assert "different games" in mixed
    assert "Ravens cancel suns." in description


def test_two_systems_cannot_share_a_dies_name_and_other_files_are_passed_over(tmp_path):
    (tmp_path / ".DS_Store").write_bytes(b"\xff")
    (tmp_path / "omens.toml").write_text(OMENS)
    assert len(load_systems(tmp_path)) == 1

    (tmp_path / "portents.toml").write_text(OMENS)
    with pytest.raises(ValueError, match="cannot share omen"):
        load_systems(tmp_path)
