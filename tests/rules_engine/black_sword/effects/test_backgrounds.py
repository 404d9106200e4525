import pytest

from rules_engine.black_sword.creation import Concept, create_character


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
