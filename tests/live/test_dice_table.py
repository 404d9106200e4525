"""Dice in a campaign: over REST and MCP, and from the roll box in a browser."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.installation import bearer, body_of
from tests.live.screens import LAPTOP, assert_sound, press, sit_down
from tests.live.stage import make_party


def test_a_roll_over_rest_happens_once_and_only_open_ones_reach_a_players_socket(site, slug, gm):
    def post(key, **arguments):
        return gm.http.post("tools/dice_roll/", json=arguments, headers={"Idempotency-Key": key})

    watcher = bearer(site.token(slug, "player"))
    since = post("a", expression="d6", secret=True).json()["seq"] - 1
    with connect(site.feed_url(slug, since), additional_headers=watcher, proxy=None) as feed:
        first, again = (post("b", expression="9d1000").json() for _ in range(2))
        last = post("c", expression="1").json()

        frames = [json.loads(feed.recv(30)) for _ in range(2)]

    assert (first, first["terms"][0]["keep"], first["terms"][0]["dropped"]) == (again, None, [])
    assert [frame["seq"] for frame in frames] == [first["seq"], last["seq"]]
    assert str(first["total"]) in frames[0]["html"]
    assert post("b", expression="d6").json()["code"] == "idempotency_key_reused"
    refused = post("d", expression="2d6+abc")
    assert (refused.status_code, refused.json()["ok"], refused.json()["success"]) == (400, False, False)
    assert "at position 4" in refused.json()["error"]


@pytest.mark.parametrize("transport", ["http", "stdio"])
def test_a_player_rolls_over_mcp_but_never_in_secret_or_by_hand(site, slug, transport):
    async def play():
        async with site.mcp(transport, site.token(slug, "player")) as client:
            [tool] = [tool for tool in (await client.list_tools()).tools if tool.name == "dice_roll"]
            assert tool.input_schema["properties"].keys() == {"expression", "dc"}
            missed = await client.call_tool("dice_roll", {"expression": "d6", "dc": 7})
            assert (missed.is_error, body_of(missed)["ok"], body_of(missed)["success"]) == (False, True, False)
            huge = await client.call_tool("dice_roll", {"expression": "500d6"})
            assert (len(body_of(huge)["terms"][0]["rolls"]), huge.structured_content) == (500, body_of(huge))
            exploding = f"500d40!{','.join(map(str, range(2, 41)))}"
            vast = await client.call_tool("dice_roll", {"expression": f"{exploding}+{exploding}+{exploding}"})
            assert (len(body_of(vast)["terms"]), vast.structured_content) == (3, None)
            for name, value in (("secret", True), ("faces", "6")):
                refused = await client.call_tool("dice_roll", {"expression": "d6", name: value})
                assert (refused.is_error, body_of(refused)["success"]) == (True, False)
                assert name in body_of(refused)["error"]

    # On a thread, because Playwright may already be running an event loop on this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, play()).result()


def type_roll(page, expression):
    page.get_by_label("Dice to roll").fill(expression)
    page.get_by_label("Dice to roll").press("Enter")


def rolls_on(page):
    return page.locator("#feed > li", has_text=" rolls ")


def test_the_roll_box(site, slug, gm, screen):
    player, referee = screen(), screen(LAPTOP)
    make_party(gm)
    sit_down(player, site.run("link", slug), "Ysolde")
    referee.goto(site.run("link", slug, "--gm"))
    press(referee, "Sign in")
    for page in (player, referee):
        page.get_by_text("Roll dice", exact=True).click()
    field, problem = player.get_by_label("Dice to roll"), player.locator("#roll .problem")
    expect(player.get_by_role("button", name="Roll in secret")).to_have_count(0)

    type_roll(player, "2d6+abc")
    expect(problem).to_contain_text("at position 4")
    expect(field).to_have_value("2d6+abc")
    expect(field).to_be_focused()

    referee.get_by_label("Dice to roll").fill("d20 ambush")
    press(referee, "Roll in secret")
    expect(referee.locator("#feed > li.veiled")).to_contain_text("ambush")

    type_roll(player, "4d6kh3 # <b>str</b>")
    expect(rolls_on(player).first).to_contain_text("Ysolde rolls 4d6kh3 (<b>str</b>)")
    expect(rolls_on(player).first.locator(".dropped")).to_have_count(1)
    expect(problem).to_have_count(0)

    type_roll(player, "500d6")
    expect(rolls_on(player).first).to_contain_text("and 460 more")
    expect(rolls_on(player)).to_have_count(2)
    expect(rolls_on(referee)).to_have_count(3)
    assert_sound(player)


def test_the_feed_shows_what_became_of_each_die(site, slug, gm, phone):
    make_party(gm)
    sit_down(phone, site.run("link", slug), "Ysolde")
    dice = phone.locator("#feed > li").first.locator(".die, .die-note")

    gm("dice_roll", expression="3d6r1!kh2+dF+d10>=8", faces="1,4,6,2,3,1,9")
    expect(dice).to_have_text(["d6: 4", "↻ was 1", "d6: 8", "✸ 6+2", "d6: 3 dropped", "Fate: −", "Fate", "d10: 9", "✓"])
    gm("l5r5_roll", ring=1, skill=1, faces="2,12,10")
    faces = phone.locator("#feed > li").first.locator(".die")
    expect(faces).to_have_text(["ring: opportunity strife dropped", "skill: explosive", "skill: success opportunity"])
    gm("symbol_roll", proficiency=1, setback=1, faces="1,12")
    expect(faces).to_have_text(["setback: blank", "proficiency: triumph"])
