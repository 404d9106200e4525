import pytest

from campaigns.models import LogEntry, RefusedCall
from campaigns.roles import Role
from tests.campaigns.table import FAIL, PASS, Seat, Table

CLIMB = {"character_id": "ysolde", "attribute": "DEX"}


def test_an_entry_keeps_who_called_the_arguments_the_dice_and_the_result(ysolde):
    result = ysolde.attribute_test(character_id="ysolde", attribute="dexterity", dice=[PASS])

    entry = LogEntry.objects.get(seq=result["seq"])
    assert (entry.role, entry.caller) == ("player", f"token:{ysolde.caller.token_id}")
    assert (entry.arguments, entry.result) == (CLIMB, result)
    assert entry.throws[0]["dice"] == [{"sides": 20, "face": PASS}]


def test_each_campaign_has_its_own_numbers_and_its_own_cast(narrator, ysolde):
    other = Table()

    assert other.narrator.commits()["seq"] == 1
    assert other.narrator.refused("character_sheet", character_id="ysolde").code == "unknown_character"
    assert "ysolde" not in other.narrator.knows()


def test_a_refusal_after_a_die_was_drawn_shows_nothing_and_uses_no_number(gm, ysolde):
    before = gm.events()

    gm.refused("attribute_test", **CLIMB, call_on_doom=True, faces="3,21")

    assert gm.events() == before
    assert gm.commits()["seq"] == len(before) + 1


def test_only_the_narrators_latest_refusals_are_kept(table, ysolde):
    other = Table()
    other.runtime.refused("rest")
    for number in range(RefusedCall.KEPT + 2):
        table.narrator.refused(f"tool{number}")
    ysolde.refused("rest")
    table.gm.refused("rest")

    kept = RefusedCall.objects.filter(campaign=table.campaign).order_by("pk")
    assert [call.tool for call in kept] == [f"tool{number + 2}" for number in range(RefusedCall.KEPT)]
    assert RefusedCall.objects.get(campaign=other.campaign).error == "missing_argument"


def test_a_tool_name_that_cannot_be_stored_is_still_only_unknown(narrator):
    assert narrator.refused("\ud800\x00").code == "unknown_tool"


def test_a_repeated_key_gets_the_first_result_and_rolls_nothing(ysolde):
    first = ysolde.attribute_test(**CLIMB, key="k", dice=[FAIL])

    assert ysolde.attribute_test(character_id="ysolde", attribute="dex", disadvantage=False, key="k") == first
    assert LogEntry.objects.filter(tool="attribute_test").count() == 1


def test_a_repeat_is_answered_even_when_the_call_would_now_be_refused(table, ysolde):
    table.fight(table.foe())
    first = ysolde.combat_end_turn(key="k")

    assert ysolde.combat_end_turn(key="k") == first


def test_a_key_cannot_be_used_for_another_call(ysolde):
    ysolde.attribute_test(**CLIMB, key="k", dice=[FAIL])

    assert ysolde.refused("attribute_test", **CLIMB, disadvantage=True, key="k").code == "idempotency_key_reused"
    assert ysolde.refused("combat_end_turn", key="k").code == "idempotency_key_reused"


def test_a_key_belongs_to_its_caller(table, narrator):
    second_narrator = Seat(table.campaign, Role.NARRATOR)

    assert [seat.commits(key="k")["seq"] for seat in (narrator, second_narrator, narrator)] == [1, 2, 1]


def test_a_refused_call_does_not_use_up_its_key(table, gm):
    gm.refused("attribute_test", **CLIMB, key="k")
    table.hero("Ysolde")

    assert gm.attribute_test(**CLIMB, key="k", dice=[PASS])["ok"]


@pytest.mark.parametrize("key", ["k" * 256, "a\x00", "\ud800"], ids=["long", "nul", "surrogate"])
def test_an_unusable_key_is_refused(gm, key):
    assert gm.refused("scene_commit", public_summary="On.", key=key).code == "invalid_idempotency_key"
