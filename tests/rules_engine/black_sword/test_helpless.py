import pytest

from rules_engine.black_sword.sessions import close_session
from rules_engine.black_sword.terms import Armour, Attribute, CharacterStatus


@pytest.fixture
def fallen(ysolde):
    ysolde.falls()
    return ysolde


@pytest.mark.parametrize(
    "attempt",
    [
        pytest.param(lambda hero: hero.tests(), id="act"),
        pytest.param(lambda hero: hero.dodges(damage=3), id="defend"),
        pytest.param(lambda hero: hero.table.short_rest(hero), id="short rest"),
        pytest.param(lambda hero: hero.table.long_rest(hero), id="long rest"),
        pytest.param(lambda hero: hero.is_healed(5), id="be healed"),
        pytest.param(lambda hero: hero.takes(5), id="be hurt"),
        pytest.param(lambda hero: hero.burns("d4"), id="catch fire"),
    ],
)
def test_nothing_happens_to_the_helpless_until_they_face_the_table(table, fallen, attempt):
    with table.refuses("character_helpless"):
        attempt(fallen)


def test_only_the_helpless_face_the_table(table, ysolde):
    with table.refuses("not_helpless"):
        ysolde.rolls_helpless()
    ysolde.dies()
    with table.refuses("character_dead"):
        ysolde.rolls_helpless()


def test_a_scratch_leaves_a_scar_and_a_d4_of_hit_points(fallen):
    assert fallen.rolls_helpless(helpless=1, hp=3).outcome == "scratched"
    assert (fallen.status, fallen.hp, fallen.scars, fallen.conditions) == (CharacterStatus.OK, 3, 1, [])


def test_a_survivor_regains_no_more_than_their_maximum(fallen):
    fallen.hp_max = 2

    fallen.rolls_helpless(helpless=1, hp=4)

    assert fallen.hp == 2


@pytest.mark.parametrize(
    ("face", "left"),
    [
        (1, ([], ["rope", "rope"], "light", True)),
        (2, (["sword"], ["rope"], "light", True)),
        (3, (["sword"], ["rope"], "light", True)),
        (4, (["sword"], ["rope", "rope"], "none", True)),
        (5, (["sword"], ["rope", "rope"], "light", False)),
    ],
)
def test_a_near_miss_destroys_one_copy_of_any_one_possession_but_no_coins(fallen, face, left):
    fallen.equipment, fallen.armour, fallen.shield, fallen.coins = ["rope", "rope"], Armour.LIGHT, True, 30

    assert fallen.rolls_helpless(helpless=2, item_d5=face, hp=1).outcome == "missed"
    assert (fallen.weapons, fallen.equipment, fallen.armour, fallen.shield) == left
    assert fallen.coins == 30


@pytest.mark.parametrize("weapons", [["sword"], []])
def test_with_one_possession_or_none_there_is_nothing_to_draw(fallen, weapons):
    fallen.weapons = weapons

    fallen.rolls_helpless(helpless=2, hp=1)

    assert (fallen.weapons, fallen.hp) == ([], 1)


def test_the_impaired_are_hindered_only_in_dexterity(fallen):
    assert fallen.rolls_helpless(helpless=3, hp=1).outcome == "impaired"
    assert fallen.tests(Attribute.DEX, d20=(3, 12)).roll.selected == 12
    assert fallen.tests(Attribute.STR, d20=3).roll.selected == 3


def test_the_injured_are_hindered_in_every_test_but_not_in_damage(table, fallen, ghoul):
    assert fallen.rolls_helpless(helpless=4, hp=1).outcome == "injured"
    assert [fallen.tests(attribute, d20=(3, 12)).roll.selected for attribute in Attribute] == [12] * 6

    table.starts_fight([fallen], [ghoul], initiative=(2, 3))
    assert fallen.shoots(ghoul, d20=(2, 3), damage=6).damage == 6


@pytest.mark.parametrize("face", [3, 4])
def test_a_wound_does_not_stack_outlasts_any_rest_and_mends_when_the_session_closes(table, ysolde, face):
    for _ in range(2):
        ysolde.falls()
        ysolde.rolls_helpless(helpless=face, hp=1)

    table.short_rest(ysolde)
    table.long_rest(ysolde)
    assert len(ysolde.conditions) == 1

    close_session(table.game, "The barrow", [])
    assert ysolde.conditions == []


@pytest.mark.parametrize(("face", "scores"), [(1, (9, 10)), (3, (9, 10)), (4, (10, 9)), (6, (10, 9))])
def test_the_butchered_lose_a_point_of_strength_or_dexterity(fallen, face, scores):
    assert fallen.rolls_helpless(helpless=5, wound=face, hp=2).outcome == "butchered"
    assert (fallen.strength, fallen.dexterity) == scores


def test_no_attribute_drops_below_1(fallen):
    fallen.strength = 1

    fallen.rolls_helpless(helpless=5, wound=1, hp=2)

    assert fallen.strength == 1


def test_a_six_kills_and_the_game_master_hears_what_level_a_replacement_gets(table, fallen):
    fallen.level = 4

    assert fallen.rolls_helpless(helpless=6).outcome == "killed"
    assert (fallen.status, fallen.hp) == (CharacterStatus.DEAD, 0)
    assert table.warned("level 4")


def test_a_hero_who_recovers_during_a_fight_stays_out_of_it_but_joins_the_next(table, ysolde, bran, ghoul):
    table.fight(ghoul, ysolde, bran)
    ysolde.falls()

    ysolde.rolls_helpless(helpless=1, hp=4)

    with table.refuses("not_in_combat"):
        ysolde.dodges(ghoul)
    ghoul.ends_turn()
    assert table.active is bran
    bran.falls()
    assert table.game.fight is None
    table.fight(ysolde, ghoul)
    assert table.active is ysolde
