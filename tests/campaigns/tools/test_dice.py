import json

import pytest
from django.template.loader import render_to_string

from campaigns.audiences.shapes import Event
from campaigns.calls.commit import call_tool
from campaigns.feed.frames import read_batch
from campaigns.models import LogEntry
from rules_engine.calls.encoded import json_text
from tests.dice import SeededDice
from tests.rules_engine.dice.calling import call

ROLLS = [
    ("dice_roll", {"expression": "2d6"}, [3, 4]),
    ("l5r4_roll", {"rolled": 2, "kept": 1}, [3, 4]),
    ("l5r5_roll", {"ring": 1, "skill": 1}, [3, 4]),
    ("symbol_roll", {"boost": 2}, [3, 4]),
]
every_roll = pytest.mark.parametrize(("tool", "arguments", "dice"), ROLLS, ids=[tool for tool, *_ in ROLLS])


@every_roll
def test_a_roll_keeps_the_stand_alone_result_and_reaches_the_feed(ysolde, onlooker, tool, arguments, dice):
    result = ysolde.call(tool, dice=dice, **arguments)

    event = onlooker.events()[-1]
    assert result == call(tool, dice, **arguments) | {"ok": True, "summary": event["summary"], "seq": event["seq"]}
    assert event["summary"].startswith("Ysolde rolls ")
    assert [die["face"] for die in event["throws"][0]["dice"]] == dice


@every_roll
def test_a_secret_roll_is_seen_only_by_referees(narrator, gm, onlooker, tool, arguments, dice):
    before = onlooker.knows()

    narrator.call(tool, dice=dice, secret=True, **arguments)

    assert onlooker.knows() == before
    assert (gm.events()[-1]["tool"], gm.events()[-1]["secret"]) == (tool, True)


@every_roll
def test_players_may_not_hide_dice_and_only_the_gm_may_name_faces(table, ysolde, tool, arguments, dice):
    for seat, extra in ((ysolde, {"secret": True}), (ysolde, {"faces": dice}), (table.narrator, {"faces": dice})):
        assert seat.refused(tool, **arguments, **extra).code == "forbidden_argument"

    result = table.gm.call(tool, faces=[*dice, 1], **arguments)

    assert (result["by_hand"], result["unused_faces"], ysolde.events()[-1]["by_hand"]) == (True, [1], True)


def test_a_huge_roll_is_told_stored_and_repeated_in_full(gm):
    dice = [1, 2, 3, 4, 5, 6] * 50
    asked = {"expression": "300d6kh9 # avalanche", "dc": 54}

    told = json.loads(json_text(gm.call("dice_roll", dice=dice[2:], key="once", faces="1,2", **asked)))

    assert told.items() >= (call("dice_roll", dice, **asked) | {"by_hand": True}).items()
    assert LogEntry.objects.get(seq=told["seq"]).result == told
    assert gm.call("dice_roll", dice=[1] * 298, key="once", faces="1,2", **asked) == told


def test_faces_that_a_huge_roll_does_not_need_are_reported(gm):
    assert gm.call("dice_roll", expression="300d6", faces="2," * 300 + "5")["unused_faces"] == [5]


def test_showing_a_roll_never_loads_its_list_of_dice(ysolde, gm, narrator, monkeypatch):
    ysolde.call("dice_roll", dice=[6] * 300, expression="300d6 # avalanche")
    loaded, loads = [], json.loads
    monkeypatch.setattr(json, "loads", lambda text, **options: loaded.append(text) or loads(text, **options))

    [frames] = read_batch(gm.caller.campaign_id, 0, [gm.caller]).frames.values()
    shown = frames[-1].text, gm.events()[-1]["summary"], narrator.table_read()["heard"][-1]["said"]

    assert all("avalanche" in each for each in shown)
    assert loaded
    assert not any("rerolled" in text for text in loaded)


def test_damage_cannot_hold_the_table_up_with_dice_that_never_stop(ysolde, narrator):
    endless = f"500d20!{','.join(map(str, range(2, 21)))}"

    refusal = narrator.refused("character_update", character_id="ysolde", reason="A rockfall.", damage=endless)

    assert (refusal.code, "2,000 dice" in refusal.message) == ("invalid_amount", True)


def test_odds_write_nothing(onlooker):
    entries = LogEntry.objects.count()

    assert onlooker.dice_odds(expression="d4", dc=4)["chance"] == 0.25
    assert LogEntry.objects.count() == entries


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("dice_roll", {"expression": "+".join([f"500d40!{','.join(map(str, range(2, 41)))}"] * 4)}),
        ("dice_roll", {"expression": "+".join(["6d6"] * 250)}),
        ("dice_roll", {"expression": "500d1000000 # " + "x" * 980}),
        ("symbol_roll", {"boost": 20, "ability": 20, "difficulty": 20, "challenge": 20, "label": "x" * 1000}),
    ],
)
def test_the_largest_rolls_stay_light_in_the_feed_and_say_what_is_left_out(onlooker, tool, arguments):
    call_tool(onlooker.caller, tool, arguments, dice=SeededDice())

    event = onlooker.events()[-1]
    html = render_to_string("campaigns/parts/event.html", {"event": Event(**event)})
    assert max(len(json.dumps(event)), len(html)) < 10_000
    assert len(event["summary"]) < 400
    assert " more</" in html
