import pytest

TIDE = {"id": "tide", "name": "The tide", "segments": 4}
PLOT = {"name": "The plot", "segments": 6, "hidden": True}


@pytest.mark.parametrize(("by", "filled"), [(1, 3), (-1, 1), (9, 4), (-9, 0)])
def test_a_clock_moves_either_way_and_stops_at_its_ends(narrator, onlooker, by, filled):
    narrator.commits(new_clocks=[TIDE | {"filled": 2}])

    narrator.commits(clock_updates={"The Tide": by})

    assert onlooker.status()["clocks"] == [TIDE | {"filled": filled}]


def test_the_narrator_is_told_when_a_clock_fills(narrator):
    result = narrator.commits(new_clocks=[TIDE], clock_updates={"tide": 4})

    assert result["clocks"] == [TIDE | {"filled": 4}]
    assert "tide is full" in result["warnings"][0]


def test_a_hidden_clock_runs_unseen_until_it_is_revealed(narrator, onlooker):
    narrator.commits(new_clocks=[PLOT])
    narrator.commits(clock_updates={"the-plot": 2})
    assert "plot" not in onlooker.knows()

    narrator.commits(reveal_clocks=["the-plot"])

    assert onlooker.status()["clocks"] == [{"id": "the-plot", "name": "The plot", "filled": 2, "segments": 6}]


def test_a_clock_can_be_removed_and_begun_again_in_one_commit(narrator):
    narrator.commits(new_clocks=[TIDE | {"filled": 4}])

    narrator.commits(remove_clocks=["tide"], new_clocks=[TIDE])

    assert narrator.status()["clocks"] == [TIDE | {"filled": 0}]


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"new_clocks": [TIDE]}, "clock_exists"),
        ({"new_clocks": [PLOT | {"filled": 7}]}, "invalid_argument"),
        ({"new_clocks": [PLOT | {"segments": 0}]}, "invalid_argument"),
        ({"clock_updates": {"tied": 1}}, "unknown_clock"),
        ({"clock_updates": {"tide": 1, "Tide": 2}}, "invalid_argument"),
    ],
)
def test_a_bad_clock_refuses_the_whole_commit(narrator, arguments, code):
    narrator.commits(new_clocks=[TIDE])

    refusal = narrator.refused(
        "scene_commit", public_summary="On.", location_id="docks", visible_changes=["Gulls."], **arguments
    )

    assert refusal.code == code
