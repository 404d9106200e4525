import pytest

from tests.campaigns.table import WARLOCK

RUIN = {"character_id": "ysolde", "ability_id": "demon:ruin"}


@pytest.fixture
def warlock(table):
    return table.hero("Ysolde", **WARLOCK, powers=["ruin"])


@pytest.fixture
def ruling(warlock):
    """On a 1, the demon of ruin also breaks something of its invoker's."""
    return warlock.use_ability(**RUIN, dice=[1])["pending_ruling"]


def possessions(seat):
    sheet = seat.sheet()
    return [*sheet.get("weapons", []), *sheet.get("equipment", [])]


def test_a_ruling_waits_in_the_status_with_its_options(narrator, warlock, ruling):
    assert ruling["options"] == possessions(warlock) == ["Spear", "clothes"]
    assert narrator.status()["pending_rulings"] == [ruling]


def test_a_choice_made_in_advance_leaves_nothing_pending(warlock):
    assert "pending_ruling" not in warlock.use_ability(**RUIN, choice="spear", dice=[1])
    assert possessions(warlock) == ["clothes"]


@pytest.mark.parametrize("role", ["runtime", "gm"])
def test_the_runtime_or_the_gm_settles_a_ruling_once(table, warlock, ruling, role):
    seat = getattr(table, role)

    result = seat.ability_apply_ruling(ruling_id=ruling["id"], choice="spear", source="The xyzzy narration.")

    assert (result["choice"], result["by_default"]) == ("Spear", False)
    assert possessions(warlock) == ["clothes"]
    assert "pending_rulings" not in seat.status()
    assert "xyzzy" not in warlock.knows()
    assert seat.refused("ability_apply_ruling", ruling_id=ruling["id"]).code == "unknown_ruling"


def test_neither_the_narrator_nor_a_player_settles_a_ruling(narrator, warlock, ruling):
    for seat in (narrator, warlock):
        assert seat.refused("ability_apply_ruling", ruling_id=ruling["id"], choice="Spear").code == "forbidden_tool"


def test_a_choice_that_was_not_offered_falls_to_the_dice(table, warlock, ruling):
    result = table.runtime.ability_apply_ruling(ruling_id=ruling["id"], choice="Her pride", dice=[2])

    assert (result["choice"], result["by_default"]) == ("clothes", True)
    assert "default" in result["warnings"][0]
    assert possessions(warlock) == ["Spear"]


def test_a_ruling_outlasts_one_scene_commit_and_falls_to_its_default_at_the_second(narrator, warlock, ruling):
    assert "warnings" not in narrator.commits()
    assert narrator.status()["pending_rulings"] == [ruling]

    second = narrator.commits(dice=[1])

    assert ruling["id"] in second["warnings"][0]
    assert "default: Spear" in second["warnings"][0]
    assert possessions(warlock) == ["clothes"]
    assert "pending_rulings" not in narrator.status()


def test_a_ruling_falls_to_its_default_when_the_session_closes(narrator, warlock, ruling):
    closed = narrator.session_close(session_title="One", public_summary="Things break.", dice=[2])

    assert "default: clothes" in closed["warnings"][0]
    assert possessions(warlock) == ["Spear"]
    assert "pending_rulings" not in narrator.status()


def test_a_ruling_about_someone_who_has_since_died_comes_to_nothing(table, warlock, ruling):
    table.kill("ysolde")

    result = table.runtime.ability_apply_ruling(ruling_id=ruling["id"])

    assert ("choice" in result, result["by_default"]) == (False, True)
    assert "pending_rulings" not in warlock.status()
