from campaigns.starter import play_in_starter


def test_the_starter_opens_on_a_scene_and_keeps_its_secrets(table, narrator, onlooker):
    play_in_starter(table.campaign)

    assert onlooker.scene()["visible_facts"]
    assert onlooker.status()["open_hooks"]
    for secret in (*narrator.scene()["hidden_facts"], *narrator.status()["npcs_elsewhere"]):
        assert secret.lower() not in onlooker.knows()
