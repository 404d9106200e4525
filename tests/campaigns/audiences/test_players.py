import json

import pytest

from campaigns.refusals import refusal_body
from tests.campaigns.table import FAIL, PASS, STAKES, Table

CLIMB = {"character_id": "ysolde", "attribute": "DEX"}
OUT_OF_SIGHT = [{"hidden": True}, {"present_in_scene": False}, {"location_id": "crypt"}]


def test_players_read_the_reason_the_die_and_only_the_branch_that_came_true(narrator, ysolde):
    narrator.attribute_test(**CLIMB, **STAKES, stakes_hidden="A spy looks on.", dice=[FAIL])

    event = ysolde.events()[-1]
    assert (event["prose"], event["facts"]) == ([STAKES["reason"]], [STAKES["stakes_failure"]])
    assert event["throws"][0]["dice"][0]["face"] == FAIL
    assert "spy" not in ysolde.knows()
    assert "she is over" not in ysolde.knows()


def test_a_secret_roll_leaves_only_a_gap_in_the_numbers(narrator, ysolde):
    result = narrator.attribute_test(**CLIMB, **STAKES, secret=True, dice=[FAIL])
    narrator.commits()

    assert "narration_facts" not in result
    assert [event["seq"] for event in ysolde.events()] == [1, 3]
    assert narrator.events()[1]["secret"]


def test_a_secret_roll_that_marks_a_sheet_says_only_that_something_changed(narrator, ysolde):
    narrator.attribute_test(**CLIMB, **STAKES, secret=True, dice=[20, 1])

    assert ysolde.events()[-1].keys() == {"seq", "tool", "summary", "at"}
    assert "dex" not in ysolde.events()[-1]["summary"].lower()


def test_a_foes_health_is_a_word(table, narrator, onlooker):
    narrator.npc_update(npc_id=table.foe(level=2, motive="Hunger."), damage="3")

    assert onlooker.status()["npcs"] == [{"id": "ghoul", "name": "Ghoul", "status": "alive", "health": "wounded"}]


def test_the_gm_can_turn_a_foes_numbers_on(db):
    table = Table(show_foe_numbers=True)
    table.foe(level=2)

    assert table.onlooker.status()["npcs"][0]["hp"] == 10


def test_a_hidden_foe_fights_and_dies_without_a_name(table, narrator, ysolde):
    table.fight(table.foe("Vesper", hidden=True), initiative=FAIL, band="nearby")
    heard = [ysolde.knows(), refusal_body(ysolde.refused("combat_end_turn"))]
    narrator.combat_defend(defender_id="ysolde", dice=[FAIL])
    narrator.npc_update(npc_id="vesper", ongoing_damage="d4")
    heard += [ysolde.combat_end_turn(dice=[3]), ysolde.knows()]
    narrator.combat_end_turn(npc_move="stay")
    narrator.combat_attack(attacker_id="ysolde", target_id="vesper", dice=[PASS, 6])

    assert "vesper" not in json.dumps([*heard, ysolde.knows()]).lower()
    assert "unseen foe is dead" in ysolde.knows()


@pytest.mark.parametrize("out_of_sight", OUT_OF_SIGHT)
@pytest.mark.parametrize("guess", ["vesper", "Vesper", "vespr", "npc-vesper"])
def test_guessing_at_an_unseen_npc_gets_the_same_answer_as_if_there_were_none(table, ysolde, out_of_sight, guess):
    table.foe("Ghoul")
    before = refusal_body(ysolde.refused("attribute_test", **CLIMB, target_id=guess))

    table.foe("Vesper", **out_of_sight)

    assert refusal_body(ysolde.refused("attribute_test", **CLIMB, target_id=guess)) == before


@pytest.mark.parametrize("guess", ["vesper", "npc-vesper"])
def test_a_hidden_foe_in_the_fight_cannot_be_found_by_guessing_either(table, ysolde, guess):
    table.foe("Vesper", hidden=True)
    table.fight(table.foe("Ghoul"), "vesper")

    assert ysolde.refused("combat_attack", attacker_id="ysolde", target_id=guess).code == "unknown_npc"
    assert ysolde.refused("combat_end_turn", actor_id=guess).code == "unknown_character"


