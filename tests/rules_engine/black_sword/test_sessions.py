from rules_engine.black_sword.sessions import close_session


def test_a_story_is_recorded_by_its_title_for_those_who_earned_it(table, ysolde, bran):
    assert close_session(table.game, "The drowned bell", [(ysolde, 1), (bran, 0)]) == [ysolde]
    assert (ysolde.story_titles, bran.story_titles) == (["The drowned bell"], [])


def test_only_survivors_earn_a_story_and_each_is_named_once(table, ysolde, bran):
    bran.dies()

    with table.refuses("character_dead"):
        close_session(table.game, "The drowned bell", [(ysolde, 1), (bran, 1)])
    with table.refuses("named_twice"):
        close_session(table.game, "The drowned bell", [(ysolde, 1), (ysolde, 1)])


def test_a_fight_waits_for_the_next_session(table, ysolde, ghoul):
    table.fight(ghoul, ysolde)

    close_session(table.game, "The drowned bell", [])

    assert table.active is ghoul
    assert table.warned("still under way")
