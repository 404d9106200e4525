import pytest

from tests.campaigns.table import FAIL, PASS, STAKES, WARLOCK

YSOLDE = {"character_id": "ysolde"}
STRIKE = {"attacker_id": "ysolde", "target_id": "ghoul"}
MOURN = YSOLDE | {"name": "Mourn", "personality": "cunning"}


def ability(seat, ability_id):
    return next(each for each in seat.sheet()["abilities"] if each["id"] == ability_id)


def conditions(seat):
    return [condition["id"] for condition in seat.sheet().get("conditions", [])]


def test_a_use_is_counted_on_the_sheet_and_comes_back_with_the_next_session(gm, ysolde):
    lore = YSOLDE | {"ability_id": "storyteller_lore"}
    assert ability(ysolde, "storyteller_lore")["uses_left"] == 1

    result = ysolde.use_ability(**lore, dice=[3])

    assert result["uses_left"] == ability(ysolde, "storyteller_lore")["uses_left"] == 0
    assert "3 useful facts" in result["narration_facts"][0]
    assert ysolde.refused("use_ability", **lore).code == "no_uses_left"
    gm.session_close(session_title="One", public_summary="A tale is told.")
    assert ability(ysolde, "storyteller_lore")["uses_left"] == 1


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"ability_id": "berserker_rage"}, "ability_not_held"),
        ({"ability_id": "flight"}, "unknown_ability"),
        ({"ability_id": "scout_initiative"}, "passive_ability"),
        ({"ability_id": "storyteller_lore", "mode": "build"}, "illegal_mode"),
        ({"ability_id": "storyteller_lore", "choice": "kings"}, "illegal_choice"),
    ],
)
def test_a_call_that_makes_no_sense_spends_nothing(ysolde, arguments, code):
    assert ysolde.refused("use_ability", **YSOLDE, **arguments).code == code


def test_a_stance_lasts_from_call_to_call_and_the_table_sees_what_it_adds(table, onlooker):
    berserker = table.hero("Ysolde", backgrounds=["scout", "shaman", "berserker"])
    assert ability(berserker, "berserker_rage")["modes"] == ["activate", "deactivate"]
    berserker.use_ability(**YSOLDE, ability_id="berserker_rage", mode="activate")
    table.fight(table.foe(level=2))

    blow = berserker.combat_attack(**STRIKE, dice=[PASS, 2, 3])

    assert blow["applied_damage"] == 5
    assert blow["effects"] == ["Threat Level +1", "Rage +3 damage"]
    assert onlooker.events()[-1]["effects"] == ["Rage +3 damage"]
    berserker.use_ability(**YSOLDE, ability_id="berserker_rage", mode="deactivate")
    assert conditions(berserker) == []


def test_a_herbalist_chooses_a_brew_makes_it_in_the_wild_and_spends_it(table, gm):
    herbalist = table.hero("Ysolde", backgrounds=["scout", "shaman", "herbalist"])
    stock = YSOLDE | {"ability_id": "herbalist_stock"}
    assert ability(herbalist, "herbalist_stock")["choices"] == ["healing_balm", "poison", "hallucinogen"]
    assert "poison" in herbalist.refused("use_ability", **stock).next_steps[0]

    herbalist.use_ability(**stock, choice="Poison")
    assert ability(herbalist, "herbalist_stock")["chosen"] == ["poison"]
    gm.commits(environment_tags=["Natural"])
    gm.rest(character_ids="ysolde", rest_type="long", safe_environment=True, dice=[3])
    table.fight(table.foe(level=2))
    blow = herbalist.combat_attack(**STRIKE, poisoned=True, dice=[PASS, 2, 4])

    assert (blow["applied_damage"], herbalist.sheet()["doses"]) == (6, {"poison": 2})
    assert ability(herbalist, "herbalist_dose")["choices"] == ["poison"]


