"""One evening of play through an MCP client. A GM's `faces` fix the dice, so every figure follows from the rules."""

from tests.installation import body_of

# Six 2d6 rolls of 7 give 10 in each attribute, before backgrounds.
AVERAGE = ",".join(["3,4"] * 6)


async def play_session(installation, slug, transport):
    gm_token, narrator_token = installation.token(slug, "gm"), installation.token(slug, "narrator")
    async with (
        installation.mcp(transport, gm_token) as gm_client,
        installation.mcp(transport, narrator_token) as client,
    ):
        gm, narrator = calls(gm_client), calls(client)
        await _make_the_party(gm, narrator)
        await _open_the_fight(gm, narrator)
        before = await narrator("campaign_status")

        installation.kill()
        installation.start()

        assert await narrator("campaign_status") == before
        assert before["combat"] == {
            "active": True,
            "round": 1,
            "order": ["ysolde", "ghoul", "brannoc"],
            "active_actor": "ysolde",
            "actions_left": 1,
            "ranges": {"ghoul": "close"},
        }
        await _finish_the_fight(gm, narrator)
        await _end_the_evening(gm, narrator)


def calls(client):
    async def call(tool, refused=None, **arguments):
        result = await client.call_tool(tool, arguments)
        body = body_of(result)
        assert (result.is_error, body.get("error")) == (refused is not None, refused), body
        return body

    return call


async def _make_the_party(gm, narrator):
    assert len((await narrator("character_options"))["origins"]) == 3
    ysolde = await gm(
        "character_create",
        name="Ysolde",
        origin="barbarian",
        backgrounds=["chieftain", "survivor", "storyteller"],
        armour="light",
        faces=f"{AVERAGE},3,10",
    )
    assert ysolde["sheet"]["attributes"] == {"STR": 11, "DEX": 10, "CON": 11, "INT": 10, "WIS": 10, "CHA": 11}
    assert (ysolde["sheet"]["hp"], ysolde["sheet"]["coins"], ysolde["sheet"]["weapons"]) == (11, 25, ["claymore"])
    await gm(
        "character_create",
        name="Brannoc",
        origin="civilised",
        backgrounds=["bookworm", "sophist", "diplomat"],
        weapons=["dagger"],
        faces=AVERAGE,
    )

    test = await narrator(
        "attribute_test",
        character_id="Ysolde",
        attribute="strength",
        reason="Forcing the crypt door.",
        stakes_success="The door gives quietly.",
        stakes_failure="The door crashes in.",
    )
    came_true = "The door gives quietly." if test["roll"]["selected"] < 11 else "The door crashes in."
    assert test["realized"]["text"] == came_true
    await narrator("doom_roll", character_id="ysolde", mode="restore", reason="A breath before the dark.")


async def _open_the_fight(gm, narrator):
    ghoul = await narrator("npc_create", name="Ghoul", level=2, motive="Hunger.")
    assert (ghoul["npc"]["hp"], ghoul["npc"]["damage"]) == (10, 5)
    await gm("combat_start", pc_ids=["ysolde", "brannoc"], npc_ids=["ghoul"], faces="5,15")
    await narrator("combat_attack", attacker_id="brannoc", target_id="ghoul", refused="out_of_turn")
    await narrator("combat_move", character_id="ysolde", target_id="ghoul")


async def _finish_the_fight(gm, narrator):
    hit = await gm("combat_attack", attacker_id="ysolde", target_id="ghoul", two_handed=True, faces="9,2,4")
    assert hit["roll"] == {"dice": [9], "selected": 9, "modifier": 1, "total": 10, "target": 11}
    assert (hit["applied_damage"], hit["target_npc"]["hp"], hit["next_actor"]) == (4, 6, "ghoul")
    assert (await gm("combat_defend", defender_id="brannoc", faces="9"))["hp"] == 5
    await narrator("combat_end_turn", actor_id="brannoc")

    await narrator("combat_end_turn", actor_id="ysolde")
    fall = await gm("combat_defend", defender_id="brannoc", method="parry", faces="18")
    assert (fall["hp"], fall["next_actor"], fall["round"]) == (0, "ysolde", 3)
    kill = await gm("combat_attack", attacker_id="ysolde", target_id="ghoul", faces="1,1,1")
    assert (kill["applied_damage"], kill["target_npc"]["status"], kill["combat_over"]) == (7, "dead", True)
    assert "helpless_roll" in kill["next_step"]


async def _end_the_evening(gm, narrator):
    await narrator("rest", character_ids=["ysolde", "brannoc"], rest_type="short", refused="character_helpless")
    fate = await gm("helpless_roll", character_id="brannoc", faces="4,2")
    assert (fate["outcome"], fate["character"]["hp"]) == ("injured", 2)
    rest = await narrator("rest", character_ids=["ysolde", "brannoc"], rest_type="short")
    assert [each["hp"] for each in rest["rested"]] == [11, 7]

    close = {
        "session_title": "The Crypt",
        "public_summary": "They lived.",
        "character_stories_awarded": {"ysolde": 1, "brannoc": 1},
    }
    await narrator("session_close", **close, refused="uncommitted_fiction")
    await narrator("scene_commit", public_summary="The ghoul is dead.", visible_changes=["The crypt stands open."])
    closed = await narrator("session_close", **close)
    assert (closed["next_session"], closed["advancement_eligible"]) == (2, ["ysolde", "brannoc"])

    sheet = (await narrator("character_advance", character_id="brannoc", attribute_increases=["DEX"]))["sheet"]
    assert (sheet["level"], sheet["hp"], sheet["hp_max"], sheet["attributes"]["DEX"]) == (2, 8, 11, 11)
    assert "conditions" not in sheet
