"""`doomtable dice` and `doomtable roll`, run as their users run them."""

import asyncio
import json
import re
import signal
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from importlib.metadata import version

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.sse import sse_client

from tests.installation import START_SECONDS, body_of, free_port

TOOLS = ["dice_roll", "l5r4_roll", "l5r5_roll", "symbol_roll", "dice_odds"]
PING = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
ACCEPT = {"Accept": "application/json, text/event-stream"}


@contextmanager
def running(installation, *options, **environment):
    with subprocess.Popen(
        [*installation.command, "dice", *options],
        env=installation.environment | environment,
        cwd=installation.folder,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def listening(installation, transport):
    with running(installation, "--transport", transport, "--port", str(installation.port)) as process:
        url = f"http://127.0.0.1:{installation.port}/"
        assert process.stderr.readline().endswith(f"{transport} at {url}\n")
        yield process, url


def tool_call(name, **arguments):
    return PING | {"method": "tools/call", "params": {"name": name, "arguments": arguments}}


async def use_every_tool(server, mode="auto"):
    async with Client(server, mode=mode) as client:
        assert (client.server_info.name, client.server_info.version) == ("dice-mcp-server", version("doomtable"))
        assert [tool.name for tool in (await client.list_tools()).tools] == TOOLS

        async def call(tool, **arguments):
            result = await client.call_tool(tool, arguments)
            assert (len(result.content), bool(result.is_error)) == (1, "error" in body_of(result))
            return body_of(result)

        missed = await call("dice_roll", expression="2d6+1 Ловкость", dc=12, faces="6,4,2")
        assert (missed["success"], missed["total"], missed["label"]) == (False, 11, "Ловкость")
        assert (missed["by_hand"], missed["unused_faces"]) == (True, [2])
        half = await call("dice_roll", expression="2d6", faces="6")
        assert (7 <= half["total"] <= 12, "unused_faces" in half) == (True, False)
        assert "by_hand" not in await call("l5r4_roll", trait=2, skill=1)
        assert (await call("l5r5_roll", ring=1, faces="5"))["totalSuccesses"] == 1
        assert (await call("symbol_roll", ability=1, faces="4"))["netSuccesses"] == 2
        assert (await call("dice_odds", expression="d4", dc=4))["chance"] == 0.25
        for said, refused in {
            "at position 4": await call("dice_roll", expression="2d6+abc"),
            "d6 cannot show": await call("dice_roll", expression="d6", faces="7"),
            "'secret'": await call("dice_roll", expression="d6", secret=True),
            "'roll_dice'": await call("roll_dice"),
        }.items():
            assert (refused.keys(), refused["success"], said in refused["error"]) == ({"success", "error"}, False, True)


@pytest.mark.parametrize("transport", ["stdio", "http", "sse"])
def test_the_official_client_uses_every_tool_and_nothing_is_stored(installation, transport):
    if transport == "stdio":
        command, *arguments = [*installation.command, "dice"]
        where = {"env": installation.environment, "cwd": installation.folder}
        for mode in ("auto", "legacy"):
            asyncio.run(use_every_tool(StdioServerParameters(command=command, args=arguments, **where), mode))
    else:
        with listening(installation, transport) as (_, url):
            asyncio.run(use_every_tool(url if transport == "http" else sse_client(f"{url}sse")))

    assert list(installation.folder.iterdir()) == []


def test_stdout_carries_only_the_protocol_and_django_is_never_imported(installation):
    requests = [PING | {"id": [1]}, {"method": "notifications/initialized"}, PING | {"method": "resources/list"}]
    requests += [tool_call("dice_roll", expression="d6 \ud800"), tool_call("dice_odds", expression="2d6kh1")]
    lines = ["{", "", "[]", *map(json.dumps, requests)]

    with running(installation, DICE_MCP_DEBUG="1", PYTHONPROFILEIMPORTTIME="1") as server:
        stdout, stderr = server.communicate("\r\n".join(lines), START_SECONDS)

    replies = [json.loads(line) for line in stdout.splitlines()]
    assert [reply["error"]["code"] for reply in replies[:4]] == [-32700, -32600, -32600, -32601]
    assert [reply["result"]["isError"] for reply in replies[4:]] == [True, False]
    assert (server.returncode, "2d6kh1" in stderr, "icepool" in stderr) == (0, True, True)
    assert not re.search(r"\| +django\b", stderr)


def test_a_client_that_hangs_up_ends_the_server_quietly(installation):
    with running(installation) as server:
        server.stdout.close()
        print(json.dumps(PING), file=server.stdin, flush=True)

        assert (server.wait(START_SECONDS), server.stderr.read()) == (0, "")


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("transport", ["stdio", "http", "sse"])
def test_a_signal_ends_the_server_cleanly_with_a_client_connected(installation, transport, stop):
    with ExitStack() as stack:
        if transport == "stdio":
            server = stack.enter_context(running(installation))
            print(json.dumps(PING), file=server.stdin, flush=True)
            assert server.stdout.readline()
        else:
            server, url = stack.enter_context(listening(installation, transport))
            stack.enter_context(httpx2.stream("GET", url, headers=ACCEPT, trust_env=False, timeout=START_SECONDS))

        server.send_signal(stop)

        assert (server.wait(START_SECONDS), server.stderr.read()) == (0, "")


def test_a_request_that_never_finishes_does_not_keep_the_server_alive(installation):
    with (
        listening(installation, "http") as (server, url),
        socket.create_connection(("127.0.0.1", installation.port)) as stalled,
    ):
        stalled.sendall(
            b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nContent-Length: 9\r\n\r\n{"
        )
        httpx2.post(url, json=PING, headers=ACCEPT, trust_env=False, timeout=START_SECONDS)

        server.terminate()

        assert (server.wait(15), "Traceback" in server.stderr.read()) == (0, False)


@pytest.mark.parametrize(("transport", "method"), [("http", "POST"), ("sse", "GET")])
def test_a_foreign_host_or_origin_is_turned_away(installation, transport, method):
    def status(method, path="", **headers):
        options = {"json": PING, "headers": ACCEPT | headers, "trust_env": False, "timeout": START_SECONDS}
        with httpx2.stream(method, url + path, **options) as response:
            return response.status_code

    with listening(installation, transport) as (server, url):
        assert status(method, Origin="http://localhost:5173") == 200
        assert status(method, Host="dice.test") == 421
        assert status(method, Origin="http://dice.test") == 403
        assert status(method, Origin="http://localhost.dice.test") == 403
        assert status("POST", "messages", Origin="http://dice.test") == (403 if transport == "sse" else 404)
        server.terminate()
        assert "Traceback" not in server.stderr.read()


def test_a_config_file_in_the_working_folder_is_obeyed(installation):
    port = free_port()
    (installation.folder / "config.json5").write_text(f"{{transport: 'sse', port: {port}}}")

    with running(installation, DICE_MCP_TRANSPORT="http") as server:
        assert server.stderr.readline().endswith(f"http at http://127.0.0.1:{port}/\n")


def test_a_bad_setting_or_a_port_in_use_stops_start_up_with_a_message(installation):
    with socket.create_server(("127.0.0.1", installation.port)):
        for port, said in (("0", "--port"), (str(installation.port), "Cannot listen")):
            done = installation.attempt("dice", "--transport", "http", "--port", port)

            assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
            assert said in done.stderr


def test_roll_prints_its_working(installation):
    shown = re.fullmatch(r"Aim: -2d6kh1 \[(.*)\] \+ 10 = (\d)", installation.run("roll", "-2d6kh1", "+", "10", "Aim"))

    [kept] = [int(die) for die in shown[1].split(", ") if not die.startswith("(")]
    assert int(shown[2]) == 10 - kept
    assert not installation.data_dir.exists()


def test_roll_prints_fate_dice_on_any_terminal(installation):
    installation.environment["PYTHONIOENCODING"] = "ascii"

    assert re.fullmatch(r"99df \[[-+0, ]+\] = -?\d+", installation.run("roll", "99dF"))


def test_roll_points_at_what_it_cannot_read(installation):
    done = installation.attempt("roll", "２d6+abc")

    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.splitlines()[1:] == ["  ２d6+abc", "       ^"]
