"""How long a write takes in the old campaign while someone else makes a nuisance of themselves there."""

import json
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from functools import partial

from websockets.sync.client import connect

from benchmarks.bench import Aged, Bench
from benchmarks.campaigns import writes
from benchmarks.clients import HANDSHAKE_ERA, Http, McpHttp, Refused, Rest
from benchmarks.pages import cookies
from benchmarks.timing import Timing, print_table
from tests.installation import bearer

TARGET = 2
PAUSE_SECONDS = 0.01
STALLED_SOCKETS, WAITING_READS = 5, 50
COSTLY_ODDS = {"expression": "60d100kh30+60d100kl30", "dc": 6_000}
MOST_DICE = {"expression": "+".join(["500d1000000kh250!r500000"] * 4)}
MOST_FACES = {"expression": "+".join([f"500d80!{','.join(map(str, range(2, 81)))}"] * 4)}
SECONDS_BETWEEN_ROLLS = 0.1

_RUDELY = {"proxy": None, "close_timeout": 0}


def run(bench: Bench) -> None:
    aged = bench.ages[1]
    browser, pest = cookies(aged, "--gm"), partial(Rest, aged.site, aged.slug, aged.tokens["gm"])
    token, over_mcp = bearer(aged.tokens["gm"]), partial(McpHttp, aged.site, aged.tokens["gm"], HANDSHAKE_ERA)

    def odds() -> None:
        with suppress(Refused):  # It is given up after half a second.
            pest().call("dice_odds", COSTLY_ODDS)

    def roll(arguments: dict[str, str], client: Callable[[], Rest | McpHttp] = pest) -> None:
        client().call("dice_roll", arguments)
        time.sleep(SECONDS_BETWEEN_ROLLS)

    def roll_and_look() -> None:
        with connect(aged.site.feed_url(aged.slug, _latest(pest())), additional_headers=token, **_RUDELY) as feed:
            roll(MOST_FACES)
            feed.recv()
        Http(aged.site, browser | {"Doomtable-Refresh": "1"}).send(f"/c/{aged.slug}/")

    def download(path: str) -> None:
        Http(aged.site, browser).send(f"/c/{aged.slug}/{path}/")

    def replay() -> None:
        with connect(aged.site.feed_url(aged.slug, 0), additional_headers=token, **_RUDELY) as feed:
            for _ in range(1_000):
                feed.recv()

    nuisances = {
        "a socket that replays the log": _repeatedly(replay),
        f"{STALLED_SOCKETS} stalled sockets": _stalled_sockets(aged),
        f"{WAITING_READS} waiting reads": _waiting_reads(aged),
        "costly dice_odds, back to back": _repeatedly(odds),
        "rolls of 2,000 dice": _repeatedly(partial(roll, MOST_DICE)),
        "rolls of 2,000 dice that explode to 115,000 faces": _repeatedly(partial(roll, MOST_FACES)),
        "the same rolls over MCP": _repeatedly(partial(roll, MOST_FACES, over_mcp)),
        "the same rolls, with the GM's socket and table page": _repeatedly(roll_and_look),
        "an export being downloaded": _repeatedly(partial(download, "manage/export")),
        "the journal being downloaded": _repeatedly(partial(download, "journal/download")),
    }
    rows, calls = [], bench.share(0.3)
    for name, nuisance in nuisances.items():
        before = _writes(aged, calls // 2)
        with nuisance:
            beset = Timing(_writes(aged, calls))
        usual = Timing(before + _writes(aged, calls // 2))
        # A median alone would pass over a nuisance that holds up a few calls for a long time.
        ratios = beset.median / usual.median, beset.mean / usual.mean
        rows.append([name, usual, beset, *(f"{ratio:.2f}" for ratio in ratios)])
        bench.goal(f"A write beside {name}, by the worse of median and mean", beset, usual, max(ratios), TARGET)
    header = ["Beside", "Before and after", "During", "Ratio of medians", "Ratio of means"]
    print_table("A bystander's write (ms, median / p99)", header, rows)


def _writes(aged: Aged, calls: int) -> list[float]:
    narrator, wounds, taken = Rest(aged.site, aged.slug, aged.tokens["narrator"]), writes(), []
    for _ in range(calls + calls % 2):
        time.sleep(PAUSE_SECONDS)
        start = time.perf_counter()
        narrator.call("character_update", next(wounds))
        taken.append((time.perf_counter() - start) * 1000)
    return taken


def _latest(gm: Rest) -> int:
    return json.loads(gm.call("table_post", {"text": "Wait."}))["seq"]


@contextmanager
def _repeatedly(job: Callable[[], None]) -> Iterator[None]:
    over = threading.Event()

    def repeat() -> None:
        while not over.is_set():
            job()

    with ThreadPoolExecutor(1) as thread:
        repeating = thread.submit(repeat)
        time.sleep(1)
        try:
            yield
        finally:
            over.set()
        repeating.result()


@contextmanager
def _stalled_sockets(aged: Aged) -> Iterator[None]:
    """Each asks for the whole log, and reads none of it."""
    with ExitStack() as stack:
        for _ in range(STALLED_SOCKETS):
            url, headers = aged.site.feed_url(aged.slug, 0), bearer(aged.tokens["gm"])
            stack.enter_context(connect(url, additional_headers=headers, max_queue=1, **_RUDELY))
        yield


@contextmanager
def _waiting_reads(aged: Aged) -> Iterator[None]:
    gm = Rest(aged.site, aged.slug, aged.tokens["gm"])
    wait = {"since": _latest(gm), "wait_seconds": 30}
    with ThreadPoolExecutor(WAITING_READS) as threads:
        readers = [Rest(aged.site, aged.slug, aged.tokens["narrator"]) for _ in range(WAITING_READS)]
        reads = [threads.submit(reader.call, "table_read", wait) for reader in readers]
        time.sleep(1)
        yield
        assert not any(read.done() for read in reads), "The reads did not wait."
        gm.call("table_post", {"text": "Go on."})
