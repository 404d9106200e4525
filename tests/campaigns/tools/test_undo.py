from django.db.models import F

from campaigns.calls.commit import commit_edit
from campaigns.models import Campaign, Character, GameSession, LogEntry, Player
from campaigns.roles import Role
from campaigns.tools.results import Result
from campaigns.tools.undo import next_to_undo
from tests.campaigns.table import AVERAGE, CONCEPT, PASS, Seat, game_state
from tests.servers import sqlite_only

CLOSE = {"session_title": "A night", "public_summary": "They lived."}


def hurt(seat, damage, **extras):
    return seat.character_update(character_id="ysolde", damage=str(damage), reason="A fall.", **extras)


def character_of(seat):
    return Player.objects.values_list("character__slug", flat=True).get(pk=seat.caller.player_id)


def upcoming(gm):
    return next_to_undo(gm.opens())


def test_undo_walks_back_one_change_at_a_time_past_talk_dice_and_pauses(gm, ysolde):
    first, second = hurt(gm, 2), hurt(gm, 3)
    ysolde.table_post(text="Ouch.")
    ysolde.dice_roll(expression="d6", dice=[4])
    ysolde.table_pause(paused=True)

    assert (upcoming(gm).seq, upcoming(gm).summary) == (second["seq"], second["summary"])
    assert (gm.undo()["undoes"], gm.sheet()["hp"]) == (second["seq"], 8)
    assert (gm.undo()["undoes"], gm.sheet()["hp"]) == (first["seq"], 10)
    assert gm.status()["paused"]


def test_the_log_keeps_the_change_and_its_undoing(gm, ysolde):
    blow = hurt(gm, 2)
    gm.undo(reason="Wrong character.")

    change, undoing = ysolde.events()[-2:]
    assert (change["summary"], change["undone"]) == (blow["summary"], True)
    assert (undoing["undoes"], undoing["prose"]) == (blow["seq"], ["Wrong character."])


def test_there_may_be_nothing_to_undo(gm):
    gm.table_post(text="Welcome.")

    assert (gm.refused("undo").code, upcoming(gm)) == ("nothing_to_undo", None)


def test_an_undo_aimed_at_an_older_change_or_sent_twice_is_refused(gm, ysolde):
    first, second = hurt(gm, 2), hurt(gm, 3)

    assert gm.refused("undo", seq=first["seq"]).code == "stale_undo"
    gm.undo(seq=second["seq"])
    assert gm.refused("undo", seq=second["seq"]).code == "stale_undo"


def test_a_killing_blow_is_taken_back_with_the_fight_that_it_ended(table, gm, ysolde):
    table.fight(table.foe())
    gm.npc_update(npc_id="ghoul", damage="4")
    before = game_state()
    assert ysolde.combat_attack(attacker_id="ysolde", target_id="ghoul", dice=[PASS, 6])["combat_over"]

    assert "ysolde has 2 actions" in gm.undo()["next_step"]
    assert game_state() == before


def test_deleted_rows_come_back_with_their_keys_their_dates_and_their_dependants(gm, ysolde):
    gm.commits(location_id="docks")
    gm.commits(location_id="crypt", visible_changes="It is cold.", persons={"name": "Sexton"})
    gm.session_close(**CLOSE)
    before = game_state()

    def purge(call):
        for row in (GameSession.objects.get(), call.live.place, Character.objects.get()):
            call.changes.delete(row)
        call.reload()
        return Result(summary="All gone.")

    commit_edit(gm.caller, "purge", purge)
    assert (gm.scene()["location_id"], character_of(ysolde)) == ("docks", None)
    gm.undo()

    assert game_state() == before


