"""A restore takes the game back, and lets nobody back in."""

import re

import httpx2

from tests.installation import bearer
from tests.live.visitors import cookies_of, press_button, submit

SLUG = "the-crypt"


def status(url, headers=None):
    return httpx2.get(url, headers=headers, trust_env=False).status_code


def set_password(site, browser, password):
    submit(site, browser, "/password/", new_password1=password, new_password2=password)


def signs_in(site, password):
    browser = httpx2.Client(trust_env=False, follow_redirects=True)
    browser.get(f"{site.url}/login/")
    submit(site, browser, "/login/", username="gm", password=password)
    return browser.get(f"{site.url}/c/{SLUG}/gm/").status_code == 200


def test_whoever_was_shut_out_stays_out_and_the_rest_play_on(installation):
    site = installation
    site.run("campaign", "create", "The Crypt")
    site.start()
    table, events = f"{site.url}/c/{SLUG}/", f"{site.url}/api/campaigns/{SLUG}/events/"
    laptop, old_invite = press_button(site.run("link", SLUG, "--gm")), site.run("link", SLUG)
    set_password(site, laptop, "a long way down")
    rude, friend, leaver = (press_button(old_invite, name=name) for name in ("A", "B", "C"))
    leavers_cookies = cookies_of(leaver)
    leaked, kept = site.token(SLUG, "narrator"), site.token(SLUG, "narrator")
    link, account_link = site.run("link", SLUG, "--gm"), site.run("gm", "link", "gm")
    site.run("backup", "friday.backup")

    site.run("token", "revoke", leaked)
    press_button(link)
    submit(site, leaver, f"/c/{SLUG}/leave/")
    for password in ("a longer way down", "the longest way down"):
        set_password(site, laptop, password)
    manage = laptop.get(f"{table}manage/").text
    submit(site, laptop, re.search(r'/c/[^"]+/remove/', manage)[0])
    invite = site.run("link", SLUG)
    submit(site, laptop, re.search(r'/c/[^"]+/delete/', manage)[0], confirmation="The Crypt")
    site.kill()
    assert site.run("campaign", "list") == ""
    assert "stays out" in site.run("restore", "friday.backup")
    site.start()

    assert [status(events, bearer(token)) for token in (leaked, kept)] == [401, 200]
    assert [status(table, each) for each in (cookies_of(rude), leavers_cookies, cookies_of(friend))] == [404, 403, 200]
    assert [status(each) for each in (link, account_link, old_invite, invite)] == [404, 404, 404, 200]
    assert [signs_in(site, each) for each in ("a long way down", "the longest way down")] == [False, True]


def test_restoring_an_older_backup_by_mistake_loses_neither_a_token_nor_a_revocation(installation):
    installation.run("campaign", "create", "The Crypt")
    installation.run("backup", "friday.backup")
    leaked, _ = (installation.token(SLUG, "narrator") for _ in range(2))
    installation.run("backup", "sunday.backup")
    installation.run("token", "revoke", leaked)

    installation.run("restore", "friday.backup")
    assert installation.run("token", "list") == ""
    installation.run("restore", "sunday.backup")

    assert [line.split("\t")[5] for line in installation.run("token", "list").splitlines()] == ["revoked", "active"]
