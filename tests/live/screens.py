"""Browsers as people hold them, and what must be true of any page that they show."""

from contextlib import contextmanager

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1440, "height": 900}

_SHOWN = (
    "[...document.querySelectorAll('#masthead nav, #state, #composer, #feed, #prompts')].map(each => each.innerText)"
)


@contextmanager
def screens(browser):
    """Gives a way to open pages, each on a device of its own. None may log an error or open a dialog."""
    contexts, errors = [], []

    def open_page(viewport=PHONE, **options):
        contexts.append(browser.new_context(viewport=viewport, reduced_motion="reduce", **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(15_000)
        page.errors = errors
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: errors.append(dialog))
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        return page

    try:
        yield open_page
    finally:
        for context in contexts:
            context.close()
    assert not errors, errors


def press(scope, name, **options):
    scope.get_by_role("button", name=name, **options).click()


def sign_in(page, link):
    """As the GM, who lands on the screen."""
    page.goto(link)
    page.locator("main").get_by_role("button").click()
    page.get_by_role("link", name="Screen").click()
    until_live(page)


def sit_down(page, invite, character):
    page.goto(invite)
    press(page, character)
    until_live(page)


def until_live(page):
    expect(page.locator("#connection")).to_have_text("Live")


def assert_same_as_reloaded(page):
    """The page is compared with a second copy, so that it can stay open and go on following the game."""
    twin = page.context.new_page()
    twin.goto(page.url)
    twin.evaluate(
        "(open) => document.querySelectorAll('details[id]').forEach((fold) => (fold.open = open.includes(fold.id)))",
        page.evaluate("[...document.querySelectorAll('details[open]')].map((fold) => fold.id)"),
    )
    expect(twin.locator("[data-on-demand][open] > summary:only-child")).to_have_count(0)
    reloaded = twin.evaluate(_SHOWN)
    twin.close()
    for _ in range(100):
        if page.evaluate(_SHOWN) == reloaded:
            break
        page.wait_for_timeout(50)
    assert page.evaluate(_SHOWN) == reloaded


def assert_sound(page):
    """No sideways scroll, and nothing that axe calls serious."""
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"], page.url
    violations = Axe().run(page, options={"resultTypes": ["violations"], "preload": False}).response["violations"]
    serious = [each for each in violations if each["impact"] in ("serious", "critical")]
    assert [(each["id"], each["nodes"][0]["html"]) for each in serious] == [], page.url
