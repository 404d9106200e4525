import asyncio
from datetime import timedelta

import pytest

from campaigns.hearing.gathering import seconds_to_gather
from campaigns.hearing.waiting import Wait, begin_call, call_and_wait
from tests.campaigns.table import FAIL, PASS, STAKES


@pytest.fixture
def narrator(table, ysolde, bran):
    table.narrator.table_read()
    table.narrator.table_post(text="Welcome.")
    return table.narrator


def test_a_read_holds_back_until_everyone_has_spoken(narrator, ysolde, bran):
    ysolde.table_post(text="I climb.")
    assert isinstance(begin_call(narrator.caller, "table_read", {}), Wait)

    bran.table_post(text="I follow.")

    heard = begin_call(narrator.caller, "table_read", {})["heard"]
    assert [(each["said"], "repeat" in each) for each in heard] == [("I climb.", False), ("I follow.", False)]


def test_a_read_that_will_not_wait_names_who_is_yet_to_act(narrator, ysolde):
    ysolde.table_post(text="I climb.")

    read = begin_call(narrator.caller, "table_read", {"wait_seconds": 0})

    assert read["yet_to_act"] == ["bran"]
    assert f"wait for bran first, call table_read with since {read['cursor']}" in read["next_step"]
    assert seconds_to_gather(narrator.caller) == 0


def test_a_whisper_waits_for_nobody(narrator, ysolde):
    ysolde.table_post(text="I palm it.", to="gm")

    assert seconds_to_gather(narrator.caller) == 0


def test_a_commit_after_its_post_asks_for_no_second_one(narrator, ysolde):
    ysolde.table_post(text="I climb.")
    assert narrator.commits()["next_step"] == "Listen with table_read."
    assert "already_done" not in narrator.table_read()

    assert narrator.commits(public_summary="She is up.")["next_step"].startswith("Narrate")
    assert narrator.table_read()["already_done"][-1] == "Committed: She is up."


def test_good_night_is_the_last_word(narrator):
    narrator.commits()
    narrator.session_close(session_title="One", public_summary="Done.")

    assert narrator.table_post(text="Good night.")["next_step"].startswith("The session is closed")
    assert narrator.table_post(text="Welcome back.")["next_step"] == "Listen with table_read."


def test_a_pending_roll_is_the_only_next_step(narrator, ysolde, bran):
    narrator.roll_request(character_id="ysolde", attribute="DEX", **STAKES)
    bran.table_post(text="I watch.")

    step = narrator.table_read()["next_step"]

    assert ("narrate no outcome yet" in step, "Resolve" in step) == (True, False)


def test_a_phones_attack_tells_what_the_foe_has_left_and_why_doom_shrank(table, narrator, ysolde):
    monk = table.foe("Monk", level=1)
    narrator.combat_start(
        pc_ids=["ysolde"], npc_ids=[monk], initial_ranges={monk: "close"}, **STAKES, dice=[PASS, PASS]
    )
    ysolde.combat_attack(attacker_id="ysolde", target_id=monk, dice=[PASS, 2])
    ysolde.combat_attack(attacker_id="ysolde", target_id=monk, dice=[1, FAIL])

    read = narrator.table_read()

    assert read["foes_hp"] == {monk: 5 - 2}
    assert read["heard"][-1]["facts"][-1].startswith("Rolled for ysolde: Doom (repeat")


@pytest.mark.django_db(transaction=True)
def test_a_silent_player_holds_a_read_back_only_for_a_moment(narrator, ysolde, monkeypatch):
    monkeypatch.setattr("campaigns.hearing.gathering.GATHERING", timedelta(seconds=1))
    ysolde.table_post(text="I climb.")

    read = asyncio.run(asyncio.wait_for(call_and_wait(narrator.caller, "table_read", {"wait_seconds": 50}), 20))

    assert (read["heard"][0]["said"], read["yet_to_act"]) == ("I climb.", ["bran"])


def test_a_post_warns_of_a_deed_that_crossed_it(narrator, ysolde):
    ysolde.table_post(text="I look about.")
    narrator.table_read()
    assert "warnings" not in narrator.table_post(text="Mist.")

    ysolde.table_post(text="I leap.")

    assert "table_read" in narrator.table_post(text="A gap yawns.")["warnings"][0]
