import pytest

from rules_engine.black_sword.creation import Concept, create_character
from rules_engine.black_sword.pacts.binding import grant, picks_left


def create(table, backgrounds, powers=(), **dice):
    concept = Concept(name="Vex", origin="decadent", backgrounds=backgrounds, weapons=["shiv"], powers=powers)
    with table.rolling(**dice):
        return create_character(table.game, "vex", concept)


@pytest.mark.parametrize(
    ("background", "powers"),
    [
        ("warlock", ["demon:fear", "demon:hate", "demon:ruin"]),
        ("shaman", ["spirit:wind_spirit", "spirit:fire_spirit", "spirit:pain_spirit"]),
        ("changeling", ["faerie:witchsight", "faerie:skinwalker", "faerie:true_faith"]),
        ("inventor", ["marvel:bomb", "marvel:gas_mask", "marvel:metal_owl"]),
    ],
)
def test_a_background_gives_two_picks_and_losing_one_gives_none_back(table, background, powers):
    vex = table.hero("Vex", backgrounds=[background])
    for power in powers[:2]:
        vex.uses(power, mode="bind", by_narrator=False)
    vex.uses(powers[0], mode="release", by_narrator=False)

    with table.refuses("no_picks_left"):
        vex.uses(powers[2], mode="bind", by_narrator=False)
    assert (vex.powers, vex.marvels) == ([powers[1]], [])


def test_the_narrator_grants_any_number_to_anyone(table, ysolde):
    for demon in ("fear", "hate", "ruin"):
        ysolde.uses(demon, mode="bind")

    assert len(ysolde.powers) == 3
    with table.refuses("already_held"):
        ysolde.uses("fear", mode="bind")


def test_a_power_found_in_play_costs_no_pick(table, changeling):
    grant(table.game, changeling, "faerie:witchsight")

    assert picks_left(changeling) == {"faerie": 2}


def test_picks_may_be_made_at_creation_or_kept(table):
    vex = create(table, ["warlock", "changeling", "vicious"], ["Fear", "hate", "witchsight"], scores=(3,) * 12)

    assert (vex.powers, picks_left(vex)) == (["demon:fear", "demon:hate", "faerie:witchsight"], {"faerie": 1})


@pytest.mark.parametrize(
    "powers", [["fear", "hate", "ruin"], ["fear", "Fear"], ["bomb"], ["darkness"], ["second_wind"]]
)
def test_creation_refuses_picks_that_the_backgrounds_do_not_give(table, powers):
    with table.refuses("illegal_powers"):
        create(table, ["warlock", "forbidden-knowledge", "vicious"], powers)


def test_forbidden_knowledge_rolls_four_different_spells(table):
    vex = create(table, ["forbidden-knowledge", "warlock", "vicious"], scores=(3,) * 12, d100=(1, 2, 13, 100, 35))

    assert vex.powers == ["spell:acid_blood", "spell:darkness", "spell:withering", "spell:fireflies"]


@pytest.mark.parametrize(("power", "mode"), [("darkness", "learn"), ("wind_spirit", "bargain")])
def test_only_the_narrator_offers_a_teacher_or_a_bargain(table, ysolde, power, mode):
    with table.refuses("narrator_only"):
        ysolde.uses(power, mode=mode, by_narrator=False)
