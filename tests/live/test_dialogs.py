"""Dialogs and folds: drawn when they are opened, live from then on, and sound under a keyboard."""

import pytest
from playwright.sync_api import expect

from tests.live.screens import LAPTOP, assert_same_as_reloaded, assert_sound, press, sign_in, sit_down
from tests.live.stage import make_party, open_fight

_AS_IN_SAFARI = "delete Element.prototype.moveBefore; window.navigation = undefined;"


@pytest.fixture
def laptop(site, slug, gm, screen):
    make_party(gm)
    page = screen(LAPTOP)
    page.add_init_script(_AS_IN_SAFARI)
    sign_in(page, site.run("link", slug, "--gm"))
    return page


@pytest.mark.parametrize(("page", "name"), [("gm/", "Offer a trade"), ("characters/ysolde/", "Spend coins")])
def test_the_keyboard_stays_in_a_dialog_and_comes_back_to_its_button(site, slug, laptop, page, name):
    laptop.goto(f"{site.url}/c/{slug}/{page}")
    opener = laptop.get_by_role("button", name=name)
    opener.press("Enter")
    expect(laptop.get_by_role("dialog", name=name)).to_be_visible()
    assert_sound(laptop)

    for _ in range(12):
        laptop.keyboard.press("Tab")
        assert laptop.evaluate("document.activeElement.matches('body, dialog *')")
    laptop.get_by_role("button", name="Close", exact=True).press("Escape")

    expect(laptop.get_by_role("dialog")).to_have_count(0)
    expect(opener).to_be_focused()


def test_a_dialog_follows_the_game_and_keeps_what_was_typed_though_it_is_shut(laptop, gm):
    press(laptop, "Give", exact=True)
    items = laptop.locator("#give").get_by_label("Items")
    items.fill("Rope")
    gm("character_create", name="Oda", origin="barbarian", backgrounds=["hunter", "raider", "survivor"])
    expect(laptop.locator("#give option", has_text="Oda")).to_have_count(1)
    expect(items).to_be_focused()

    laptop.mouse.click(5, 400)
    expect(items).to_be_hidden()
    open_fight(gm)
    expect(laptop.locator("#gm-fight")).to_be_visible()
    press(laptop, "Give", exact=True)
    expect(items).to_have_value("Rope")

    items.clear()
    press(laptop, "Close", exact=True)
    gm("combat_end_turn")
    expect(laptop.locator("dialog")).to_have_count(0)


def test_a_dialog_stays_modal_when_its_row_moves(laptop, gm):
    gm("npc_create", name="Rat", level=1)
    gm("npc_create", name="Hound", level=1)
    press(laptop, "More for Rat")
    damage = laptop.get_by_role("dialog").get_by_label("Damage").first
    damage.fill("2")

    gm("combat_start", pc_ids=["ysolde"], npc_ids=["hound"], faces="5")

    expect(laptop.locator("#gm-fight")).to_be_attached()
    expect(laptop.locator("dialog:modal")).to_have_count(1)
    expect(damage).to_be_focused()
    expect(damage).to_have_value("2")


def test_a_dialog_that_cannot_be_fetched_says_so(laptop):
    laptop.route("**/gm/", lambda route: route.abort(), times=1)
    press(laptop, "Rest", exact=True)
    expect(laptop.locator("#toasts")).to_contain_text("could not be opened")
    laptop.errors.clear()

    laptop.get_by_role("button", name="Rest", exact=True).press("Enter")

    expect(laptop.get_by_role("dialog", name="Rest")).to_be_visible()


def test_a_shut_fold_still_sends_what_was_typed_in_it(laptop, gm):
    fold = laptop.get_by_text("Reason, stakes and edge")
    fold.click()
    laptop.get_by_label("On a success").fill("The gate lifts.")
    assert_same_as_reloaded(laptop)
    fold.click()
    gm("character_update", character_id="ysolde", damage="1")
    expect(laptop.locator("#pc-ysolde")).to_contain_text("10/11")

    laptop.get_by_role("radio", name="Ysolde").check()
    press(laptop, "STR", exact=True)

    expect(laptop.locator("#gm-waiting")).to_contain_text("The gate lifts.")


def test_the_page_still_follows_the_game_after_going_back_from_talk(site, slug, gm, phone):
    make_party(gm)
    phone.add_init_script(_AS_IN_SAFARI)
    sit_down(phone, site.run("link", slug), "Ysolde")
    phone.get_by_role("link", name="Talk").click()
    phone.go_back(wait_until="networkidle")
    phone.wait_for_timeout(300)

    gm("character_update", character_id="ysolde", damage="1")

    expect(phone.locator("[data-character=ysolde] .hp")).to_have_text("10/11 HP")


def test_when_other_weapons_come_into_reach_no_fold_shuts_on_its_reader(site, slug, gm, phone):
    backgrounds = ["hunter", "raider", "storyteller"]
    gm("character_create", name="Oda", origin="barbarian", backgrounds=backgrounds, weapons=["bow"])
    gm("npc_create", name="Ghoul", level=2)
    gm("combat_start", pc_ids=["oda"], npc_ids=["ghoul"], faces="2")
    sit_down(phone, site.run("link", slug), "Oda")
    fists = phone.get_by_text("Bare hands")

    press(phone, "Move towards Ghoul")
    expect(fists).to_be_visible()
    expect(phone.locator(".arms > [open]")).to_have_count(1)

    phone.get_by_text("Abilities and spells").click()
    press(phone, "Use Storyteller")
    gm("npc_update", npc_id="ghoul", range="nearby")
    expect(fists).to_have_count(0)
    expect(phone.get_by_role("dialog")).to_be_visible()
