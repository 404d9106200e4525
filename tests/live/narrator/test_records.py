"""What outlasts a turn, and what stays between the narrator and one player."""

import json

from tests.live.narrator.game import CLIMB, COMMIT, section
from tests.live.narrator.provider import Failure, calls


def test_what_is_told_without_a_roll_is_committed_too(game):
    game.model.scripts_every_record = True
    promise = "Ysolde has sworn to bring back the ring."
    record = calls("scene_commit", public_summary="An oath.", visible_changes=[promise])
    game.model.will("He takes her oath.", calls("scene_commit"), record)
    game.ysolde("table_post", text="I swear to find the ring.")

    game.narrate()

    assert game.endings(1) == ["done"]
    assert section(game.model.read(1), "narration") == ["He takes her oath."]
    assert "table_post" not in game.model.read(1)
    assert promise in json.dumps(game.gm("recall", query="ring"))


def test_the_record_keeper_is_shown_what_the_turn_committed_and_may_add_nothing(game):
    game.model.scripts_every_record = True
    walk = calls("scene_commit", public_summary="They walk on.", in_game_time_delta_minutes=30)
    game.model.will(walk, "The road is long.", "It is all on record.")
    game.ysolde("table_post", text="We walk on.")

    game.narrate()

    assert game.endings(1) == ["done"]
    assert [each["in_game_time_delta_minutes"] for each in section(game.model.read(), "committed")] == [30]
    assert game.events("ledger_settle") == []


def test_a_whispered_deed_is_rolled_and_told_in_private(game):
    game.model.will(calls("roll_request", **CLIMB), "Roll for it.", "You are unseen.", "Trifle.")
    game.ysolde("table_post", text="I slip over the wall.", to="gm")
    game.narrate()
    game.endings(1)

    game.ysolde("roll_answer", request_id=game.ysolde("campaign_status")["requests"][0]["id"])

    assert game.endings(2) == ["done", "done"]
    assert (game.narrations(game.ysolde), game.narrations(game.bran)) == (["Roll for it.", "You are unseen."], [])
    assert "slick" not in json.dumps(game.events(seen_by=game.bran))


def test_a_model_may_choose_to_ask_a_whisperer_for_an_open_roll(game):
    game.model.will(calls("roll_request", **CLIMB, secret=False), "Roll for it.")
    game.ysolde("table_post", text="I climb, in full view.", to="gm")

    game.narrate()

    assert game.endings(1) == ["done"]
    assert len(game.events("roll_request", game.bran)) == 1


def test_the_model_is_reminded_which_of_its_deeds_the_table_did_not_see(game):
    whisper = calls("table_post", text="You hear a click.", to="bran")
    game.model.will(
        calls("attribute_test", **CLIMB, secret=True), whisper, Failure(400), "All is still.", COMMIT, "Yes."
    )
    game.ysolde("table_post", text="I climb.")
    game.narrate()
    game.endings(1)

    game.ysolde("table_post", text="Well?")
    game.endings(2)
    game.ysolde("table_post", text="Is it?")

    assert game.endings(3) == ["rejected", "done", "done"]
    roll, post = section(game.model.read(3), "already_done")
    assert (roll["secret"], "whisper_to" in post) == (True, True)
    assert {"happened": roll["summary"], "secret": True} in section(game.model.read(), "recent")
