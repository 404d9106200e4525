import pytest

from tests.campaigns.table import FAIL, PASS

STRIKE = {"attacker_id": "ysolde", "target_id": "ghoul"}


def test_those_who_pass_initiative_act_before_the_foes_and_the_rest_after(table, narrator, ysolde, bran):
    result = narrator.combat_start(pc_ids=["ysolde", "bran"], npc_ids=[table.foe()], dice=[FAIL, FAIL, FAIL, PASS])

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


def test_a_late_character_tests_initiative_for_a_place_in_the_order(table, gm, ysolde, bran):
    table.fight(table.foe())

    result = gm.character_update(character_id="bran", join_combat=True, dice=[PASS, FAIL])

    assert (result["next_actor"], result["effects"]) == ("ysolde", ["Advantage: Scout"])
    assert bran.status()["combat"]["order"] == ["ysolde", "bran", "ghoul"]
    assert gm.refused("character_update", character_id="bran", join_combat=True).code == "already_in_combat"


def test_a_hazard_on_a_foes_turn_leaves_it_its_action_and_says_so(table, narrator, ysolde):
    table.fight(table.foe(), initiative=FAIL)

    result = narrator.combat_defend(defender_id="ysolde", incoming_damage=2, dice=[FAIL])

    assert (result["hp"], result["turn_advanced"], result["next_actor"]) == (8, False, "ghoul")
    assert "attacker_id" in result["warnings"][0]


def test_a_monsters_action_sets_the_test_and_what_failure_costs(table, narrator, ysolde):
    table.fight(narrator.npc_create(bestiary_id="giant_wolf")["npc_id"], initiative=FAIL)
    assert narrator.refused("combat_defend", defender_id="ysolde", action="Sting").code == "unknown_action"

    howl = narrator.combat_defend(defender_id="ysolde", action="howling", dice=[8, 2])

    assert (howl["roll"]["total"], howl["roll"]["target"], howl["applied_damage"]) == (12, 12, 0)
    assert ysolde.sheet()["doom_die"] == "d4"


def test_a_weapon_effect_costs_a_doom_roll_and_marks_the_foe_until_it_recovers(table, narrator, ysolde):
    table.fight(table.foe())

    blow = ysolde.combat_attack(**STRIKE, weapon_effect="Pin Down", dice=[2, PASS])
    ysolde.combat_end_turn()
    narrator.combat_end_turn()

    assert blow["doom"] == {"rolled": [2], "before": "d6", "after": "d4"}
    assert (blow["applied_damage"], blow["target_npc"]["conditions"]) == (0, [{"id": "pinned"}])
    assert "conditions" not in narrator.status()["npcs"][0]


def test_a_cleave_lists_the_others_that_it_hit(table, narrator, ysolde):
    table.fight(table.foe("Ghoul"), table.foe("Rat"))

    blow = narrator.combat_attack(**STRIKE, weapon_effect="cleave", dice=[6, PASS, 2])

    assert [(npc["id"], npc["hp"]) for npc in blow["secondary_hits"]] == [("rat", 3)]


def test_an_assassin_strikes_the_unaware_with_no_test(table, narrator):
    table.hero("Ysolde", origin="decadent", backgrounds=["assassin", "snake-blood", "scout"])
    table.fight(table.foe(level=4))

    blow = narrator.combat_attack(**STRIKE, target_unaware=True)

    assert (blow["outcome"], blow["applied_damage"], "roll" in blow) == ("success", 11, False)
    assert all("Assassin" in effect for effect in blow["effects"])


def test_a_bodyguard_is_named_as_the_one_who_took_the_blow(table, narrator, ysolde):
    bran = table.hero("Bran", backgrounds=["scout", "shaman", "bodyguard"])
    narrator.combat_start(pc_ids=["bran", "ysolde"], npc_ids=[table.foe()], dice=[PASS, PASS, FAIL, FAIL])
    bran.use_ability(character_id="bran", ability_id="bodyguard_ward", target_id="Ysolde")
    bran.combat_end_turn()

    blow = narrator.combat_defend(defender_id="ysolde", dice=[FAIL])

    assert (blow["taken_by"], blow["applied_damage"], blow["hp"]) == ("bran", 2, 9)


def test_an_ally_has_a_turn_of_its_own_which_the_narrator_plays(table, narrator, ysolde):
    start = table.fight(table.foe(), ally_ids=[table.foe("Hound")], initiative=FAIL)
    bite = {"attacker_id": "hound", "target_id": "ghoul"}
    assert ysolde.refused("combat_attack", **bite).code == "unknown_character"
    assert narrator.refused("combat_attack", **bite, weapon_effect="cleave").code == "conflicting_arguments"

    blow = narrator.combat_attack(**bite, dice=[6, 2])

    assert (start["order"], start["ranges"]) == (["hound", "ghoul", "ysolde"], {"ghoul": "close"})
    assert "combat_attack" in start["next_step"]
    assert (blow["target_npc"]["hp"], blow["next_actor"]) == (3, "ghoul")


def test_an_ally_who_joins_late_is_no_target_and_does_not_keep_the_fight_going(table, narrator, ysolde):
    table.fight(table.foe())

    narrator.npc_update(npc_id=table.foe("Hound"), ally=True)

    assert ysolde.status()["combat"]["allies"] == ["hound"]
    assert ysolde.refused("combat_attack", attacker_id="ysolde", target_id="hound").code == "is_an_ally"
    assert ysolde.combat_attack(**STRIKE, dice=[PASS, 5])["combat_over"]


@pytest.mark.parametrize(
    ("weapons", "terms", "damage_dice"),
    [
        (["Claymore"], {}, [2, 4]),
        (["Spear", "Claymore"], {"weapon": "claymore"}, [2, 4]),
        (["Knife", "Old claymore"], {"weapon": "claymore"}, [2, 4]),
        (["Bone bow"], {"attack_type": "ranged"}, [2, 4]),
        (["Spear", "Claymore"], {}, [4]),
        (["Bone bow"], {}, [4]),
        (["Claymore"], {"unarmed": True}, [4]),
    ],
)
def test_a_two_handed_weapon_has_its_advantage_unasked(table, narrator, weapons, terms, damage_dice):
    table.hero("Ysolde", weapons=weapons)
    table.fight(table.foe())

    blow = narrator.combat_attack(attacker_id="ysolde", target_id="ghoul", **terms, dice=[PASS, *damage_dice])

    assert blow["applied_damage"] == 4
