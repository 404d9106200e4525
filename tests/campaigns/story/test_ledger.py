import pytest

from campaigns.models import Outcome
from tests.campaigns.table import FAIL, PASS, STAKES

CLIMB = {"character_id": "ysolde", "attribute": "DEX"}


def owed(seat):
    return [outcome["realized"] for outcome in seat.status().get("uncommitted_fiction", [])]


@pytest.mark.parametrize(("face", "branch"), [(PASS, "stakes_success"), (FAIL, "stakes_failure")])
def test_the_branch_that_came_true_waits_in_the_ledger(narrator, ysolde, face, branch):
    narrator.attribute_test(**CLIMB, **STAKES, stakes_hidden="She is followed.", dice=[face])

    assert owed(narrator) == [STAKES[branch]]
    assert narrator.status()["uncommitted_fiction"][0]["hidden"] == "She is followed."
    assert owed(ysolde) == []


def test_a_test_without_stakes_owes_nothing(narrator, ysolde):
    ysolde.attribute_test(**CLIMB, dice=[FAIL])

    assert owed(narrator) == []


def test_a_scene_commit_ratifies_all_that_is_owed(narrator, ysolde):
    narrator.attribute_test(**CLIMB, **STAKES, dice=[PASS])
    narrator.attribute_test(**CLIMB, **STAKES, dice=[FAIL])

    assert narrator.commits()["changed"] == {"outcomes_ratified": 2}
    assert owed(narrator) == []


def test_the_runtime_waives_outcomes_out_of_the_players_sight_and_they_stay_on_record(table, narrator, ysolde):
    narrator.attribute_test(**CLIMB, **STAKES, dice=[PASS])

    result = table.runtime.ledger_settle(reason="Nothing lasting.")

    assert [outcome["realized"] for outcome in result["waived"]] == ["She is over."]
    assert owed(narrator) == []
    assert Outcome.objects.get().status == "waived"
    assert ysolde.events()[-1]["tool"] == "attribute_test"


def test_a_shrinking_resource_is_owed_even_without_stakes(gm, ysolde):
    gm.character_update(character_id="ysolde", set_resources=[{"name": "Torches", "die": "d6"}])

    ysolde.usage_roll(owner_id="ysolde", resource_id="torches", dice=[2])

    assert owed(gm) == ["steps down to d4"]


def test_the_stakes_of_a_fight_fall_due_when_it_ends(table, narrator, ysolde):
    table.fight(table.foe(), stakes_success="The crypt is theirs.", stakes_failure="They are eaten.")
    assert owed(narrator) == []

    ysolde.combat_attack(attacker_id="ysolde", target_id="ghoul", dice=[PASS, 5])

    assert owed(narrator) == ["The crypt is theirs."]
    assert "eaten" not in ysolde.knows()
