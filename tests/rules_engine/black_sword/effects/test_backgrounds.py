import pytest

from rules_engine.black_sword.creation import Concept, create_character
from rules_engine.black_sword.tables import BACKGROUNDS

BONUSES = {
    "barbarian": {
        "STR": "berserker chieftain raider",
        "DEX": "hunter",
        "CON": "survivor wildling",
        "INT": "herbalist",
        "WIS": "scout shaman",
        "CHA": "storyteller",
    },
    "civilised": {
        "STR": "legionnaire",
        "DEX": "street-urchin sword-master",
        "CON": "bodyguard",
        "INT": "bookworm inventor surgeon",
        "CHA": "diplomat sophist",
    },
    "decadent": {
        "STR": "pit-fighter vicious",
        "DEX": "assassin",
        "CON": "snake-blood",
        "INT": "forbidden-knowledge",
        "CHA": "changeling warlock",
    },
}


def test_each_of_the_26_backgrounds_has_its_origin_and_its_bonus_and_three_are_unique():
    expected = {
        key: (origin, bonus) for origin in BONUSES for bonus, keys in BONUSES[origin].items() for key in keys.split()
    }

    assert len(expected) == 26
    assert {key: (each.origin, each.bonus) for key, each in BACKGROUNDS.items()} == expected
    assert {key for key, each in BACKGROUNDS.items() if each.unique} == {"berserker", "inventor", "assassin"}


@pytest.mark.parametrize(
    ("background", "powers"),
    [
        ("shaman", ["spirit:fire_spirit", "spirit:wind_spirit", "spirit:pain_spirit"]),
        ("inventor", ["marvel:bomb", "marvel:gas_mask", "marvel:metal_owl"]),
        ("changeling", ["faerie:witchsight", "faerie:skinwalker", "faerie:true_faith"]),
        ("warlock", ["demon:abyss", "demon:envy", "demon:fear"]),
    ],
)
def test_a_background_with_a_pact_picks_two_powers_and_no_third(table, background, powers):
    hero = table.hero("Mira", backgrounds=[background])

    for power in powers[:2]:
        hero.uses(power, mode="bind", by_narrator=False)

    assert hero.powers == powers[:2]
    with table.refuses("no_picks_left"):
        hero.uses(powers[2], mode="bind", by_narrator=False)


def test_forbidden_knowledge_begins_with_four_different_spells(table):
    backgrounds = ["forbidden-knowledge", "vicious", "snake-blood"]
    concept = Concept(name="Mira", origin="decadent", backgrounds=backgrounds, weapons=["shiv"])

    with table.rolling(scores=(3,) * 12, d100=(1, 2, 3, 68, 100)):
        sorcerer = create_character(table.game, "mira", concept)

    assert sorcerer.powers == ["spell:acid_blood", "spell:animate_mirror", "spell:portal", "spell:withering"]
