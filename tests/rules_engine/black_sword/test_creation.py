import pytest

from rules_engine.black_sword.creation import Concept, create_character, learn_languages
from rules_engine.black_sword.terms import Armour, Attribute, Die

SEVENS = (3, 4) * 6
BACKGROUNDS = {
    "barbarian": ["scout", "hunter", "survivor"],
    "civilised": ["diplomat", "sophist", "surgeon"],
    "decadent": ["warlock", "vicious", "changeling"],
}


def propose(table, origin="barbarian", **choices):
    concept = Concept(name="Ysolde", origin=origin, **{"backgrounds": BACKGROUNDS.get(origin)} | choices)
    return create_character(table.game, "ysolde", concept)


def create(table, origin="barbarian", *, scores=SEVENS, weapon_rolls=(1, 2), **choices):
    with table.rolling(scores=scores, weapons=weapon_rolls):
        return propose(table, origin, **choices)


@pytest.mark.parametrize(("total", "score"), list(enumerate([8, 8, 9, 9, 10, 10, 11, 11, 12, 12, 13], start=2)))
def test_two_dice_give_a_score_from_8_to_13(table, total, score):
    assert create(table, scores=(total // 2, total - total // 2) * 6).strength == score


def test_scores_are_rolled_in_sheet_order_and_each_background_adds_one(table):
    ysolde = create(table, scores=(1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6), backgrounds=["scout", "hunter", "survivor"])

    assert [ysolde.score(Attribute(name)) for name in ("STR", "DEX", "CON")] == [8, 9 + 1, 10 + 1]
    assert [ysolde.score(Attribute(name)) for name in ("INT", "WIS", "CHA")] == [11, 12 + 1, 13]


def test_bonuses_stack_to_a_best_start_of_16(table):
    assert create(table, scores=(6,) * 12, backgrounds=["berserker", "chieftain", "raider"]).strength == 16


def test_hit_points_equal_constitution_with_its_bonuses(table):
    ysolde = create(table, backgrounds=["survivor", "wildling", "bodyguard"])

    assert (ysolde.hp, ysolde.hp_max) == (13, 13)


def test_a_new_character_has_clothes_coins_and_a_d6_of_doom_and_little_else(table):
    ysolde = create(table, "decadent")

    assert table.game.party == {"ysolde": ysolde}
    assert (ysolde.level, ysolde.stories, ysolde.doom_die) == (1, 0, Die.D6)
    assert (ysolde.equipment, ysolde.coins) == (["clothes"], 100)
    assert (ysolde.armour, ysolde.shield, ysolde.resources, ysolde.gifts) == (Armour.NONE, False, [], [])


def test_armour_and_a_shield_cost_nothing_at_creation(table):
    ysolde = create(table, armour=Armour.HEAVY, shield=True)

    assert (ysolde.armour, ysolde.shield, ysolde.coins) == (Armour.HEAVY, True, 25)


@pytest.mark.parametrize(
    ("rolls", "second_column", "weapons"),
    [
        ((1, 9), None, ["bone bow", "warhammer"]),
        ((6, 6), "civilised", ["spear", "katana"]),
        ((10, 8), "decadent", ["shiv"]),
        ((10, 10), None, []),
    ],
)
def test_one_weapon_comes_from_home_and_one_from_anywhere_and_a_ten_is_none(table, rolls, second_column, weapons):
    assert create(table, weapon_rolls=rolls, second_weapon_origin=second_column).weapons == weapons


def test_named_weapons_replace_the_rolls(table):
    assert create(table, weapons=["black sword"], weapon_rolls=()).weapons == ["black sword"]


@pytest.mark.parametrize(
    "backgrounds",
    [
        pytest.param(["scout", "hunter"], id="too few"),
        pytest.param(["scout", "hunter", "raider", "shaman"], id="too many"),
        pytest.param(["scout", "scout", "hunter"], id="one twice"),
        pytest.param(["scout", "hunter", "raider", "raider"], id="three and a repeat"),
        pytest.param(["scout", "surgeon", "warlock"], id="only one from home"),
        pytest.param(["berserker", "scout", "assassin"], id="two unique"),
    ],
)
def test_backgrounds_are_three_with_two_from_home_and_at_most_one_unique(table, backgrounds):
    with table.refuses("illegal_backgrounds"):
        propose(table, backgrounds=backgrounds)


def test_the_foreign_background_may_be_the_unique_one(table):
    assert create(table, backgrounds=["scout", "hunter", "assassin"]).dexterity == 12


@pytest.mark.parametrize(
    ("origin", "native"), [("barbarian", "urgic"), ("civilised", "amaric"), ("decadent", "alashan")]
)
def test_everyone_speaks_thyrenian_and_by_default_the_chief_language_of_home(table, origin, native):
    assert create(table, origin).languages == ["thyrenian", native]


def test_another_language_of_home_may_be_chosen(table):
    assert create(table, language="pictish").languages == ["thyrenian", "pictish"]


@pytest.mark.parametrize(
    ("origin", "choices"),
    [
        pytest.param("barbarian", {"language": "amaric"}, id="foreign native language"),
        pytest.param("barbarian", {"extra_languages": ["jurka"]}, id="no diplomat"),
        pytest.param("civilised", {"extra_languages": ["jurka", "urgic", "pictish"]}, id="three more"),
        pytest.param("civilised", {"extra_languages": ["amaric"]}, id="already spoken"),
    ],
)
def test_languages_beyond_the_allowance_are_refused(table, origin, choices):
    with table.refuses("illegal_language"):
        propose(table, origin, **choices)


def test_a_diplomat_picks_two_more_languages_from_anywhere_now_or_later(table):
    ysolde = create(table, "civilised", extra_languages=["jurka"])

    learn_languages(table.game, ysolde, ["askavian"])

    assert ysolde.languages == ["thyrenian", "amaric", "jurka", "askavian"]
    with table.refuses("illegal_language"):
        learn_languages(table.game, ysolde, ["pictish"])
