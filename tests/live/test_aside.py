"""Odds, huge rolls and downloads are worked on in processes of their own, which never outlive the server."""

import io
import os
import signal
import subprocess
import time
import zipfile

import httpx2
import pytest

from tests.installation import Installation
from tests.live.visitors import press_button

TWO_DICE = {"expression": "2d6", "dc": 10}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Installation(tmp_path_factory.mktemp("aside"))
    site.start()
    site.run("campaign", "create", "Salt", "--starter")
    yield site
    site.kill()


@pytest.fixture(scope="module")
def gm(site):
    return site.rest("salt", site.token("salt", "gm"))


def living() -> dict[int, tuple[int, str]]:
    listing = subprocess.check_output(["ps", "-axww", "-o", "pid=,ppid=,stat=,args="], text=True)
    rows = (line.split(maxsplit=3) for line in listing.splitlines())
    return {int(pid): (int(parent), command) for pid, parent, state, command in rows if not state.startswith("Z")}


def workers_of(site) -> list[int]:
    return [pid for pid, (parent, command) in living().items() if parent == site.server.pid and "spawn_main" in command]


def until_gone(pid):
    deadline = time.monotonic() + 30
    while pid in living():
        assert time.monotonic() < deadline, "The worker is still there."
        time.sleep(0.05)


def test_downloads_are_whole_and_leave_no_file_or_process(site):
    browser, before = press_button(site.run("link", "salt", "--gm")), workers_of(site)
    browser.timeout = httpx2.Timeout(60)

    export, journal = (browser.get(f"{site.url}/c/salt/{path}/") for path in ("manage/export", "journal/download"))

    assert zipfile.ZipFile(io.BytesIO(export.content)).testzip() is None
    assert journal.text.startswith("# Salt\n")
    assert (list(site.data_dir.glob(".download-*")), workers_of(site)) == ([], before)


def test_a_refusal_comes_back_from_the_worker_whole(gm):
    response = gm.http.post("tools/dice_odds/", json={"expression": "2d6+"})

    assert response.status_code == 400
    assert response.json() == gm.http.post("tools/dice_roll/", json={"expression": "2d6+"}).json()


def test_a_huge_roll_comes_back_from_the_worker_and_is_logged_like_any_other(gm):
    rolled = gm("dice_roll", expression="400d20!" + ",".join(map(str, range(2, 21))), dc=1, secret=True, faces="1")

    [term] = rolled["terms"]
    assert (len(term["rolls"]), sum(die["final"] for die in term["rolls"])) == (400, rolled["total"])
    assert (rolled["dc"], rolled["success"], rolled["by_hand"], term["rolls"][0]["final"]) == (1, True, True, 1)
    [event] = gm.http.get(f"events/?since={rolled['seq'] - 1}").json()["results"]
    assert (event["summary"], event["secret"]) == (rolled["summary"], True)
    assert event["throws"][0]["dice"]


def test_a_worker_that_is_killed_is_replaced_and_none_outlives_the_server(site, gm):
    assert gm("dice_odds", **TWO_DICE)["chanceFraction"] == "1/6"
    [first] = workers_of(site)
    os.kill(first, signal.SIGKILL)
    until_gone(first)

    assert gm.http.post("tools/dice_odds/", json=TWO_DICE).status_code == 503
    assert gm("dice_odds", **TWO_DICE)["chanceFraction"] == "1/6"

    [second] = workers_of(site)
    site.kill()
    until_gone(second)
