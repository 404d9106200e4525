import json

import pytest

from tests.campaigns.table import FAIL, PASS, STAKES, WARLOCK, game_state

CLIMB = {"character_id": "ysolde", "attribute": "DEX"}
BITE = {"character_id": "ysolde", "attacker_id": "ghoul"}


def ask(seat, **terms):
    return {"request_id": seat.roll_request(**terms)["request_id"]}


def options(seat):
    return {each["label"]: each["chance"] for each in seat.status()["requests"][0]["options"]}


@pytest.fixture
def ghouls_turn(table, ysolde):
    table.fight(table.foe(), initiative=FAIL)


def test_the_narrator_sets_the_terms_and_the_player_throws(narrator, ysolde):
    asked = narrator.roll_request(**CLIMB, **STAKES, advantage=True, stakes_hidden="The xyzzy stirs.")
    assert asked["next_step"].startswith("Wait for ysolde")
    (request,) = ysolde.status()["requests"]
    assert (request["sentence"], request["reason"]) == ("Ysolde must test DEX.", STAKES["reason"])
    assert request["options"][0]["chance"] == pytest.approx(1 - (11 / 20) ** 2)
    assert narrator.status()["requests"][0]["stakes_hidden"] == "The xyzzy stirs."
    assert "she is over" not in ysolde.knows()

    result = ysolde.roll_answer(request_id=request["id"], dice=[FAIL, PASS])

    assert (result["outcome"], result["realized"]["text"]) == ("success", "She is over.")
    assert narrator.status()["uncommitted_fiction"][0]["hidden"] == "The xyzzy stirs."
    told = ysolde.knows() + json.dumps(result).lower()
    assert [secret for secret in ("xyzzy", "the watch wakes", "requests") if secret in told] == []


def test_a_request_is_answered_once(gm, ysolde):
    request = ask(gm, **CLIMB)
    ysolde.roll_answer(**request, dice=[FAIL])

    assert {seat.refused("roll_answer", **request).code for seat in (ysolde, gm)} == {"request_closed"}
    assert ysolde.refused("roll_answer", request_id="request-99").code == "unknown_request"


def test_only_its_player_answers_and_only_on_its_terms(gm, ysolde, bran, onlooker):
    request = ask(gm, **CLIMB, disadvantage=True)

    assert {seat.refused("roll_answer", **request).code for seat in (bran, onlooker)} == {"not_your_character"}
    for term in ({"advantage": True}, {"attribute": "WIS"}, {"faces": "1"}, {"withdraw": True}, {"method": "parry"}):
        assert ysolde.refused("roll_answer", **request, **term).code.endswith(("_argument", "_arguments"))
    assert ysolde.roll_answer(**request, dice=[PASS, FAIL])["outcome"] == "failure"


def test_the_player_may_call_on_doom_until_it_is_gone(gm, ysolde):
    request = ask(gm, **CLIMB)
    assert ysolde.status()["requests"][0]["options"][0]["chance_with_doom"] == pytest.approx((9 + 3.5) / 20)
    later = ask(gm, **CLIMB)

    assert ysolde.roll_answer(**request, call_on_doom=True, dice=[6, FAIL])["outcome"] == "success"
    gm.doom_roll(character_id="ysolde", dice=[1])

    (option,) = ysolde.status()["requests"][0]["options"]
    assert (option["chance"], "chance_with_doom" in option) == (pytest.approx((9 / 20) ** 2), False)
    assert ysolde.refused("roll_answer", **later, call_on_doom=True).code == "character_doomed"


def test_the_feed_says_who_rolled_for_an_absent_player(gm, narrator, ysolde):
    narrator.roll_answer(**ask(gm, **CLIMB), dice=[PASS])
    assert ysolde.events()[-1]["summary"] == "Ysolde tests DEX: success (rolled for them by the narrator)."

    assert gm.roll_answer(**ask(gm, **CLIMB), faces="20,3")["outcome"] == "critical_failure"
    assert ysolde.events()[-1]["by_hand"]


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ({}, "missing_argument"),
        ({"attribute": "INT", "spell_id": "fireball"}, "unknown_spell"),
        ({"attribute": "STR", "target_id": "nobody"}, "unknown_npc"),
        ({"attribute": "STR", "attacker_id": "ghoul"}, "conflicting_arguments"),
        ({"ranged": True}, "no_attacker"),
    ],
)
def test_a_request_that_could_not_be_answered_is_refused(table, gm, ysolde, terms, code):
    table.foe()

    assert gm.refused("roll_request", character_id="ysolde", **terms).code == code


