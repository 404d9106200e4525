import pytest

from tests.campaigns.table import FAIL, PASS, STAKES

CLIMB = {"character_id": "ysolde", "attribute": "DEX"}


@pytest.mark.parametrize(("face", "outcome"), [(1, "critical_success"), (9, "success"), (10, "failure")])
def test_a_test_must_come_in_under_the_score(ysolde, face, outcome):
    result = ysolde.attribute_test(**CLIMB, dice=[face])

    assert result["outcome"] == outcome
    assert result["roll"] == {"dice": [face], "selected": face, "modifier": 0, "total": face, "target": 10}


def test_a_critical_failure_rolls_doom(ysolde):
    result = ysolde.attribute_test(**CLIMB, dice=[20, 2])

    assert result["doom"] == {"rolled": [2], "before": "d6", "after": "d4"}
    assert ysolde.sheet()["doom_die"] == "d4"


@pytest.mark.parametrize("opposed", [{"opponent_level": 4}, {"target_id": "ogre"}])
def test_a_stronger_opponent_adds_the_difference_in_level(table, gm, ysolde, opposed):
    table.foe("Ogre", level=4)

    assert gm.attribute_test(**CLIMB, **opposed, dice=[7])["roll"]["total"] == 10


def test_an_opponent_cannot_have_two_levels(table, gm, ysolde):
    refusal = gm.refused("attribute_test", **CLIMB, target_id=table.foe("Ogre", level=4), opponent_level=2)

    assert refusal.code == "conflicting_arguments"


def test_a_test_on_ones_own_turn_spends_an_action(table, ysolde):
    table.fight(table.foe())

    first, second = (ysolde.attribute_test(**CLIMB, dice=[PASS])["combat_action"] for _ in range(2))

    assert (first["turn_advanced"], second["turn_advanced"], second["next_actor"]) == (False, True, "ghoul")


def test_success_at_a_cost_pays_the_stakes_of_failure(narrator, ysolde):
    result = narrator.attribute_test(**CLIMB, **STAKES, failure_mode="success_at_cost", dice=[FAIL])

    assert (result["outcome"], result["realized"]["text"]) == ("failure", STAKES["stakes_failure"])
    assert "cost" in result["summary"]


def test_a_failure_that_the_gm_is_to_judge_is_left_for_the_narrator_to_name(narrator, ysolde):
    result = narrator.attribute_test(**CLIMB, **STAKES, failure_mode="gm_choice", dice=[FAIL])

    assert result["outcome"] == "failure"
    assert "cost" in result["warnings"][0]


def test_a_group_succeeds_when_half_do(narrator, ysolde, bran):
    result = narrator.group_test(
        character_ids=["ysolde", "bran"], attribute="DEX", advantage_character_ids=["bran"], **STAKES, dice=[15, 16, 5]
    )

    assert (result["outcome"], result["successes"]) == ("success", 1)
    assert [member["roll"]["dice"] for member in result["individual"]] == [[15], [16, 5]]


def test_only_those_testing_can_have_an_edge(gm, ysolde, bran):
    refusal = gm.refused("group_test", character_ids=["ysolde"], attribute="DEX", advantage_character_ids=["bran"])

    assert refusal.code == "not_in_group"


def test_a_resource_shrinks_until_it_is_gone(gm, ysolde):
    gm.character_update(character_id="ysolde", set_resources=[{"name": "Torches", "die": "d6"}])
    torches = {"owner_id": "ysolde", "resource_id": "Torches"}

    dice = [ysolde.usage_roll(**torches, dice=[face])["resource"]["die"] for face in (3, 2, 1)]

    assert dice == ["d6", "d4", "depleted"]
    assert ysolde.refused("usage_roll", **torches).code == "resource_depleted"


def test_doom_is_rolled_called_on_and_restored(gm, ysolde):
    assert gm.doom_roll(character_id="ysolde", dice=[3])["doom"]["after"] == "d6"

    called = gm.doom_roll(character_id="ysolde", mode="call_on_doom", dice=[5])

    assert (called["subtract_from_test"], called["doom"]["after"]) == (5, "d4")
    assert gm.doom_roll(character_id="ysolde", mode="restore")["doom"] == {"before": "d4", "after": "d6"}


def test_a_test_may_be_aimed_at_a_person_who_has_no_level(narrator, ysolde):
    narrator.commits(persons=[{"name": "Clerk"}])

    assert ysolde.attribute_test(**CLIMB, target_id="Clerk", dice=[PASS])["roll"]["modifier"] == 0
    assert narrator.refused("combat_start", pc_ids="ysolde", npc_ids="clerk").code == "not_an_npc"


def test_the_result_and_the_feed_say_which_background_changed_a_roll(table, onlooker):
    urchin = table.hero("Ysolde", backgrounds=["scout", "shaman", "street-urchin"])

    result = urchin.attribute_test(**CLIMB, category="stealth", dice=[FAIL, PASS])

    assert result["outcome"] == "success"
    assert result["effects"] == onlooker.events()[-1]["throws"][0]["effects"] == ["Advantage: Street urchin"]
