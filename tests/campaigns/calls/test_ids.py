import pytest

from tests.campaigns.table import AVERAGE, CONCEPT

NAMES = {
    "काली तलवार": "काली-तलवार",
    "ผู้กล้า": "ผู้กล้า",
    "السيف الأسود": "السيف-الأسود",
    "黒い剣": "黒い剣",
    "🐉": "dragon",
    "???": "someone",
}


@pytest.mark.parametrize(("name", "slug"), NAMES.items(), ids=NAMES.values())
def test_a_name_in_any_script_gets_readable_distinct_ids_and_can_be_used_again(table, gm, name, slug):
    character = gm.character_create(name=name, **CONCEPT, dice=AVERAGE)["character_id"]
    [person] = gm.commits(persons=[{"name": name}])["person_ids"]
    assert gm.commits(departed_persons=[name], persons=[{"name": name}])["person_ids"] == [person]
    promoted = table.foe(name)
    assert gm.npc_update(npc_id=name, damage="1")["npc"]["id"] == promoted
    namesake = table.foe(name)

    assert [character, person, promoted, namesake] == [slug, f"{slug}-2", f"{slug}-2", f"{slug}-3"]
    assert gm.sheet(name)["id"] == gm.sheet(character)["id"] == character
    assert gm.npc_update(npc_id=namesake, damage="1")["npc"]["id"] == namesake


def test_names_that_differ_only_in_a_vowel_sign_are_different_people(gm):
    assert gm.commits(persons=[{"name": "काली"}, {"name": "कील"}])["person_ids"] == ["काली", "कील"]


def test_each_of_many_wordless_names_finds_its_own_bearer(table, gm):
    foes = {"?" * length: table.foe("?" * length) for length in range(1, 24)}

    assert {name: gm.npc_update(npc_id=name, damage="1")["npc"]["id"] for name in foes} == foes


def test_namesakes_with_very_long_names_can_each_be_named_by_id(table, gm):
    foes = [table.foe("Ghoul" * 20) for _ in range(3)]

    assert len(set(foes)) == 3
    assert [gm.npc_update(npc_id=foe, damage="1")["npc"]["id"] for foe in foes] == foes


def test_a_name_that_fits_two_is_refused_with_their_ids(table, gm, ysolde):
    table.foe("Ysolde")
    table.foe("Ysolde")

    refusal = gm.refused("npc_update", npc_id="Ysolde", damage="1")

    assert refusal.code == "ambiguous_name"
    assert "ysolde-2, ysolde-3" in refusal.next_steps[0]


def test_a_name_means_the_living_heir_and_the_old_id_the_dead(table, gm, ysolde):
    table.kill("ysolde")
    ysolde.character_create(name="Ysolde", **CONCEPT, dice=AVERAGE)

    assert (gm.sheet("Ysolde")["id"], gm.sheet("ysolde")["status"]) == ("ysolde-2", "dead")


def test_a_name_means_the_heir_even_while_the_dead_lie_in_the_fight(table, gm, ysolde, bran):
    gm.combat_start(pc_ids=["ysolde", "bran"], npc_ids=[table.foe()], dice=[5, 5, 5, 5])
    table.kill("ysolde")
    ysolde.character_create(name="Ysolde", **CONCEPT, dice=AVERAGE)

    assert gm.sheet("Ysolde")["id"] == "ysolde-2"