def test_a_narrator_owes_stakes_for_a_test_but_not_for_a_defence(narrator, ghouls_turn):
    assert narrator.refused("roll_request", **CLIMB, reason="A wall.").code == "missing_argument"
    assert narrator.roll_request(**BITE)["summary"] == "Ysolde must defend against Ghoul."
    assert narrator.refused("roll_request", **BITE).code == "already_requested"


def test_a_foe_out_of_reach_cannot_ask_for_a_defence(table, gm, ysolde):
    table.fight(table.foe(), initiative=FAIL, band="distant")

    assert gm.refused("roll_request", **BITE).code == "out_of_range"


def test_a_defence_offers_parry_and_dodge_and_spends_the_foes_action(gm, ysolde, ghouls_turn):
    request = ask(gm, **BITE)
    gm.inventory_update(character_id="ysolde", shield=True)
    assert options(ysolde) == pytest.approx({"Dodge with DEX": 9 / 20, "Parry with STR": 1 - (11 / 20) ** 2})

    result = ysolde.roll_answer(**request, method="parry", dice=[FAIL, FAIL])

    assert (result["applied_damage"], result["hp"], result["next_actor"]) == (4, 6, "ysolde")


def test_an_arrow_can_only_be_dodged(gm, ysolde, ghouls_turn):
    request = ask(gm, **BITE, ranged=True)

    assert list(options(ysolde)) == ["Dodge with DEX"]
    assert ysolde.refused("roll_answer", **request, method="parry").code == "cannot_parry"


def test_a_trap_with_stakes_is_defended_against_outside_a_fight(gm, ysolde):
    result = ysolde.roll_answer(**ask(gm, character_id="ysolde", incoming_damage=3, **STAKES), dice=[FAIL])

    assert (result["hp"], result["realized"]["text"]) == (7, "The watch wakes.")


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_the_victims_of_one_attack_answer_in_any_order(table, gm, ysolde, bran, order):
    gm.combat_start(pc_ids=["ysolde", "bran"], npc_ids=table.foe(), dice=[FAIL] * 4)
    victims = [(ysolde, ask(gm, **BITE, more_victims=True)), (bran, ask(gm, **BITE | {"character_id": "bran"}))]

    results = [victims[each][0].roll_answer(**victims[each][1], dice=[PASS]) for each in order]

    assert [result["turn_advanced"] for result in results] == [False, True]


def test_a_hidden_attacker_stays_unseen(table, gm, ysolde):
    foes = [table.foe("Xyzzy", hidden=True) for _ in range(2)]
    table.fight(*foes, initiative=FAIL)
    request = ask(gm, character_id="ysolde", attacker_id=foes[0])
    asked = ysolde.knows()

    result = ysolde.roll_answer(**request, dice=[FAIL])

    assert "must defend against unseen foe" in asked
    assert "xyzzy" not in asked + json.dumps(result).lower() + ysolde.knows()


def test_a_requested_spell_is_cast(table, gm):
    warlock = table.hero("Ysolde", **WARLOCK)
    gm.character_update(character_id="ysolde", add_powers="spell:darkness")
    request = ask(gm, character_id="ysolde", attribute="INT", spell_id="darkness")

    assert list(options(warlock)) == ["Cast Darkness"]
    assert warlock.roll_answer(**request, dice=[FAIL])["summary"] == "Ysolde casts Darkness: failure."


def test_a_request_lapses_with_its_scene_and_not_with_every_commit(gm, ysolde):
    gm.commits(location_id="docks")
    request = ask(gm, **CLIMB)
    gm.commits(visible_changes="It rains.")
    assert ysolde.status()["requests"]

    assert "The roll asked of Ysolde has lapsed." in gm.commits(location_id="crypt")["narration_facts"]
    gm.commits(location_id="docks")

    assert ysolde.refused("roll_answer", **request).code == "request_closed"