def test_a_player_binds_their_two_free_picks_and_only_the_narrator_gives_more(narrator, ysolde):
    def bind(spirit):
        return YSOLDE | {"ability_id": f"spirit:{spirit}_spirit", "mode": "bind"}

    ysolde.use_ability(**bind("fire"))
    assert ysolde.sheet()["free_picks"] == {"spirit": 1}
    ysolde.use_ability(**bind("pain"))
    ysolde.use_ability(**bind("pain") | {"mode": "release"})

    assert ysolde.refused("use_ability", **bind("forest")).code == "no_picks_left"
    narrator.use_ability(**bind("forest"))
    assert ability(ysolde, "spirit:forest_spirit")["kind"] == "spirit"


@pytest.mark.parametrize(
    ("power", "mode", "code"),
    [
        ("demon:ruin", "bind", "no_picks_left"),
        ("spell:darkness", "bind", "illegal_mode"),
        ("spell:darkness", "learn", "narrator_only"),
        ("spirit:fire_spirit", "bargain", "narrator_only"),
    ],
)
def test_a_player_cannot_help_themselves_to_a_power(ysolde, power, mode, code):
    assert ysolde.refused("use_ability", **YSOLDE, ability_id=power, mode=mode).code == code


@pytest.mark.parametrize("powers", [["abyss", "ruin", "envy"], ["abyss", "fire spirit"], ["berserker_rage"]])
def test_a_new_character_begins_with_no_more_than_their_free_picks(onlooker, powers):
    assert onlooker.refused("character_create", name="Ysolde", **WARLOCK, powers=powers).code == "illegal_powers"


def test_the_narrator_lets_a_spell_be_studied_and_a_spirit_be_bargained_with(narrator, ysolde):
    study = narrator.use_ability(**YSOLDE, ability_id="darkness", mode="learn", dice=[PASS])
    bargain = narrator.use_ability(**YSOLDE, ability_id="fire spirit", mode="bargain", dice=[7])

    assert (study["outcome"], ysolde.sheet()["spells"]) == ("success", ["darkness"])
    assert (bargain["price"], ysolde.sheet()["hp_max"]) == ({"face": 7, "outcome": "vigour"}, 9)


def test_a_demon_takes_an_action_and_its_revenge_when_the_doom_die_runs_out(table, gm):
    warlock = table.hero("Ysolde", **WARLOCK, powers=["fear"])
    fear = YSOLDE | {"ability_id": "demon:fear", "target_id": "ghoul"}
    gm.doom_roll(**YSOLDE, dice=[1])
    table.fight(table.foe())

    result = warlock.use_ability(**fear, dice=[2, 4, 3])

    assert result["doom"] == {"rolled": [2], "before": "d4", "after": "depleted"}
    assert result["demon_revenge"] == {"face": 4, "outcome": "blood_price"}
    assert (result["actions_left"], result["turn_advanced"], warlock.sheet()["hp"]) == (1, False, 8)
    assert warlock.refused("use_ability", **fear).code == "character_doomed"


def test_a_power_may_be_aimed_at_a_person_unless_it_needs_stats(table, narrator):
    warlock = table.hero("Ysolde", **WARLOCK, powers=["fear", "sloth"])
    narrator.commits(persons=[{"name": "Salt clerk"}])
    at_the_clerk = YSOLDE | {"target_id": "salt-clerk"}

    assert "Salt clerk" in warlock.use_ability(**at_the_clerk, ability_id="fear", dice=[4])["narration_facts"][0]
    assert "npc_create" in " ".join(narrator.refused("use_ability", **at_the_clerk, ability_id="sloth").next_steps)


def test_a_spell_cast_as_a_test_takes_effect_and_settles_its_stakes(table, gm, narrator, ysolde):
    gm.character_update(**YSOLDE, add_powers="spell:call_the_id")

    result = narrator.attribute_test(
        **YSOLDE, **STAKES, attribute="INT", spell_id="Call the Id", target_id=table.foe(), dice=[PASS, 1, 2]
    )

    assert result["realized"]["branch"] == "success"
    assert narrator.status()["npcs"][0]["hp"] == 2


