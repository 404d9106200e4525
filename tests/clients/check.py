"""Other people's MCP clients against a real server: `make test ARGS=tests/clients/check.py`.

It needs Node 24 and downloads the clients, so its name keeps it out of a plain `make test`.
"""

import asyncio
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from campaigns.access.client_config import http_config, stdio_config
from tests.live.turn import play_turn

HERE = Path(__file__).parent
OLD_PYTHON_CLIENT = "mcp==1.30.0"
NEWEST_SUITE = "@modelcontextprotocol/conformance"
TRANSPORTS = ["http", "sse", "stdio"]
# Every other scenario calls a tool, resource or prompt of the suite's own, or wants a feature that we do not offer.
COMMON_SCENARIOS = ["tools-list", "resources-list", "prompts-list", "completion-complete", "dns-rebinding-protection"]
HANDSHAKE_SCENARIOS = [*COMMON_SCENARIOS, "server-initialize", "ping"]
STATELESS_SCENARIOS = [
    *COMMON_SCENARIOS,
    "caching",
    "http-header-validation",
    "sep-2164-resource-not-found",
    "server-sse-multiple-streams",
]
CONFORMANCE = [
    *(("conformance-stable", None, scenario) for scenario in HANDSHAKE_SCENARIOS),
    *((NEWEST_SUITE, "2025-11-25", scenario) for scenario in HANDSHAKE_SCENARIOS),
    *((NEWEST_SUITE, "2026-07-28", scenario) for scenario in STATELESS_SCENARIOS),
]


@pytest.fixture(scope="session")
def node_folder(tmp_path_factory):
    folder = shutil.copytree(HERE, tmp_path_factory.mktemp("node") / "clients")
    subprocess.run(["npm", "install", "--ignore-scripts", "--no-audit"], cwd=folder, check=True)
    return folder


@pytest.fixture(scope="session")
def old_python(tmp_path_factory):
    folder = tmp_path_factory.mktemp("python")
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin/pip", "install", OLD_PYTHON_CLIENT], check=True)
    return folder / "bin/python"


@pytest.fixture(params=TRANSPORTS)
def server(request, site, slug):
    """The entry that Doomtable gives its users to paste."""
    config = stdio_config if request.param == "stdio" else http_config
    entry = json.loads(config(site.url, site.token(slug, "narrator")))["mcpServers"]["doomtable"]
    return entry | {"type": "sse", "url": f"{site.url}/sse"} if request.param == "sse" else entry


def play_through(command, site, slug):
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as client:

        async def ask(method, params):
            print(json.dumps([method, params]), file=client.stdin, flush=True)
            return json.loads(await asyncio.to_thread(client.stdout.readline))

        asyncio.run(play_turn(ask, site, slug))
    assert client.returncode == 0


def test_the_old_python_client_plays_a_turn(old_python, server, site, slug):
    play_through([old_python, HERE / "python_client.py", json.dumps(server)], site, slug)


@pytest.mark.parametrize("edition", ["1.x", "2.x", "2.x-modern"])
def test_a_typescript_client_plays_a_turn(node_folder, edition, server, site, slug):
    play_through(["node", node_folder / "typescript.mjs", edition, json.dumps(server)], site, slug)


def test_the_inspector_plays_a_turn(node_folder, server, site, slug, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    config = tmp_path / "mcp.json"
    config.write_text(json.dumps({"mcpServers": {"doomtable": server}}))
    inspector = [node_folder / "node_modules/.bin/mcp-inspector", "--cli", "--config", config, "--server", "doomtable"]

    def options(method, params):
        if method == "tools/call":
            return ["--tool-name", params["name"], "--tool-args-json", json.dumps(params["arguments"])]
        if method == "prompts/get":
            return ["--prompt-name", params["name"]]
        return {"tools/list": ["--strict"], "resources/read": ["--uri", params.get("uri")]}.get(method, [])

    async def ask(method, params):
        command = [*inspector, "--method", method, *options(method, params)]
        done = await asyncio.to_thread(subprocess.run, command, capture_output=True, text=True)
        assert done.stdout, done.stderr
        result = json.loads(done.stdout)
        assert done.returncode == 0 or result.get("isError"), done.stderr
        return result

    asyncio.run(play_turn(ask, site, slug))


@pytest.fixture(scope="session")
def url_with_token(node_folder, site):
    token = site.token(site.run("campaign", "create", "Conformance"), "narrator")
    command = ["node", node_folder / "add_token.mjs", str(site.port), token]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as proxy:
        yield f"http://127.0.0.1:{int(proxy.stdout.readline())}/mcp"
        proxy.terminate()


def conform(node_folder, url, package, protocol, scenario):
    options = ["--url", url, "--scenario", scenario, *(["--spec-version", protocol] if protocol else [])]
    command = ["node", f"node_modules/{package}/dist/index.js", "server", *options]
    return subprocess.run(command, cwd=node_folder, capture_output=True, text=True)


@pytest.mark.parametrize(("package", "protocol", "scenario"), CONFORMANCE)
def test_conformance(node_folder, url_with_token, package, protocol, scenario):
    done = conform(node_folder, url_with_token, package, protocol, scenario)

    assert done.returncode == 0, done.stdout + done.stderr
    assert "SUCCESS" in done.stdout


def test_the_stateless_scenario_fails_only_the_checks_that_need_its_own_tools(node_folder, url_with_token):
    done = conform(node_folder, url_with_token, NEWEST_SUITE, "2026-07-28", "server-stateless")

    assert "Passed: 21/25" in done.stdout
    assert re.findall(r"Error: ([^:]*)", done.stdout) == ["Not testable"] * 4
