from tests.campaigns.table import FAIL, PASS

STRIKE = {"attacker_id": "ysolde", "target_id": "ghoul"}


def test_those_who_pass_initiative_act_before_the_foes_and_the_rest_after(table, narrator, ysolde, bran):
    result = narrator.combat_start(pc_ids=["ysolde", "bran"], npc_ids=[table.foe()], dice=[FAIL, PASS])

    assert (result["order"], result["active_actor"]) == (["bran", "ghoul", "ysolde"], "bran")
    assert result["ranges"] == {"ghoul": "nearby"}


def test_a_hero_closes_in_strikes_and_the_turn_passes(table, narrator, ysolde):
    table.fight(table.foe(level=2), band="nearby")
    assert ysolde.refused("combat_attack", **STRIKE).code == "out_of_range"

    move = ysolde.combat_move(character_id="ysolde", target_id="ghoul")
    assert narrator.combat_begin_turn(actor_id="Ysolde")["actions_used"] == 1
    blow = narrator.combat_attack(**STRIKE, dice=[PASS, 4])

    assert (move["from_band"], move["to_band"]) == ("nearby", "close")
    assert (blow["applied_damage"], blow["target_npc"]["hp"]) == (4, 6)
    assert (blow["turn_advanced"], blow["next_actor"], blow["combat_over"]) == (True, "ghoul", False)
    assert "combat_defend" in blow["next_step"]


def test_felling_the_last_foe_ends_the_fight(table, ysolde):
    table.fight(table.foe())

    blow = ysolde.combat_attack(**STRIKE, dice=[PASS, 5])

    assert (blow["target_npc"]["status"], blow["combat_over"]) == ("dead", True)


def test_an_attack_out_of_turn_is_told_whose_turn_it_is(table, narrator, ysolde):
    table.fight(table.foe(), initiative=FAIL)

    refusal = narrator.refused("combat_attack", **STRIKE)

    assert refusal.code == "out_of_turn"
    assert "Ghoul" in refusal.message
    assert narrator.refused("combat_begin_turn", actor_id="ysolde").code == "out_of_turn"


def test_a_failed_defence_takes_the_foes_damage_less_armour_and_spends_its_turn(table, gm, ysolde):
    gm.inventory_update(character_id="ysolde", armour="light")
    table.fight(table.foe(), initiative=FAIL)

    result = gm.combat_defend(defender_id="ysolde", dice=[FAIL])

    assert (result["applied_damage"], result["hp"], result["next_actor"]) == (3, 7, "ysolde")


def test_raising_a_shield_is_a_parry_with_advantage_and_a_fumble_breaks_it(table, gm, ysolde):
    gm.inventory_update(character_id="ysolde", shield=True)
    table.fight(table.foe(), initiative=FAIL)

    result = gm.combat_defend(defender_id="ysolde", shield=True, dice=[20, 20, 6])

    assert result["shield_broken"]
    assert not ysolde.sheet()["shield"]


def test_a_new_round_begins_after_the_last_actor(table, narrator, ysolde):
    table.fight(table.foe())
    ysolde.combat_end_turn()

    result = narrator.combat_end_turn(actor_id="Ghoul")

    assert (result["round"], result["next_actor"]) == (2, "ysolde")


def test_a_truce_closes_the_fight_once(table, narrator, ysolde):
    table.fight(table.foe())

    narrator.combat_close(reason="A truce.")

    assert narrator.refused("combat_close", reason="Again.").code == "no_active_combat"