def test_a_hidden_namesake_does_not_make_a_name_ambiguous(table, ysolde):
    table.foe("Ogre", hidden=True)
    table.foe("Ogre", level=3)

    assert ysolde.attribute_test(**CLIMB, target_id="Ogre", dice=[PASS])["roll"]["modifier"] == 2


@pytest.mark.parametrize("out_of_sight", OUT_OF_SIGHT)
def test_the_ids_that_players_see_do_not_betray_an_unseen_namesake(table, narrator, onlooker, out_of_sight):
    narrator.npc_create(name="Cultist", level=1, count=2, **out_of_sight)
    table.foe("Vesper", **out_of_sight)

    narrator.npc_create(name="Cultist", level=1, count=2)
    table.hero("Vesper")

    seen = onlooker.campaign_status()["valid_ids"]
    assert (sorted(seen["npcs"]), seen["characters"]) == (["cultist-1", "cultist-2"], ["vesper"])


def test_refusals_do_not_give_away_a_foes_level(table, ysolde):
    table.foe("Ogre", level=4)

    codes = {ysolde.refused("attribute_test", **CLIMB, target_id="ogre", opponent_level=level).code for level in (3, 4)}

    assert codes == {"conflicting_arguments"}


def test_guidance_for_the_narrator_never_reaches_a_player(table, ysolde):
    table.fight(table.foe())

    blow = ysolde.combat_attack(attacker_id="ysolde", target_id="ghoul", dice=[PASS, 4])

    assert not {"next_step", "warnings"} & (blow.keys() | ysolde.status().keys())


def test_a_player_strikes_a_hidden_foe_by_its_place_in_the_order(table, narrator, ysolde):
    table.fight(table.foe("Vesper", hidden=True))
    assert ysolde.status()["combat"]["order"] == ["ysolde", "unseen#2"]
    assert ysolde.refused("combat_attack", attacker_id="ysolde", target_id="unseen#3").code == "unknown_npc"

    blow = ysolde.combat_attack(attacker_id="ysolde", target_id="unseen#2", dice=[PASS, 2])

    assert blow["target_npc"] == {"id": "unseen#2", "name": "Unseen foe", "status": "alive"}
    assert narrator.status()["npcs"][0]["hp"] == 3


def test_powers_and_cleaves_give_away_neither_a_hidden_name_nor_hit_points(table, gm, ysolde):
    gm.character_update(character_id="ysolde", add_powers="spirit:fire_spirit")
    gm.npc_create(bestiary_id="giant_wolf", name="Vesper", hidden=True)
    table.fight(table.foe(level=2), "vesper")

    cleave = ysolde.combat_attack(attacker_id="ysolde", target_id="ghoul", weapon_effect="cleave", dice=[6, PASS, 2])
    fire = ysolde.use_ability(character_id="ysolde", ability_id="fire spirit", target_id="unseen#3", dice=[6, 3])

    heard = json.dumps([cleave, fire]).lower() + ysolde.knows()
    assert (
        cleave["secondary_hits"]
        == [fire["target_npc"]]
        == [{"id": "unseen#3", "name": "Unseen foe", "status": "alive"}]
    )
    assert cleave["target_npc"].keys() == {"id", "name", "status", "health"}
    assert "vesper" not in heard
    assert "wolf" not in heard


def test_a_hidden_ally_goes_unnamed_even_when_it_holds_up_a_player(table, narrator, ysolde):
    table.fight(table.foe(), ally_ids=[table.foe("Vesper", hidden=True)], initiative=FAIL)
    refusal = refusal_body(ysolde.refused("combat_end_turn"))

    narrator.combat_attack(attacker_id="vesper", target_id="ghoul", dice=[3, 1, 1])

    assert ysolde.status()["combat"]["allies"] == ["unseen#1"]
    assert "vesper" not in json.dumps(refusal).lower() + ysolde.knows()


def test_a_power_cannot_be_used_to_guess_at_a_hidden_npc(table, ysolde):
    lore = {"character_id": "ysolde", "ability_id": "storyteller_lore", "target_id": "vesper"}
    before = refusal_body(ysolde.refused("use_ability", **lore))

    table.foe("Vesper", hidden=True)

    assert refusal_body(ysolde.refused("use_ability", **lore)) == before
