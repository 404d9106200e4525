"""The limits on a real server whose memory, files and processor time are capped."""

import asyncio
import json
import re
import resource
import socket
import sys
from contextlib import ExitStack
from itertools import repeat
from pathlib import Path

import httpx2
import pytest
from websockets.exceptions import ConnectionClosed

from campaigns.limits.allowances import SOCKETS, STREAMS
from tests.installation import Installation, bearer, body_of
from tests.live.test_feed import listen
from tests.live.test_sse import PING
from tests.live.visitors import cookies_of, press_button
from tests.servers import Postgres, Redis, postgres_only, shared

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It caps and measures the server through Linux.")

MIB = 2**20
PLAYER_CALLS = 20
FEW_CALLS = {"DOOMTABLE_PLAYER_CALLS_PER_MINUTE": str(PLAYER_CALLS)}


def peak_memory(site):
    return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{site.server.pid}/status").read_text())[1]) * 1024


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    capped = Installation(tmp_path_factory.mktemp("capped"), **FEW_CALLS)
    capped.start()
    for what, most in ((resource.RLIMIT_FSIZE, 64 * MIB), (resource.RLIMIT_CPU, 60)):
        resource.prlimit(capped.server.pid, what, (most, most))
    at_start = peak_memory(capped)
    yield capped
    grown = peak_memory(capped) - at_start
    capped.kill()
    assert grown < 100 * MIB
    assert "Traceback" not in capped.log


@pytest.fixture(scope="module")
def slug(site):
    return site.run("campaign", "create", "The Limit")


def raw(site, *head):
    connection = socket.create_connection(("localhost", site.port), timeout=20)
    connection.sendall("\r\n".join([*head, "Host: localhost", "", ""]).encode())
    return connection


def spend_every_call(call):
    """The minute may turn along the way, and the count start afresh."""
    return next(answer for _ in range(2 * PLAYER_CALLS + 1) if (answer := call()).status_code == 429)


@pytest.mark.parametrize("path", ["/mcp", "/sse/messages", "/login/", "/api/campaigns/any/tools/recall/"])
def test_a_huge_body_is_refused_before_a_byte_of_it_is_sent(site, path):
    with raw(site, f"POST {path} HTTP/1.1", f"Content-Length: {10**12}", "Expect: 100-continue") as connection:
        answer = connection.recv(1000)

    assert answer.startswith(b"HTTP/1.1 413")
    assert b"at most 1,048,576 bytes" in answer


def test_a_chunked_body_is_refused_as_it_passes_the_limit_and_none_of_it_is_kept(site):
    chunk = b"%x\r\n%b\r\n" % (MIB, b" " * MIB)
    with raw(site, "POST /mcp HTTP/1.1", "Transfer-Encoding: chunked") as connection:
        connection.sendall(chunk * 2)
        assert connection.recv(1000).startswith(b"HTTP/1.1 413")

        with pytest.raises(ConnectionError):
            any(map(connection.sendall, repeat(chunk)))


def test_the_largest_body_is_read(gm):
    statuses = [gm.http.post("tools/campaign_status/", content="{}".ljust(size)).status_code for size in (MIB, MIB + 1)]

    assert statuses == [200, 413]


def test_a_large_message_closes_a_socket_and_small_ones_are_dropped(site, slug, gm):
    with listen(site, slug, gm.http.headers.items()) as feed:
        feed.send("x" * 4_096)
        seq = gm("table_post", text="Still here. " * 1_000)["seq"]
        assert json.loads(feed.recv(timeout=20))["seq"] == seq

        feed.send("x" * 4_097)
        with pytest.raises(ConnectionClosed):
            feed.recv(timeout=20)


def test_a_players_calls_are_counted_together_over_every_interface(site, slug, gm):
    token = site.token(slug, "player")
    player = site.rest(slug, token).http

    over_rest = spend_every_call(lambda: player.post("tools/campaign_status/"))
    over_mcp = spend_every_call(lambda: player.post(f"{site.url}/mcp", json=PING))
    browser = press_button(re.search(r"http\S+", site.run("link", slug))[0])
    on_a_page = spend_every_call(lambda: browser.get(f"{site.url}/c/{slug}/history/"))

    for answer in (over_rest, over_mcp, on_a_page):
        assert "The limit is 20 calls a minute for a player." in answer.text
        assert 1 <= int(answer.headers["Retry-After"]) <= 60
    assert gm("campaign_status")["ok"]


def test_the_proxy_passes_on_the_name_of_a_limit(site, slug):
    async def refusals():
        async with site.mcp("stdio", site.token(slug, "player")) as client:
            results = [await client.call_tool("table_post", {"text": "x" * MIB})]
            results += [await client.call_tool("campaign_status", {}) for _ in range(2 * PLAYER_CALLS + 1)]
        return {body_of(result)["error"] for result in results if result.is_error}

    assert asyncio.run(refusals()) == {"too_large", "rate_limited"}


def test_one_socket_too_many_is_closed_with_the_limit(site, slug):
    cookies = cookies_of(press_button(site.run("link", slug, "--gm")))
    with ExitStack() as opened:
        for _ in range(SOCKETS.per_browser + 1):
            last = opened.enter_context(listen(site, slug, cookies))

        with pytest.raises(ConnectionClosed, match=r"4429.*200 sockets at once"):
            last.recv(timeout=20)


def open_streams(opened, site, token, count):
    for _ in range(count):
        stream = opened.enter_context(raw(site, "GET /sse HTTP/1.1", f"Authorization: Bearer {token}"))
        assert stream.recv(12) == b"HTTP/1.1 200"


def test_one_stream_too_many_is_refused(site, slug):
    token = site.token(slug, "narrator")
    with ExitStack() as opened:
        open_streams(opened, site, token, STREAMS.per_token)

        refused = httpx2.get(f"{site.url}/sse", headers=bearer(token), trust_env=False)

    assert (refused.status_code, refused.json()["message"]) == (429, "The limit is 200 SSE streams at once.")


@postgres_only
def test_two_workers_share_their_counts(tmp_path):
    storage = {"DATABASE_URL": shared(Postgres).new_database(), "REDIS_URL": shared(Redis).new_database()}
    storage["DOOMTABLE_SECRET_KEY"] = "shared by both machines " * 2
    with ExitStack() as opened:
        one, two = workers = [Installation(tmp_path / name, **storage, **FEW_CALLS) for name in ("one", "two")]
        slug = one.run("campaign", "create", "Shared")
        narrator, player = (one.token(slug, role) for role in ("narrator", "player"))
        for worker in workers:
            opened.callback(worker.kill)
            worker.start()
            open_streams(opened, worker, narrator, STREAMS.per_token // 2)
        assert httpx2.get(f"{two.url}/sse", headers=bearer(narrator), trust_env=False).status_code == 429

        def on_the_other_worker():
            spend_every_call(lambda: one.rest(slug, player).http.get("events/"))
            return two.rest(slug, player).http.get("events/").status_code

        # The minute can turn between the two workers once, but not twice.
        assert 429 in (on_the_other_worker(), on_the_other_worker())