def test_a_renamed_row_answers_to_whichever_name_stands(gm):
    gm.commits(location_id="crypt")

    def rename(call):
        call.changes.update(call.live.place, name="Old Ossuary")
        return Result(summary="Renamed.")

    commit_edit(gm.caller, "rename", rename)
    assert gm.commits(location_id="Old Ossuary")["location_id"] == "crypt"
    gm.undo()
    gm.undo()
    assert gm.commits(location_id="Old Ossuary")["location_id"] == "old-ossuary"


def test_a_player_whose_character_is_undone_keeps_their_seat_and_makes_another(gm, ysolde):
    gm.undo()

    assert character_of(ysolde) is None
    assert ysolde.character_create(name="Ysolde", **CONCEPT, dice=AVERAGE)["character_id"] == "ysolde"


def test_undoing_a_replacement_and_then_the_death_gives_the_first_character_back(table, gm, ysolde):
    table.kill("ysolde")
    ysolde.character_create(name="Bran", **CONCEPT, dice=AVERAGE)

    for _ in range(3):
        gm.undo()

    assert ysolde.attribute_test(character_id="ysolde", attribute="DEX", dice=[PASS])["ok"]


def test_seats_that_changed_since_are_left_sound(table, gm, bran):
    gm.character_create(name="Cass", **CONCEPT, dice=AVERAGE)
    ysolde = table.hero("Ysolde")
    Player.objects.filter(pk=ysolde.caller.player_id).update(character=Character.objects.get(slug="cass"))
    heir = Seat(table.campaign, Role.PLAYER, Character.objects.get(slug="ysolde"))
    Player.objects.filter(pk=bran.caller.player_id).delete()

    gm.undo()
    assert (character_of(ysolde), character_of(heir)) == ("cass", None)

    gm.undo()
    gm.undo()
    assert not Player.objects.filter(pk=bran.caller.player_id).exists()
    assert heir.table_post(text="Still here.")["ok"]


def test_players_hear_of_a_secrets_undoing_only_as_much_as_they_heard_of_it(table, gm, ysolde, onlooker):
    table.foe("Xyzzy", hidden=True)
    gm.attribute_test(character_id="ysolde", attribute="WIS", secret=True, reason="Xyzzy.", dice=[20, 1])

    gm.undo()
    assert "Xyzzy" in gm.undo(reason="No xyzzy after all.")["summary"]

    assert [event["tool"] for event in onlooker.events()] == ["character_create", "hidden", "hidden"]
    assert "xyzzy" not in onlooker.knows()


def test_undo_stops_at_an_import(gm, ysolde):
    def bring_in(call):
        call.stop_undo()
        return Result(summary="Imported.")

    commit_edit(gm.caller, "import", bring_in)
    hurt(gm, 2)
    gm.undo()

    assert (gm.refused("undo").code, upcoming(gm)) == ("cannot_undo", None)


def test_undo_stops_at_a_migration(gm, ysolde):
    Campaign.objects.update(imported_upto=F("last_seq"))

    assert gm.refused("undo").code == "cannot_undo"


def test_a_repeat_of_an_undone_call_says_so_and_does_nothing(gm, narrator, ysolde):
    first = hurt(narrator, 2, key="k")
    gm.undo()

    repeat = hurt(narrator, 2, key="k")

    assert (repeat["seq"], repeat["undone"], gm.sheet()["hp"]) == (first["seq"], True, 10)


def test_talk_pauses_and_undone_changes_do_not_make_a_session(gm, ysolde):
    gm.session_close(**CLOSE)
    ysolde.table_post(text="Good night.")
    ysolde.table_pause(paused=True)
    hurt(gm, 2)
    gm.undo()
    assert gm.refused("session_close", **CLOSE).code == "nothing_to_close"

    gm.undo()

    assert gm.session_close(**CLOSE)["next_session"] == 2


@sqlite_only
def test_finding_the_latest_change_does_not_read_through_the_talk(gm):
    latest = LogEntry.objects.filter(campaign_id=gm.caller.campaign_id).in_force().order_by("-seq")[:1]
    assert "logentry_in_force" in latest.explain()
