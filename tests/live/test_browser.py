import pytest
from playwright.sync_api import expect

from tests.live.stage import make_party, open_fight

PHONE = {"width": 390, "height": 844}


@pytest.fixture
def home_network(installation):
    installation.url = f"http://table.test:{installation.port}"
    installation.start("--public-url", installation.url)
    installation.url = f"http://localhost:{installation.port}"
    return installation


@pytest.fixture
def phone(browser):
    context = browser.new_context(viewport=PHONE)
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("dialog", lambda dialog: errors.append(dialog))
    yield page
    context.close()
    assert errors == []


def sit_down(page, invite, character):
    page.goto(invite)
    page.get_by_label(character).check()
    page.get_by_role("button", name="Join the table").click()
    expect(page.locator("#connection")).to_have_text("Live")
    page.evaluate("window.neverReloaded = true")


def assert_same_as_reloaded(page):
    def shown():
        return page.locator("#state").inner_text(), page.locator("#feed").inner_text()

    assert page.evaluate("window.neverReloaded")
    left_open = shown()
    page.reload()
    assert shown() == left_open


def test_a_player_watches_the_dice_and_catches_up_after_the_socket_is_cut(home_network, phone):
    slug = home_network.run("campaign", "create", "The Crypt")
    gm = home_network.rest(slug, home_network.token(slug, "gm"))
    make_party(gm)
    line = {"up": True}

    def switchboard(route):
        if line["up"]:
            line["route"], line["server"] = route, route.connect_to_server()
        else:
            route.close()

    phone.route_web_socket("**/feed/*", switchboard)
    sit_down(phone, home_network.run("link", slug), "Ysolde")
    assert not phone.evaluate("isSecureContext")
    hit_points, newest = phone.locator("[data-character=ysolde] .hp"), phone.locator("#feed > li").first

    open_fight(gm)
    gm("combat_attack", attacker_id="ysolde", target_id="ghoul", two_handed=True, faces="9,2,4")
    expect(newest.locator(".die b")).to_have_text(["9", "2", "4"])
    expect(newest.locator(".dropped b")).to_have_text("2")
    expect(phone.locator(".foe .health")).to_have_text("wounded")
    gm("combat_end_turn")
    gm("combat_defend", defender_id="ysolde", faces="18")
    expect(hit_points).to_have_text("7/11 HP")

    line["up"] = False
    line["server"].close()
    line["route"].close()
    expect(phone.locator("#connection")).to_have_text("Reconnecting")
    gm("character_update", character_id="ysolde", damage="d6", faces="3")
    gm("combat_end_turn")
    line["up"] = True

    expect(phone.locator("#feed > li")).to_have_count(9, timeout=15_000)
    expect(hit_points).to_have_text("4/11 HP")
    assert phone.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
    assert_same_as_reloaded(phone)


def test_a_sheet_follows_the_game_through_a_restart_of_the_server(installation, phone):
    slug = installation.run("campaign", "create", "The Crypt")
    installation.start()
    gm = installation.rest(slug, installation.token(slug, "gm"))
    make_party(gm)
    sit_down(phone, installation.run("link", slug), "Ysolde")
    phone.get_by_role("link", name="Ysolde").click()
    expect(phone.locator("#connection")).to_have_text("Live")
    phone.evaluate("window.neverReloaded = true")

    installation.kill()
    installation.start()
    gm("inventory_update", character_id="ysolde", add_equipment=["a black lantern"])
    gm("attribute_test", character_id="ysolde", attribute="WIS", secret=True, faces="20,1")

    expect(phone.locator("#feed > li")).to_have_count(4, timeout=15_000)
    expect(phone.locator("#state")).to_contain_text("a black lantern")
    expect(phone.locator(".vitals")).to_contain_text("Doom d4")
    assert_same_as_reloaded(phone)


def test_markup_in_any_text_stays_text(site, slug, gm, phone):
    trick = '<img src=x onerror=alert(1)>"><b hx-get="/">{{ 7 }}'
    backgrounds = ["hunter", "scout", "raider"]
    hero = gm("character_create", name=trick, origin="barbarian", backgrounds=backgrounds, weapons=trick)[
        "character_id"
    ]
    sit_down(phone, site.run("link", slug), trick)

    gm("npc_create", name=f"Foe {trick}", level=1)
    gm("character_update", character_id=hero, set_resources={"name": trick, "die": "d6"}, reason=trick)
    gm("attribute_test", character_id=hero, attribute="STR", stakes_success=trick, stakes_failure=trick)
    lines = dict.fromkeys(("public_summary", "scene_title", "visible_changes", "new_hooks", "exits"), trick)
    gm(
        "scene_commit",
        **lines,
        persons={"name": f"Clerk {trick}", "role": trick},
        new_clocks={"name": trick, "segments": 2},
    )

    expect(phone.get_by_role("heading", level=1)).to_have_text(trick)
    expect(phone.locator("#feed > li").first).to_contain_text(trick)
    expect(phone.locator("img, b[hx-get]")).to_have_count(0)
    assert_same_as_reloaded(phone)
    phone.locator("a.who").click()
    expect(phone.get_by_role("heading", level=1)).to_contain_text(trick)
    expect(phone.locator("img, b[hx-get]")).to_have_count(0)


def test_the_api_page_loads_from_this_server_alone(site, phone):
    fetched = []
    phone.on("request", lambda request: fetched.append(request.url))

    phone.goto(f"{site.url}/api/docs/")

    expect(phone.locator(".opblock", has_text="combat_attack")).to_have_count(1, timeout=15_000)
    assert [url for url in fetched if not url.startswith((site.url, "data:"))] == []
