import pytest


def test_coins_and_gear_change_together_or_not_at_all(gm, ysolde):
    coins = ysolde.sheet()["coins"]
    overspent = gm.refused("inventory_update", character_id="ysolde", coins_delta=-coins - 1, add_equipment=["Rope"])
    assert overspent.code == "not_enough_coins"

    result = gm.inventory_update(character_id="ysolde", coins_delta=-coins, add_weapons=["Axe"], remove_weapons="spear")

    assert (result["coins"], result["weapons"]) == (0, ["Axe"])


@pytest.mark.parametrize("tool", ["inventory_update", "character_update"])
def test_an_update_that_changes_nothing_is_refused(gm, ysolde, tool):
    assert gm.refused(tool, character_id="ysolde").code == "nothing_to_change"


def test_a_fall_leaves_a_hero_helpless_until_the_table_is_rolled(gm, ysolde):
    fall = gm.character_update(character_id="ysolde", damage="2d6", dice=[5, 6])
    assert (fall["character"]["hp"], fall["character"]["status"]) == (0, "helpless")
    assert "helpless_roll" in fall["next_step"]

    result = gm.helpless_roll(character_id="ysolde", dice=[1, 3])

    assert (result["outcome"], result["character"]["hp"], result["character"]["status"]) == ("scratched", 3, "ok")


def test_the_dead_leave_the_party_but_keep_their_sheet(table, ysolde):
    table.kill("ysolde")

    assert "party" not in ysolde.status()
    assert ysolde.sheet()["status"] == "dead"


def test_a_short_rest_gives_half_con_once_a_day(gm, ysolde):
    gm.character_update(character_id="ysolde", damage="8")
    breather = {"character_ids": ["ysolde"], "rest_type": "short"}

    assert gm.rest(**breather)["rested"] == [{"character_id": "ysolde", "hp_regained": 5, "hp": 7, "doom_die": "d6"}]
    assert gm.refused("rest", **breather).code == "short_rest_used"

    gm.commits(in_game_time_delta_minutes=23 * 60)
    assert gm.rest(**breather)["rested"][0]["hp"] == 10


def test_a_long_rest_needs_safety_and_takes_six_hours(gm, ysolde):
    night = {"character_ids": ["ysolde"], "rest_type": "long"}

    assert gm.refused("rest", **night).code == "unsafe_rest"
    assert gm.rest(**night, safe_environment=True)["time"] == "Day 1, 06:00"


def test_a_surgeon_who_passes_puts_death_out_of_reach(table, gm, ysolde, onlooker):
    table.hero("Bran", backgrounds=["scout", "shaman", "surgeon"])
    gm.character_update(character_id="ysolde", damage="99")
    assert gm.refused("helpless_roll", character_id="ysolde", carer_id="ysolde").code == "character_helpless"

    result = gm.helpless_roll(character_id="ysolde", carer_id="Bran", dice=[5, 4, 3])

    event = onlooker.events()[-1]
    assert (result["outcome"], result["character"]["hp"]) == ("injured", 3)
    assert [throw["dice"][0]["sides"] for throw in event["throws"]] == [20, 4, 4]
    assert result["effects"] == event["effects"]
    assert "Surgeon" in result["effects"][0]


def test_only_a_surgeon_can_tend_the_fallen(gm, ysolde, bran):
    gm.character_update(character_id="ysolde", damage="99")

    assert gm.refused("helpless_roll", character_id="ysolde", carer_id="bran").code == "cannot_tend"


def test_powers_found_in_play_are_added_and_taken_away_and_cost_no_free_pick(gm, ysolde):
    gm.character_update(character_id="ysolde", add_powers=["spell:darkness", "fire spirit"])
    assert (ysolde.sheet()["spells"], ysolde.sheet()["free_picks"]) == (["darkness"], {"spirit": 2})

    gm.character_update(character_id="ysolde", remove_powers="darkness")

    assert "spells" not in ysolde.sheet()


def test_a_rule_that_kills_outright_allows_no_helpless_roll(gm, ysolde):
    assert gm.character_update(character_id="ysolde", dies=True)["character"]["status"] == "dead"
    assert gm.refused("helpless_roll", character_id="ysolde").code == "character_dead"
