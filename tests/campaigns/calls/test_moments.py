import pytest

from tests.campaigns.table import FAIL, PASS

CLIMB = {"character_id": "ysolde", "attribute": "DEX"}
STAB = {"attacker_id": "ysolde", "target_id": "ghoul"}


def why_stale(seat, moment):
    refusal = seat.refused("attribute_test", **CLIMB, moment=moment)
    assert refusal.code == "stale_page"
    return refusal.message


@pytest.mark.parametrize("move", [{"scene_title": "The crypt"}, {"location_id": "crypt", "scene_title": "Docks"}])
def test_a_page_outlasts_a_commit_but_not_its_scene(gm, ysolde, move):
    gm.commits(location_id="docks")
    drawn = ysolde.opens().moment
    gm.commits(visible_changes="It rains.")
    assert ysolde.attribute_test(**CLIMB, moment=drawn, dice=[PASS])["ok"]

    gm.commits(**move)

    assert why_stale(ysolde, drawn).startswith("The scene has moved on")


def test_a_stale_page_is_told_how_the_fight_has_moved(table, gm, ysolde):
    at_peace = ysolde.opens().moment
    table.fight(table.foe(), table.foe("Xyzzy", hidden=True))
    assert why_stale(ysolde, at_peace).startswith("A fight has begun")

    first_action = ysolde.opens().moment
    ysolde.combat_attack(**STAB, moment=first_action, dice=[FAIL])
    assert "Actions left: 1" in why_stale(ysolde, first_action)

    gm.combat_end_turn()
    gm.combat_end_turn()
    assert "it is now Unseen foe's" in why_stale(ysolde, first_action)

    gm.combat_close()
    assert why_stale(ysolde, first_action).startswith("The fight is over")


def test_a_resent_form_gets_its_result_though_it_moved_play_on(table, ysolde):
    table.fight(table.foe())
    form = STAB | {"moment": ysolde.opens().moment, "key": "k"}

    assert ysolde.combat_attack(**form, dice=[FAIL]) == ysolde.combat_attack(**form)


def test_a_moment_that_no_page_gave_is_only_stale(ysolde):
    assert why_stale(ysolde, "a.b.c.d.e")