def test_a_request_lapses_with_its_turn_and_undo_brings_it_back(gm, ysolde, ghouls_turn):
    request = ask(gm, **BITE)
    before = game_state()
    gm.combat_end_turn()
    assert ysolde.refused("roll_answer", **request).code == "request_closed"

    gm.undo()

    assert game_state() == before
    assert ysolde.roll_answer(**request, dice=[PASS])["outcome"] == "success"


def test_a_request_lapses_when_its_character_falls(gm, ysolde):
    ask(gm, **CLIMB)

    assert "helpless_roll" in gm.character_update(character_id="ysolde", damage="99")["next_step"]
    assert "requests" not in ysolde.status()


def test_plain_dice_are_no_change_while_a_request_is_open(gm, ysolde, ghouls_turn):
    asked = gm.roll_request(**BITE)
    ysolde.dice_roll(expression="d6", dice=[3])

    assert gm.undo()["undoes"] == asked["seq"]


def test_the_gm_withdraws_a_request(gm, ysolde):
    request = ask(gm, **CLIMB)

    gm.roll_answer(**request, withdraw=True)

    assert ysolde.refused("roll_answer", **request).code == "request_closed"


def test_a_secret_request_and_its_roll_are_for_that_player_alone(table, narrator, ysolde):
    bran = table.hero("Bran")
    request = ask(narrator, **CLIMB, **STAKES, secret=True)
    assert [(each["reason"], each["secret"]) for each in ysolde.status()["requests"]] == [(STAKES["reason"], True)]
    assert "ysolde" not in bran.refused("roll_answer", **request).message.lower()
    assert ["must test" in seat.knows() for seat in (bran, table.onlooker)] == [False, False]

    assert ysolde.roll_answer(**request, dice=[PASS])["realized"]["text"] == "She is over."

    assert (ysolde.events()[-1]["summary"], ysolde.events()[-1]["secret"]) == ("Ysolde tests DEX: success.", True)
    assert [told for told in ("slick", "she is over", "tests dex") if told in bran.knows()] == []
    assert narrator.status()["uncommitted_fiction"][0]["secret"]


def test_the_table_does_not_hear_a_secret_request_withdrawn_or_lapse(table, gm, ysolde):
    gm.roll_answer(**ask(gm, **CLIMB, secret=True), withdraw=True)
    ask(gm, **CLIMB, secret=True)

    assert gm.commits(scene_title="Dawn")["warnings"] == ["The roll asked of Ysolde has lapsed."]
    assert "roll asked" not in table.onlooker.knows()


def test_the_other_players_get_no_sign_of_a_secret_request_unless_its_roll_changes_a_sheet(gm, ysolde, bran):
    before = bran.knows()
    ysolde.roll_answer(**ask(gm, **CLIMB, secret=True), dice=[PASS])
    gm.undo()
    gm.undo()
    assert bran.knows() == before

    ysolde.roll_answer(**ask(gm, **CLIMB, secret=True), call_on_doom=True, dice=[1, PASS])

    assert bran.events()[-1]["tool"] == "hidden"


def test_whoever_saw_a_secret_roll_sees_it_undone(table, gm, ysolde, bran):
    rolled = ysolde.roll_answer(**ask(gm, **CLIMB, secret=True), dice=[PASS])

    gm.undo()

    assert ysolde.events()[-1]["undoes"] == rolled["seq"]
    assert "undo" not in bran.knows()


def test_a_secret_change_that_ends_a_request_lets_its_player_know_to_look(table, gm, ysolde):
    ask(gm, character_id="ysolde", attacker_id=table.foe(hidden=True))

    changed = gm.npc_update(npc_id="ghoul", status="dead")

    assert "requests" not in ysolde.status()
    assert ysolde.events()[-1]["seq"] == changed["seq"]


def test_a_secret_request_may_quote_no_secret_since_its_player_reads_it(narrator, ysolde):
    narrator.commits(hidden_changes=[STAKES["reason"]])

    assert narrator.refused("roll_request", **CLIMB, **STAKES, secret=True).code == "quotes_hidden_fact"


def test_a_defence_cannot_be_secret(narrator, ghouls_turn):
    assert narrator.refused("roll_request", **BITE, secret=True).code == "conflicting_arguments"
