from campaigns.audiences.listing import LISTED, LISTED_CHARACTERS
from campaigns.models import LogEntry


def test_a_new_campaign_points_the_narrator_to_character_creation_and_reading_it_writes_nothing(narrator):
    status = narrator.status()

    assert "character_create" in status["next_step"]
    assert "more" not in status
    assert not LogEntry.objects.exists()


def test_the_status_gives_the_ids_to_use(table, narrator, ysolde):
    narrator.commits(new_clocks=[{"name": "Tide", "segments": 4}])
    table.foe("Ghoul")
    table.foe("Sexton", location_id="chapel")

    assert narrator.status()["valid_ids"] == {
        "characters": ["ysolde"],
        "npcs": ["ghoul"],
        "clocks": ["tide"],
        "locations": ["opening", "chapel"],
    }
    assert narrator.status()["npcs_elsewhere"] == {"npc-sexton": "chapel"}
    assert ysolde.status()["valid_ids"] == {"characters": ["ysolde"], "npcs": ["ghoul"]}
    assert "npcs_elsewhere" not in ysolde.status()


def test_long_lists_keep_their_newest_and_count_the_rest(narrator, onlooker):
    def many(label):
        return [f"{label} {number}" for number in range(LISTED + 3)]

    narrator.commits(
        visible_changes=many("Fact"),
        hidden_changes=many("Truth"),
        party_secrets=many("Plan"),
        new_hooks=many("Lead"),
        persons=[{"name": name} for name in many("Fisher")],
        new_clocks=[{"name": name, "segments": 4, "hidden": True} for name in many("Plot")],
    )

    shared = dict.fromkeys(["facts", "party_secrets", "open_hooks", "persons"], 3)
    assert narrator.scene()["visible_facts"] == many("Fact")[3:]
    assert narrator.status()["more"] == shared | {"hidden_facts": 3, "clocks": 3}
    assert onlooker.status()["more"] == shared


def test_a_list_that_just_fits_says_nothing_of_more(narrator):
    narrator.commits(visible_changes=[f"Fact {number}" for number in range(LISTED)])

    assert "more" not in narrator.status()


def test_fewer_are_listed_when_they_are_long(narrator):
    facts = [f"{number:04}" * 500 for number in range(LISTED + 3)]
    fitting = LISTED_CHARACTERS // 2000

    narrator.commits(visible_changes=facts)

    assert narrator.scene()["visible_facts"] == facts[-fitting:]
    assert narrator.status()["more"] == {"facts": len(facts) - fitting}
