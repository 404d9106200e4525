"""Every page and the socket's catch-up, mid-fight, in a young campaign and in one ten times its size."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from websockets.sync.client import connect

from benchmarks.bench import Aged, Bench
from benchmarks.clients import Http, Rest
from benchmarks.timing import interleave
from tests.installation import bearer
from tests.live.visitors import cookies_of, press_button

CATCH_UP = 100
REFRESHED = {
    "Table": ("player", ""),
    "Table, out of turn": ("waiting", ""),
    "Sheet, on one's own turn": ("player", "characters/ysolde/"),
    "Another's sheet": ("player", "characters/imre/"),
    "GM screen": ("gm", "gm/"),
}
"""An open page fetches itself again after each entry."""
PAGES = REFRESHED | {
    "Journal": ("player", "journal/"),
    "Journal, the GM's": ("gm", "journal/"),
    "Journal, a place": ("player", "journal/places/vale-3/"),
    "Journal, searching for a name": ("player", "journal/?q=Oswin7"),
    "Journal, searching for words in half of all facts": ("player", "journal/?q=ember+lantern"),
    "Rules": ("player", "rules/"),
    "History": ("player", "history/"),
    "New character": ("gm", "new-character/"),
    "The list of tools": ("gm", "gm/tools/"),
    "scene_commit's form": ("gm", "gm/tools/scene_commit/"),
    "npc_update's form": ("gm", "gm/tools/npc_update/"),
    "Manage": ("gm", "manage/"),
    "Home": ("gm", "/"),
    "Log in": ("stranger", "/login/"),
    "Admin": ("gm", "/admin/"),
    "Admin, the log": ("gm", "/admin/campaigns/logentry/"),
    "Admin, NPCs": ("gm", "/admin/campaigns/npc/"),
    "Admin, facts": ("gm", "/admin/campaigns/fact/"),
}


def run(bench: Bench) -> None:
    with _mid_fight(bench.ages[0]) as young, _mid_fight(bench.ages[1]) as old:
        timings = {name: interleave({0: young[name], 1: old[name]}, bench.share(0.04)) for name in young}
    bench.report_ageing("Pages", {name: (pair[0], pair[1]) for name, pair in timings.items()})


def start_fight(gm: Rest) -> int:
    """It is Ysolde's turn. Returns the number of the latest entry."""
    gm.call("npc_create", {"name": "Ghoul", "level": 2, "count": 3})
    sides = {"pc_ids": ["ysolde", "brannoc", "imre", "sable"], "npc_ids": ["ghoul-1", "ghoul-2", "ghoul-3"]}
    return json.loads(gm.call("combat_start", sides | {"faces": "2,19,19,19"}))["seq"]


def cookies(aged: Aged, *whose: str) -> dict[str, str]:
    return cookies_of(press_button(aged.site.run("link", aged.slug, *whose)))


@contextmanager
def _mid_fight(aged: Aged) -> Iterator[dict[str, Callable[[], object]]]:
    site, slug, token = aged.site, aged.slug, aged.tokens["gm"]
    visitors = {
        "gm": cookies(aged, "--gm"),
        "player": cookies(aged, "--character", "ysolde"),
        "waiting": cookies(aged, "--character", "imre"),
        "stranger": {},
    }
    since = start_fight(Rest(site, slug, token)) - CATCH_UP

    def load(role: str, path: str, **headers: str) -> Callable[[], object]:
        browser = Http(site, visitors[role] | {"Accept-Encoding": "gzip"} | headers)
        return partial(browser.send, path if path.startswith("/") else f"/c/{slug}/{path}")

    def catch_up() -> None:
        with connect(site.feed_url(slug, since), additional_headers=bearer(token), proxy=None) as socket:
            for _ in range(CATCH_UP):
                socket.recv()

    yield {
        **{name: load(*page) for name, page in PAGES.items()},
        **{f"{name}, refreshed": load(*page, **{"Doomtable-Refresh": "1"}) for name, page in REFRESHED.items()},
        "GM screen, opening a dialog": load("gm", "gm/", **{"Doomtable-Refresh": "1", "Doomtable-Opened": "give"}),
        "Joining": load("stranger", site.run("link", slug).removeprefix(site.url)),
        f"{CATCH_UP} events over REST": load("player", f"/api/campaigns/{slug}/events/?since={since}"),
        f"{CATCH_UP} events over a new socket": catch_up,
    }
    for _ in range(2):
        Rest(site, slug, token).call("undo", {})
