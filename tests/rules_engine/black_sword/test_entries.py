import pytest

from rules_engine.black_sword.entries import FaultyRules, Monster, read_entries

RAT = """
[rat]
name = "Rat"
levels = [1, 2]
actions = [{ name = "Bite", save = "DEX", damage = 2 }]
"""


def test_entries_are_read_by_their_ids():
    rat = read_entries("beasts.toml", RAT, Monster)["rat"]

    assert (rat.name, rat.levels, rat.actions[0].damage) == ("Rat", (1, 2), 2)


@pytest.mark.parametrize(
    ("sound", "faulty", "place"),
    [
        ('name = "Rat"', "", "rat.name"),
        ('name = "Rat"', 'name = "Rat"\nwings = 2', "rat.wings"),
        ("[1, 2]", "[2, 1]", "rat.levels"),
        ("[1, 2]", "[0, 2]", "rat.levels"),
        ("[1, 2]", "[1, 11]", "rat.levels"),
        ('"DEX"', '"LUCK"', "rat.actions.0.save"),
        ("damage = 2", "damage = -2", "rat.actions.0.damage"),
        ("damage = 2", "damage = [9, 6]", "rat.actions.0.damage"),
        ("[rat]", "mouse = 1\n[rat]", "mouse"),
    ],
)
def test_a_faulty_entry_is_named_with_its_file_and_field(sound, faulty, place):
    with pytest.raises(FaultyRules, match=f"^beasts.toml: {place}"):
        read_entries("beasts.toml", RAT.replace(sound, faulty), Monster)


def test_a_file_that_is_not_toml_is_named_with_the_line():
    with pytest.raises(FaultyRules, match=r"^beasts\.toml: .*line 2"):
        read_entries("beasts.toml", RAT.replace("[rat]", "[rat"), Monster)
