BELL, THREE = "Silence the bell.", "Find the three."


def test_a_hook_stays_open_until_it_is_resolved(narrator, onlooker):
    narrator.commits(new_hooks=[BELL, THREE])
    narrator.commits(location_id="docks", new_hooks=[THREE])
    assert onlooker.status()["open_hooks"] == [BELL, THREE]

    narrator.commits(resolved_hooks=["silence the bell"])

    assert onlooker.status()["open_hooks"] == [THREE]


def test_a_misquoted_hook_is_refused_with_the_likely_one(narrator):
    narrator.commits(new_hooks=[BELL, THREE])

    refusal = narrator.refused("scene_commit", public_summary="Done.", resolved_hooks=["Silence that bell"])

    assert refusal.code == "unknown_hook"
    assert BELL in refusal.next_steps[0]
