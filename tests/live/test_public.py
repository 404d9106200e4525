"""A server with an https address. These tests stand where its proxy would; test_nginx.py has a real one."""

import asyncio
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import httpx2
import pytest

from tests.installation import Installation, bearer, body_of
from tests.live.screens import LAPTOP, sign_in
from tests.live.stage import SECRET, make_party
from tests.servers import sqlite_only

PUBLIC = "https://table.example.org"


def forwarded(address="203.0.113.7"):
    return {"Host": "table.example.org", "X-Forwarded-Proto": "https", "X-Forwarded-For": address}


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    site = Installation(tmp_path_factory.mktemp("public"))
    site.printed = site.start("--public-url", f"{PUBLIC}:443/")
    site.http = httpx2.Client(base_url=f"http://127.0.0.1:{site.port}", trust_env=False)
    site.slug = site.run("campaign", "create", f"The {SECRET} road")
    yield site
    site.kill()


def test_djangos_deployment_checks_are_clean(public):
    check = [sys.executable, Path(__file__).parents[2] / "manage.py", "check", "--deploy"]

    done = subprocess.run(check, env=public.environment, capture_output=True, text=True)

    assert (done.stdout, done.stderr) == ("System check identified no issues (2 silenced).\n", "")


def test_the_start_is_logged_with_no_link_or_token(public):
    assert f"serves {PUBLIC} from" in public.log
    assert [each for each in ("/join/", "/sign-in/", "dt_") if each in public.printed + public.log] == []


def test_pages_are_for_https_alone(public):
    page = public.http.get("/login/", headers=forwarded())

    assert "Secure" in page.headers["Set-Cookie"]
    assert page.headers["Strict-Transport-Security"] == "max-age=31536000"
    assert page.headers["Referrer-Policy"] == "strict-origin"
    assert public.http.get("/login/").headers["Location"] == f"{PUBLIC}/login/"
    assert public.http.get("/", headers=forwarded() | {"Host": "elsewhere.example"}).status_code == 400


def test_programs_on_the_host_need_no_tls_and_links_keep_their_scheme(public):
    token = public.token(public.slug, "gm")
    make_party(public.rest(public.slug, token))
    events = f"/api/campaigns/{public.slug}/events/?limit=1"

    async def over_stdio():
        async with public.mcp("stdio", token) as client:
            return body_of(await client.call_tool("campaign_status"))

    assert asyncio.run(over_stdio())["ok"]
    lease = public.http.post(f"/api/campaigns/{public.slug}/narrator/lease/", headers=bearer(token))
    assert lease.json()["error"] == "runtime_only"
    assert public.http.get("/healthz").text == "ok\n"
    assert public.http.get(events, headers=bearer(token)).json()["next"].startswith("http://127.0.0.1:")
    assert public.http.get(events, headers=bearer(token) | forwarded()).json()["next"].startswith(f"{PUBLIC}/api/")


def test_only_the_proxy_says_where_a_request_came_from(public):
    neighbour = httpx2.Client(transport=httpx2.HTTPTransport(local_address="127.0.0.2"), trust_env=False)
    guess = f"/api/campaigns/{public.slug}/events/"

    public.http.get(guess, headers=forwarded("198.51.100.1, 203.0.113.8") | bearer("dt_guess"))
    neighbour.get(public.http.base_url.join(guess), headers=forwarded("198.51.100.1") | bearer("dt_guess"))

    assert neighbour.get(public.http.base_url.join("/login/"), headers=forwarded()).status_code == 301
    assert "Refused a token from 203.0.113.8" in public.log
    assert "Refused a token from 127.0.0.2" in public.log
    assert "198.51.100.1" not in public.log
    assert public.log.count("add it to DOOMTABLE_PROXIES") == 1


@sqlite_only
def test_a_real_failure_is_logged_without_its_campaign_or_credentials(public):
    slug = public.run("campaign", "create", f"Broken {SECRET}")
    token, invite = public.token(slug, "gm"), public.run("link", slug).removeprefix(PUBLIC)
    with closing(sqlite3.connect(public.data_dir / "doomtable.sqlite3")) as database, database:
        database.execute("UPDATE campaigns_campaign SET fight = ? WHERE slug = ?", [f'{{"round": "{SECRET}"}}', slug])
    headers = forwarded() | bearer(token) | {"Accept": "application/json, text/event-stream"}

    failed = public.http.post(f"/api/campaigns/{slug}/tools/campaign_status/?{SECRET}", headers=headers)
    status = {"method": "tools/call", "params": {"name": "campaign_status"}}
    answers = [
        public.http.post("/mcp", headers=headers, json={"jsonrpc": "2.0", "id": 1} | message)
        for message in (status, {"method": SECRET}, {"method": "tools/call", "params": {"name": [SECRET]}})
    ]
    public.http.post("/mcp", headers=headers | {"Origin": f"https://{SECRET}.example"}, json={})
    public.http.post(f"/sse/messages?session_id={SECRET}", headers=headers, json={})
    public.http.post(invite, headers=forwarded() | {"Referer": PUBLIC + invite})

    assert failed.status_code == 500
    assert answers[0].json()["error"] == {"code": -32603, "message": "The server failed. Its log says where."}
    assert "POST /api/campaigns/<str:slug>/tools/campaign_status/ answered 500" in public.log
    assert public.log.count("ValidationError\n") >= 2
    assert [each for each in (SECRET, token, invite.split("/")[-2]) if each in public.log] == []


def test_admin_and_the_api_page_work_under_the_policy(site, slug, gm, screen):
    """Every browser test fails on a violation, which Chromium logs as an error. The last step shows that it would."""
    make_party(gm)
    page = screen(LAPTOP)
    sign_in(page, site.run("link", slug, "--gm"))
    page.goto(f"{site.url}/admin/")
    for records in page.locator("#content th a").evaluate_all("(links) => links.map((link) => link.href)"):
        page.goto(records)
        if page.locator("#result_list tbody a").count():
            page.goto(page.locator("#result_list tbody a").first.evaluate("(link) => link.href"))
    page.goto(f"{site.url}/admin/campaigns/npc/add/")
    if page.get_by_text("To which campaign?").count():
        page.locator("#content li a").first.click()
    page.locator(".select2-selection").first.click()
    page.get_by_role("option", name="Opening").last.wait_for()
    page.goto(f"{site.url}/api/docs/")
    page.get_by_text("/tools/campaign_status/").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_placeholder("slug").fill(slug)
    page.get_by_role("button", name="Execute").click()
    page.locator(".live-responses-table").get_by_text("Ysolde").first.wait_for()
    assert page.errors == []

    with page.expect_console_message():
        page.evaluate("document.body.append(Object.assign(document.createElement('script'), {text: 'ran = 1'}))")
    assert "Content Security Policy" in page.errors.pop()
