import pytest

from tests.campaigns.table import FAIL


def test_an_npc_takes_its_numbers_from_its_level_and_armour(narrator):
    npc = narrator.npc_create(name="Sexton", level=3, armour="light", motive="Ring.", actions=["Toll"])["npc"]

    assert npc == {
        "id": "sexton",
        "name": "Sexton",
        "status": "alive",
        "level": 3,
        "hp": 17,
        "hp_max": 17,
        "damage": 6,
        "motive": "Ring.",
        "actions": ["Toll"],
    }


def test_copies_are_numbered(narrator):
    assert narrator.npc_create(name="Rat", level=1, count=3)["npc_ids"] == ["rat-1", "rat-2", "rat-3"]


@pytest.mark.parametrize("out_of_sight", [{"hidden": True}, {"present_in_scene": False}, {"location_id": "crypt"}])
def test_players_hear_nothing_of_an_npc_out_of_sight(table, narrator, onlooker, out_of_sight):
    table.foe("Ghoul", **out_of_sight)

    narrator.npc_update(npc_id="ghoul", damage="d4", dice=[2])
    narrator.npc_update(npc_id="ghoul", status="dead")

    assert onlooker.events() == []
    assert "ghoul" not in onlooker.knows()


def test_an_npc_made_elsewhere_is_met_there(table, narrator, onlooker):
    table.foe("Ghoul", location_id="crypt")
    assert narrator.status()["valid_ids"]["npcs_elsewhere"] == ["ghoul"]

    narrator.commits(location_id="crypt")

    assert onlooker.npcs_in_scene() == ["ghoul"]


def test_revealing_an_npc_shows_it_to_the_table(table, narrator, onlooker):
    table.foe("Ghoul", hidden=True)

    narrator.npc_update(npc_id="ghoul", hidden=False)

    assert onlooker.npcs_in_scene() == ["ghoul"]
    assert "Ghoul" in onlooker.events()[-1]["summary"]


def test_an_npc_is_harmed_and_healed_up_to_its_maximum(table, narrator):
    table.foe("Ghoul", level=2)

    hurt = narrator.npc_update(npc_id="ghoul", damage="2d4+1", dice=[1, 2])
    healed = narrator.npc_update(npc_id="ghoul", heal=9)

    assert (hurt["applied_damage"], hurt["npc"]["hp"]) == (4, 6)
    assert (healed["healed"], healed["npc"]["hp"]) == (4, 10)


def test_a_new_motive_and_the_reason_for_a_change_stay_behind_the_screen(table, narrator, onlooker):
    table.foe("Ghoul")

    result = narrator.npc_update(npc_id="ghoul", motive="Vengeance.", damage="1", reason="Vengeance costs.")

    assert result["npc"]["motive"] == "Vengeance."
    assert "vengeance" not in onlooker.knows()


def test_a_latecomer_joins_the_fight_from_wherever_it_was(table, narrator, ysolde):
    table.foe("Sexton", location_id="chapel")
    table.fight(table.foe("Ghoul"), initiative=FAIL)

    narrator.npc_update(npc_id="sexton", join_combat=True, range="far away")

    fight = ysolde.status()["combat"]
    assert fight["order"] == ["ghoul", "sexton", "ysolde"]
    assert fight["ranges"] == {"ghoul": "close", "sexton": "far_away"}


def test_routing_the_last_foe_ends_the_fight(table, narrator, ysolde):
    table.fight(table.foe())

    assert narrator.npc_update(npc_id="ghoul", status="fled")["combat_over"]
    assert narrator.status()["combat"] == {"active": False}


@pytest.mark.parametrize("change", [{"join_combat": True}, {"range": "close"}])
def test_an_npc_has_no_range_outside_a_fight(table, narrator, change):
    refusal = narrator.refused("npc_update", npc_id=table.foe(), **change)

    assert refusal.code in ("no_active_combat", "not_in_combat")
