"""A read that waits, on a real server. Any read that should be woken asks for longer than the test will allow."""

import asyncio
import json
import subprocess
from contextlib import asynccontextmanager

import httpx2
import pytest

from campaigns.storage.database import REQUEST_THREADS
from tests.installation import bearer, body_of

PATIENCE = 20
LONG = {"wait_seconds": 50}
TRANSPORTS = ["rest", "http", "sse", "stdio"]


@pytest.fixture
def token(site, slug):
    return site.token(slug, "narrator")


@pytest.fixture
def player(site, slug):
    return site.rest(slug, site.token(slug, "player"))


@asynccontextmanager
async def connected(site, slug, transport, token):
    """Gives a function that calls a tool and returns its body."""
    if transport == "rest":
        limits = httpx2.Limits(max_connections=None)
        async with httpx2.AsyncClient(headers=bearer(token), trust_env=False, timeout=60, limits=limits) as http:

            async def call(tool, **arguments):
                return (await http.post(f"{site.url}/api/campaigns/{slug}/tools/{tool}/", json=arguments)).json()

            yield call
    else:
        async with site.mcp(transport, token) as client:

            async def call(tool, **arguments):
                return body_of(await client.call_tool(tool, arguments))

            yield call


async def waiting(call):
    """A read that has been waiting for as long as a short one takes to run out."""
    read = asyncio.create_task(call("table_read", **LONG))
    assert "heard" not in await call("table_read", wait_seconds=1)
    assert not read.done()
    return read


def words(reply):
    return [each.get("said") for each in reply.get("heard", [])]


def play(scene):
    asyncio.run(asyncio.wait_for(scene, PATIENCE))


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_a_read_waits_for_a_player_and_one_given_up_takes_nothing(site, slug, token, player, transport):
    async def scene():
        async with connected(site, slug, transport, token) as call:
            read = await waiting(call)
            await call("table_post", text="Rain falls.")
            player("table_post", text="I climb.")
            assert words(await read) == ["I climb."]
            await call("table_post", text="She climbs.")

            (await waiting(call)).cancel()
            await call("table_read", wait_seconds=1)
            player("table_post", text="I jump.")
            # A read that outlived its client would have been handed the jump by now, and this post would answer it.
            await asyncio.sleep(0.3)
            await call("table_post", text="The wind rises.")
            assert words(await call("table_read", wait_seconds=0)) == ["I jump."]

    play(scene())


def test_a_crowd_of_readers_holds_up_no_write(site, slug, token, player):
    async def scene():
        async with connected(site, slug, "rest", token) as call:
            crowd = [asyncio.create_task(call("table_read", **LONG)) for _ in range(3 * REQUEST_THREADS._max_workers)]
            crowd.append(await waiting(call))
            assert (await call("dice_roll", expression="d6"))["ok"]
            assert not any(read.done() for read in crowd)
            player("table_post", text="I climb.")
            assert [words(reply) for reply in await asyncio.gather(*crowd)] == [["I climb."]] * len(crowd)

    play(scene())


def test_a_read_waits_out_a_pause(site, slug, token, player):
    async def scene():
        async with connected(site, slug, "rest", token) as call:
            read = await waiting(call)
            player("table_pause", paused=True)
            player("table_post", text="Tea?")
            assert (await call("table_read", wait_seconds=1))["paused"]
            assert not read.done()
            player("table_pause", paused=False)
            assert words(await read) == [None, "Tea?", None]

    play(scene())


def test_a_since_beyond_the_log_still_hears_what_comes_next(site, slug, token, player):
    async def scene():
        async with connected(site, slug, "rest", token) as call:
            read = asyncio.create_task(call("table_read", since=10**9, **LONG))
            await call("table_read", wait_seconds=1)
            player("table_post", text="I climb.")
            assert words(await read) == ["I climb."]

    play(scene())


def test_a_read_hears_a_write_by_another_process(site, slug, token):
    write = (
        "from doomtable.asgi import application; from campaigns.calls.commit import call_tool;"
        "from campaigns.access.callers import caller_from_token as caller;"
        "call_tool(caller('Bearer ' + input()), 'table_post', {'text': 'I climb.'})"
    )
    player = site.token(slug, "player")

    async def scene():
        async with connected(site, slug, "rest", token) as call:
            read = await waiting(call)
            subprocess.run([site.command[0], "-c", write], input=player, text=True, env=site.environment, check=True)
            assert words(await read) == ["I climb."]

    play(scene())


def test_revoking_its_token_ends_a_read(site, slug, token):
    async def scene():
        async with httpx2.AsyncClient(headers=bearer(token), trust_env=False, timeout=60) as http:
            url = f"{site.url}/api/campaigns/{slug}/tools/table_read/"
            read = asyncio.create_task(http.post(url, json=LONG))
            await http.post(url, json={"wait_seconds": 1})
            site.run("token", "revoke", slug, site.run("token", "list", slug).splitlines()[-1].split()[0])
            response = await read
        assert (response.status_code, response.json()["error"]) == (401, "unauthenticated")
        assert response.headers["WWW-Authenticate"] == "Bearer"

    play(scene())


def test_the_proxy_answers_a_ping_during_a_read_and_leaves_when_its_input_ends(site, token):
    def read(number, seconds):
        params = {"name": "table_read", "arguments": {"wait_seconds": seconds}}
        return {"id": number, "method": "tools/call", "params": params}

    lines = "".join(
        json.dumps({"jsonrpc": "2.0"} | each) + "\n" for each in (read(1, 50), {"id": 2, "method": "ping"}, read(3, 0))
    )
    environment = site.environment | {"DOOMTABLE_URL": site.url, "DOOMTABLE_TOKEN": token}

    done = subprocess.run(
        [*site.command, "mcp"], env=environment, input=lines, capture_output=True, text=True, timeout=PATIENCE
    )

    assert (done.returncode, done.stderr) == (0, "")
    assert [json.loads(line)["id"] for line in done.stdout.splitlines()] == [2, 3]
