import asyncio
import json
import re
import socket
import subprocess
import sys
from importlib.metadata import version

import httpx2
import pytest
from django.utils.html import escape
from mcp import Client, StdioServerParameters

from tests.installation import body_of
from tests.live.stage import make_party
from tests.live.visitors import press_button


def test_the_first_run_prints_links_and_a_config_that_work(installation):
    printed = installation.start()
    gm_link, invite = (re.search(rf"http\S+/{kind}/\S+", printed)[0] for kind in ("sign-in", "join"))
    config = json.loads(re.search(r"^\{.*^\}", printed, re.MULTILINE | re.DOTALL)[0])["mcpServers"]["doomtable"]

    async def status():
        async with Client(StdioServerParameters(**config, cwd=installation.folder)) as client:
            return body_of(await client.call_tool("campaign_status"))

    truth = asyncio.run(status())["scene"]["hidden_facts"][0]
    table = f"{installation.url}/c/the-drowned-bell/"
    assert escape(truth) in press_button(gm_link).get(table).text
    assert escape(truth) not in press_button(invite).get(table).text

    installation.kill()
    again = installation.start()
    assert "link the-drowned-bell --gm" in again
    assert "/sign-in/" not in again
    assert installation.run("campaign", "list") == "the-drowned-bell\tThe Drowned Bell"
    stored = b"".join(path.read_bytes() for path in installation.data_dir.iterdir())
    assert {path.stat().st_mode & 0o077 for path in installation.data_dir.iterdir()} == {0}
    assert config["env"]["DOOMTABLE_TOKEN"].encode() not in stored


def test_a_port_in_use_is_named_and_does_not_use_up_the_first_run(installation):
    with socket.create_server(("127.0.0.1", installation.port)):
        failed = installation.attempt("serve", "--port", str(installation.port))

    assert failed.returncode == 1
    assert "--port" in failed.stderr
    assert "/sign-in/" in installation.start()


def test_for_phones_it_prints_a_qr_code_and_remembers_the_address(installation):
    address = f"http://table.test:{installation.port}"

    printed = installation.start("--lan", "--host", "127.0.0.1", "--public-url", address)

    assert "█" in printed
    assert installation.run("link", "the-drowned-bell").startswith(f"{address}/join/")
    assert httpx2.get(f"{installation.url}/healthz", headers={"Host": "table.test"}, trust_env=False).text == "ok\n"


def test_it_stops_cleanly_when_asked(installation):
    installation.start()
    httpx2.get(f"{installation.url}/healthz", trust_env=False)

    installation.server.terminate()

    assert installation.server.wait(timeout=30) == 0
    assert installation.log == ""


def test_tokens_are_listed_without_their_secrets_and_revoked_by_number(site, slug, gm):
    make_party(gm)
    token = site.token(slug, "player", "--character", "Ysolde")
    number, _, role, character, _, state, _ = site.run("token", "list", slug).splitlines()[-1].split("\t")
    assert (role, character, state) == ("player", "ysolde", "active")

    site.run("token", "revoke", number)

    assert site.run("token", "list", slug).endswith("revoked\t-")
    assert site.rest(slug, token).http.post("tools/campaign_status/").status_code == 401


def test_campaigns_with_one_title_get_their_own_slugs_in_their_own_script(site):
    slugs = [site.run("campaign", "create", "काली तलवार") for _ in range(2)]

    assert slugs == ["काली-तलवार", "काली-तलवार-2"]
    assert "काली तलवार" in press_button(site.run("link", slugs[1])).get(f"{site.url}/c/{slugs[1]}/").text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["link", "the-drowned-bel"], "the-drowned-bell"),
        (["link", "the-drowned-bell", "--character", "nobody"], "Unknown character 'nobody'"),
        (["token", "revoke", "the-drowned-bell", "999999"], "no such token"),
        (["campaign", "create", " "], "A title is"),
        (["serve", "--public-url", "table.example"], "--public-url"),
        (["mcp"], "DOOMTABLE_TOKEN"),
    ],
)
def test_a_mistake_on_the_command_line_is_named(site, arguments, cause):
    failed = site.attempt(*arguments)

    assert (failed.returncode, failed.stdout) == (1, "")
    assert cause in failed.stderr
    assert "Traceback" not in failed.stderr


@pytest.mark.parametrize("command", ["token create the-drowned-bell --role gm", "link the-drowned-bell --gm"])
def test_a_small_command_loads_no_tool_and_no_view(site, command):
    verbose = [sys.executable, "-v", "-m", "doomtable", *command.split()]

    loaded = subprocess.run(verbose, env=site.environment, capture_output=True, text=True, check=True).stderr

    assert "import 'campaigns.models'" in loaded
    assert not re.findall(r"import '(campaigns\.(?:tools|admin|pages)|doomtable\.urls)'", loaded)


def test_the_bare_command_lists_the_others_and_can_name_its_release(site):
    assert re.search(r"serve +Run the server", site.run())
    assert site.run("--version") == f"doomtable {version('doomtable')}"


def test_links_stay_out_of_the_log(site, slug):
    invite = site.run("link", slug)

    assert httpx2.post(invite, trust_env=False).status_code == 403

    assert "POST /join/<str:code>/ answered 403" in site.log
    assert invite.split("/")[-2] not in site.log