@pytest.mark.parametrize(
    ("tool", "casting"),
    [("use_ability", {"ability_id": "darkness"}), ("attribute_test", {"attribute": "INT", "spell_id": "darkness"})],
)
def test_a_fumbled_spell_tears_the_veil_and_is_locked_until_a_long_rest(gm, ysolde, tool, casting):
    gm.character_update(**YSOLDE, add_powers="spell:darkness")

    result = ysolde.call(tool, **YSOLDE, **casting, dice=[20, 6, 5])

    assert result["torn_veil"] == {"face": 5, "outcome": "shattered"}
    assert ysolde.sheet()["attributes"]["INT"] == 9
    assert ysolde.refused(tool, **YSOLDE, **casting).code == "spell_locked"
    gm.rest(character_ids="ysolde", rest_type="long", safe_environment=True)
    assert conditions(ysolde) == []


def test_a_marvel_is_built_kept_on_the_sheet_and_worn_by_a_fight(table, gm):
    inventor = table.hero("Ysolde", backgrounds=["scout", "shaman", "inventor"], powers=["firelance"])
    gm.inventory_update(**YSOLDE, coins_delta=500)
    points, coins = (inventor.sheet()[key] for key in ("invention_points", "coins"))
    inventor.use_ability(**YSOLDE, ability_id="firelance", mode="build")
    table.fight(table.foe())

    closed = gm.combat_close(dice=[2])

    sheet = inventor.sheet()
    assert closed["marvel_usage"] == [{"character_id": "ysolde", "marvel_id": "firelance", "die": "d4"}]
    assert sheet["marvels"] == [{"id": "firelance", "die": "d4", "idle": False}]
    assert coins - sheet["coins"] == 20 * (points - sheet["invention_points"]) > 0


def test_a_runic_weapon_rolls_its_mind_and_deals_a_score(table, narrator, ysolde):
    granted = narrator.grant_runic_weapon(**MOURN, dice=[6, 6, 13])
    table.fight(table.foe(level=3))

    blow = ysolde.combat_attack(**STRIKE, runic=True, dice=[PASS])

    assert granted["runic_weapon"] == {"name": "Mourn", "personality": "cunning", "intelligence": 13}
    assert ysolde.sheet()["runic_weapon"] == granted["runic_weapon"]
    assert (granted["damage"], granted["kills_wielder_at_zero_hp"], blow["applied_damage"]) == (10, False, 10)
    assert narrator.refused("grant_runic_weapon", **MOURN).code == "already_has_runic_weapon"


def test_a_runic_weapon_that_passes_the_new_sessions_test_kills_its_fallen_wielder(gm, ysolde):
    gm.grant_runic_weapon(**MOURN, dice=[3, 4, FAIL])

    gm.session_close(session_title="One", public_summary="A sword is found.", dice=[PASS])

    assert gm.character_update(**YSOLDE, damage="99")["character"]["status"] == "dead"


def test_a_runic_weapon_that_is_put_down_takes_its_threat_with_it(gm, ysolde):
    assert gm.grant_runic_weapon(**MOURN, dice=[3, 4, PASS])["kills_wielder_at_zero_hp"]

    ysolde.inventory_update(**YSOLDE, remove_weapons="mourn")

    assert "runic_weapon" not in ysolde.sheet()
    assert gm.character_update(**YSOLDE, damage="99")["character"]["status"] == "helpless"


@pytest.mark.parametrize(
    ("fate", "code"), [({"damage": "99"}, "character_helpless"), ({"dies": True}, "character_dead")]
)
@pytest.mark.parametrize("mode", ["use", "release", "sacrifice"])
def test_the_fallen_do_nothing_with_their_powers(gm, ysolde, fate, code, mode):
    gm.character_update(**YSOLDE, add_powers="spirit:fire_spirit", **fate)

    assert ysolde.refused("use_ability", **YSOLDE, ability_id="fire spirit", mode=mode).code == code
