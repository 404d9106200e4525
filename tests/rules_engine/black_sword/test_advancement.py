import pytest

from rules_engine.black_sword.advancement import advance, award_stories, may_advance
from rules_engine.black_sword.sessions import close_session
from rules_engine.black_sword.tables import GIFTS
from rules_engine.black_sword.terms import Attribute, Die

STR, DEX, CON = Attribute.STR, Attribute.DEX, Attribute.CON
CAREER = {
    2: ([STR], None),
    3: ([], "paranoid"),
    4: ([STR, DEX], None),
    5: ([], "meditation"),
    6: ([CON], None),
    7: ([], "will-to-live"),
    8: ([STR, CON], None),
    9: ([], "bloodlust"),
    10: ([], None),
}


def ready_for(table, level, **sheet):
    return table.hero("Ysolde", level=level - 1, stories=level - 1, **sheet)


def test_a_whole_career_takes_nine_stories_and_spends_none(table, ysolde):
    hit_points = []
    for increases, gift in CAREER.values():
        with table.refuses("not_enough_stories"):
            advance(table.game, ysolde, increases, gift)
        assert close_session(table.game, "An adventure", [(ysolde, 1)]) == [ysolde]
        assert ysolde.doom_die is Die.D6
        advance(table.game, ysolde, increases, gift)
        hit_points.append(ysolde.hp_max)

    assert hit_points == [11, 12, 13, 14, 15, 16, 17, 18, 18]
    assert (ysolde.level, ysolde.stories, ysolde.doom_die) == (10, 9, Die.D8)
    assert (ysolde.strength, ysolde.dexterity, ysolde.constitution) == (13, 11, 12)
    assert ysolde.gifts == ["paranoid", "meditation", "will-to-live", "bloodlust"]


@pytest.mark.parametrize(("level", "total"), list(enumerate([1, 3, 6, 10, 15, 21, 28, 36, 45], start=1)))
def test_at_the_slow_pace_each_level_asks_for_that_many_new_stories(table, level, total):
    table.game.slow_advancement = True

    assert may_advance(table.game, table.hero("Ysolde", level=level, stories=total))
    assert not may_advance(table.game, table.hero("Bran", level=level, stories=total - 1))


def test_ten_is_the_last_level(table):
    ysolde = table.hero("Ysolde", level=10, stories=99)

    assert not may_advance(table.game, ysolde)
    with table.refuses("top_level"):
        advance(table.game, ysolde, [], None)


@pytest.mark.parametrize("level", CAREER)
@pytest.mark.parametrize("gift", [None, "resourceful"])
def test_a_level_accepts_no_choices_but_its_own(table, level, gift):
    ysolde = ready_for(table, level)
    due, gift_due = CAREER[level]

    for increases in ([], [STR], [STR, STR], [STR, DEX], [STR, DEX, CON]):
        if not (len(increases) == len(set(increases)) == len(due) and bool(gift) == bool(gift_due)):
            with table.refuses("illegal_advancement"):
                advance(table.game, ysolde, increases, gift)


def test_an_attribute_can_reach_18_but_not_pass_it(table):
    ysolde = ready_for(table, 2, strength=18, dexterity=17)

    with table.refuses("illegal_advancement"):
        advance(table.game, ysolde, [STR], None)
    advance(table.game, ysolde, [DEX], None)

    assert ysolde.dexterity == 18


@pytest.mark.parametrize("gift", GIFTS)
def test_any_gift_may_be_taken_but_only_once(table, gift):
    ysolde = ready_for(table, 3)

    advance(table.game, ysolde, [], gift)

    assert ysolde.gifts == [gift]
    ysolde.level = ysolde.stories = 4
    with table.refuses("illegal_advancement"):
        advance(table.game, ysolde, [], gift)


def test_more_constitution_adds_no_hit_points_but_improves_short_rests(table):
    ysolde = ready_for(table, 2, constitution=11, hp=1, hp_max=11)

    advance(table.game, ysolde, [CON], None)

    assert (ysolde.hp, ysolde.hp_max) == (2, 12)
    assert table.short_rest(ysolde)[0].hp_regained == 6


@pytest.mark.parametrize(("before", "after"), [(Die.D4, Die.D8), (Die.DEPLETED, Die.DEPLETED)])
def test_the_last_level_makes_doom_a_d8_but_does_not_save_the_doomed(table, before, after):
    ysolde = ready_for(table, 10, doom_die=before)

    advance(table.game, ysolde, [], None)
    assert ysolde.doom_die is after

    table.long_rest(ysolde)
    assert ysolde.doom_die is Die.D8


def test_nobody_gains_a_level_while_fighting_helpless_or_dead(table, ghoul):
    ysolde = ready_for(table, 2)
    table.fight(ysolde, ghoul)
    with table.refuses("combat_active"):
        advance(table.game, ysolde, [STR], None)
    ysolde.falls()
    with table.refuses("character_helpless"):
        advance(table.game, ysolde, [STR], None)
    ysolde.rolls_helpless(helpless=6)
    with table.refuses("character_dead"):
        advance(table.game, ysolde, [STR], None)
    assert not may_advance(table.game, ysolde)


def test_a_replacement_is_granted_stories_and_climbs_to_the_dead_heros_level(table, bran):
    award_stories(table.game, bran, 3)

    while may_advance(table.game, bran):
        advance(table.game, bran, *CAREER[bran.level + 1])

    assert bran.level == 4


def test_stories_given_in_error_can_be_taken_back_down_to_none(table, ysolde):
    award_stories(table.game, ysolde, 2)

    with table.refuses("not_enough_stories"):
        award_stories(table.game, ysolde, -3)
    award_stories(table.game, ysolde, -2, "A correction")

    assert (ysolde.stories, ysolde.story_titles) == (0, [])
