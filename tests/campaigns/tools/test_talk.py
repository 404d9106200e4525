import json

import pytest

from campaigns.feed.frames import read_batch
from campaigns.models import Character, LogEntry, Player
from campaigns.roles import Role
from tests.campaigns.table import AVERAGE, CONCEPT, PASS, Seat


def said(seat):
    return [event["text"] for event in seat.events() if "text" in event]


def pushed(listener, *others):
    """What the feed sends to one of several sockets."""
    callers = [seat.caller for seat in (listener, *others)]
    (frames,) = read_batch(listener.caller.campaign_id, 0, callers).frames.values()
    return [json.loads(frame.text).get("text") for frame in frames if frame.reaches(listener.caller)]


def test_a_secret_roll_is_pushed_whole_to_its_player_and_the_rest_hear_only_that_a_sheet_changed(table, gm, ysolde):
    bran = table.hero("Bran")
    asked = gm.roll_request(character_id="ysolde", attribute="DEX", secret=True)
    ysolde.roll_answer(request_id=asked["request_id"], call_on_doom=True, dice=[1, 5])

    (frames,) = read_batch(table.campaign.pk, asked["seq"] - 1, [ysolde.caller, bran.caller]).frames.values()

    sent = [[json.loads(each.text)["tool"] for each in frames if each.reaches(seat.caller)] for seat in (ysolde, bran)]
    assert sent == [["roll_request", "roll_answer"], ["hidden"]]


def test_the_table_hears_narration_and_declarations(narrator, ysolde, onlooker):
    narrator.table_post(text="The bell *tolls*.")
    ysolde.table_post(text="I draw my spear.")

    narration, declaration = onlooker.events()[-2:]
    assert (narration["role"], narration["speaker"]) == ("narrator", "The narrator")
    assert (declaration["role"], declaration["speaker"], declaration["speaker_id"]) == ("player", "Ysolde", "ysolde")
    assert said(onlooker) == ["The bell *tolls*.", "I draw my spear."]


def test_a_whisper_reaches_its_sender_its_hearer_and_the_referees(table, ysolde, bran, onlooker, client):
    cass = table.hero("Cass")
    ysolde.table_post(text="Watch Cass.", to="Bran")
    cass.table_post(text="I pocket the key.", to="GM")
    table.narrator.table_post(text="You smell smoke.", to="ysolde")

    heard = {
        ysolde: ["Watch Cass.", "You smell smoke."],
        bran: ["Watch Cass."],
        cass: ["I pocket the key."],
        onlooker: [],
    }
    for seat, texts in heard.items():
        url = f"/api/campaigns/{table.campaign.slug}/events/?since=3"
        page = client.get(url, headers={"Authorization": f"Bearer {seat.token}"}).json()
        assert said(seat) == [event["text"] for event in page["results"]] == pushed(seat, *heard)[3:] == texts
    assert [event["whisper_to"] for event in table.gm.events()[3:]] == ["Bran", "the GM", "Ysolde"]
    assert said(table.narrator) == said(table.gm) == pushed(table.gm)[3:]


def test_a_gm_looking_on_as_a_player_hears_no_whisper(gm, ysolde):
    gm.table_post(text="You smell smoke.", to="ysolde")

    gm.caller = gm.caller.as_onlooker()

    assert said(gm) == []


def test_a_whisper_to_an_unplayed_character_waits_for_their_player(table, gm, onlooker):
    gm.character_create(name="Cass", **CONCEPT, dice=AVERAGE)
    assert "No player holds" in gm.table_post(text="You are the heir.", to="cass")["warnings"][0]

    cass = Seat(table.campaign, Role.PLAYER, Character.objects.get())

    assert (said(cass), said(onlooker)) == (["You are the heir."], [])


def test_a_whisper_stays_with_the_player_who_heard_it(table, gm, ysolde):
    gm.table_post(text="You smell smoke.", to="ysolde")
    Player.objects.update(character=None)

    successor = Seat(table.campaign, Role.PLAYER, Character.objects.get())

    assert (said(ysolde), said(successor)) == (["You smell smoke."], [])


def test_a_whisper_to_nobody_is_not_said_aloud(ysolde):
    assert ysolde.refused("table_post", text="Psst.", to="Bron").code == "unknown_character"


@pytest.mark.parametrize("typed", ["The GM", "Ysolde", "The GM\u202e"])
def test_a_seats_name_passes_for_nobody(ysolde, onlooker, typed):
    Player.objects.filter(pk=onlooker.caller.player_id).update(name=typed)

    onlooker.table_post(text="You all die.")

    event = ysolde.events()[-1]
    assert (event["speaker"], event.get("speaker_id")) == (typed.rstrip("\u202e") + " (watching)", None)


def test_a_character_called_gm_neither_passes_for_the_gm_nor_overhears(table, ysolde):
    impostor = table.hero("GM")

    ysolde.table_post(text="I pocket the key.", to="gm")

    assert said(impostor) == []
    assert impostor.table_post(text="You all die.")["summary"] == "GM (a character) speaks."


def test_a_pause_is_recorded_alike_whoever_asked_for_it(gm, ysolde):
    for seat in (gm, ysolde):
        seat.table_pause(paused=True, key=f"{seat.caller.role}-pause")
        seat.table_pause(paused=False)

    by_gm, by_player = (
        row | {"id": 0, "seq": 0, "at": 0, "result": row["result"] | {"seq": 0}}
        for row in LogEntry.objects.filter(tool="table_pause").order_by("seq").values()[::2]
    )
    assert by_gm == by_player
    assert (by_gm["role"], by_gm["caller"], by_gm["idempotency_key"]) == ("", "", None)


def test_a_pause_stops_the_narrator_and_nobody_else(table, narrator, ysolde, bran):
    ysolde.table_pause(paused=True)

    for machine in (narrator, table.runtime):
        assert machine.refused("table_post", text="Meanwhile…").code == "table_paused"
    assert (narrator.status()["paused"], bran.status()["paused"]) == (True, True)
    assert "paused" in narrator.status()["next_step"]
    assert table.gm.commits()["ok"]
    assert ysolde.attribute_test(character_id="ysolde", attribute="DEX", dice=[PASS])["ok"]

    bran.table_pause(paused=False)

    assert narrator.table_post(text="Meanwhile…")["ok"]
    assert "paused" not in narrator.status()


def test_pausing_twice_pauses_once(ysolde, bran):
    assert [seat.table_pause(paused=True)["paused"] for seat in (ysolde, bran)] == [True, True]
    assert LogEntry.objects.filter(tool="table_pause").count() == 1


def test_a_narrator_who_retries_during_a_pause_gets_its_first_result(narrator, ysolde):
    first = narrator.commits(key="k")
    ysolde.table_pause(paused=True)

    assert narrator.commits(key="k") == first
