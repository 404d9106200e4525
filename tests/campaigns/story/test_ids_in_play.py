from campaigns.models import Scene


def test_a_person_in_the_scene_is_among_the_ids_to_use_until_they_leave(narrator):
    narrator.commits(persons=[{"name": "Old Meg"}])
    assert narrator.status()["valid_ids"]["persons"] == ["old-meg"]

    narrator.commits(departed_persons=["Old Meg"])
    assert not narrator.status()["valid_ids"].get("persons")


def test_a_commit_may_be_about_something_that_the_party_carries(narrator, ysolde):
    result = narrator.commits(refs=["Spear"])

    assert "warnings" not in result
    assert Scene.objects.latest("pk").refs == ["spear"]


def test_a_character_answers_to_the_first_words_of_their_name(table, narrator):
    table.hero("Nim the Quiet")
    narrator.combat_start(pc_ids=["Nim"], npc_ids=[table.foe()], dice=[5, 5])

    assert narrator.sheet("nim")["id"] == "nim-the-quiet"
    assert narrator.combat_end_turn(actor_id="nim")["next_actor"] == "ghoul"


def test_a_short_name_is_never_a_guess(table, narrator):
    for name in ("Nim the Quiet", "Nim the Loud", "The Mouser", "Ash of Kell"):
        table.hero(name)
    table.foe("Ash Wraith")

    codes = [narrator.refused("character_sheet", character_id=name).code for name in ("nim", "the", "as", "ash")]

    assert codes == ["ambiguous_name", *["unknown_character"] * 3]
