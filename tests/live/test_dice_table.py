"""Dice in a campaign: over REST and MCP, and from the roll box in a browser."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.installation import bearer, body_of
from tests.live.stage import make_party
from tests.live.test_browser import PHONE, sit_down

PAUSE_MS = 600
"""Longer than the box takes two presses to be one double tap."""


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
            for name, value in (("secret", True), ("faces", "6")):
                refused = await client.call_tool("dice_roll", {"expression": "d6", name: value})
                assert (refused.is_error, body_of(refused)["success"]) == (True, False)
                assert name in body_of(refused)["error"]

    # On a thread, because Playwright may already be running an event loop on this one.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, play()).result()


@pytest.fixture
def phones(browser):
    pages = [browser.new_page(viewport=PHONE) for _ in range(2)]
    yield pages
    for page in pages:
        page.close()


def type_roll(page, expression):
    page.wait_for_timeout(PAUSE_MS)
    page.get_by_label("Dice to roll").fill(expression)
    page.get_by_label("Dice to roll").press("Enter")


def rolls_on(page):
    return page.locator("#feed > li", has_text=" rolls ")


def test_the_roll_box(site, slug, gm, phones):
    player, referee = phones
    make_party(gm)
    sit_down(player, site.run("link", slug), "Ysolde")
    referee.goto(site.run("link", slug, "--gm"))
    referee.get_by_role("button").click()
    field, problem = player.get_by_label("Dice to roll"), player.locator(".roll-box [role=alert]")
    expect(player.get_by_label("Hide it")).to_have_count(0)

    type_roll(player, "2d6+abc")
    expect(problem).to_contain_text("at position 4")
    expect(field).to_have_value("2d6+abc")
    expect(field).to_be_focused()

    referee.get_by_label("Hide it").check()
    type_roll(referee, "d20 ambush")
    expect(referee.locator("#feed > li.secret")).to_contain_text("ambush")

    player.wait_for_timeout(PAUSE_MS)
    field.fill("4d6kh3 # <b>str</b>")
    # The second tap comes just as the reply brings a new key, which is the worst moment.
    player.evaluate("""() => {
        const tap = () => document.querySelector(".roll-box button").click();
        document.querySelector(".roll-box").addEventListener("htmx:afterSettle", tap, { once: true });
        tap();
    }""")
    expect(rolls_on(player).first).to_contain_text("Ysolde rolls 4d6kh3 (<b>str</b>)")
    expect(rolls_on(player).first.locator(".dropped")).to_have_count(1)
    expect(problem).to_be_empty()

    type_roll(player, "500d6")
    expect(rolls_on(player).first).to_contain_text("and 460 more")
    expect(rolls_on(player)).to_have_count(2)
    expect(rolls_on(referee)).to_have_count(3)
    assert player.evaluate("window.neverReloaded && document.documentElement.scrollWidth") == PHONE["width"]


def test_a_roll_whose_reply_was_lost_is_not_rolled_again(site, slug, gm, phones):
    player = phones[0]
    make_party(gm)
    sit_down(player, site.run("link", slug), "Ysolde")

    def lose_the_reply(route):
        route.fetch()
        route.abort()

    player.route(lambda url: url.endswith("/roll/"), lose_the_reply, times=1)
    type_roll(player, "d20")
    expect(player.locator(".roll-box [role=alert]")).to_contain_text("Try again")
    type_roll(player, "d20")
    expect(player.locator(".roll-box [role=alert]")).to_be_empty()
    type_roll(player, "d8")

    expect(rolls_on(player).first).to_contain_text("d8")
    expect(rolls_on(player)).to_have_count(2)


def test_the_feed_shows_what_became_of_each_die(site, slug, gm, phones):
    player = phones[0]
    make_party(gm)
    sit_down(player, site.run("link", slug), "Ysolde")
    dice = player.locator("#feed > li").first.locator(".die")

    gm("dice_roll", expression="3d6r1!kh2+dF+d10>=8", faces="1,4,6,2,3,1,9")
    expect(dice).to_have_text(["4d6 ↻ was 1", "8d6 ✸ 6+2", "3d6 dropped", "−Fate", "9d10 ✓"])
    gm("l5r5_roll", ring=1, skill=1, faces="2,12,10")
    expect(dice).to_have_text(["opportunity strifering dropped", "explosiveskill", "success opportunityskill"])
    gm("symbol_roll", proficiency=1, setback=1, faces="1,12")
    expect(dice).to_have_text(["blanksetback", "triumphproficiency"])
