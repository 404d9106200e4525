import json

import pytest
from django.test import Client

from campaigns.access.callers import take_seat
from campaigns.access.credentials import revoke_token
from campaigns.models import LogEntry, Token
from tests.campaigns.table import Table
from tests.factories import GameMasterFactory, PlayerFactory

API = "/api/campaigns/the-salt-road"
COMMIT = {"public_summary": "The tide turns."}
CSRF = "x" * 32


def bearer(seat):
    return {"Authorization": f"Bearer {seat.token}"}


def post(client, tool, body, headers=None):
    body = json.dumps(body) if isinstance(body, dict) else body
    return client.generic("POST", f"{API}/tools/{tool}/", body, "application/json", headers=headers)


def refusal(response):
    body = response.json()
    assert body.keys() == {"ok", "error", "message", "allowed_next_steps"}
    assert (body["ok"], bool(body["message"]), bool(body["allowed_next_steps"])) == (False, True, True)
    return response.status_code, body["error"]


@pytest.fixture
def browser(table):
    """Signed in as the GM, and held to CSRF."""
    client = Client(enforce_csrf_checks=True)
    client.force_login(table.campaign.owner)
    client.cookies["doomtable_csrf"] = CSRF
    return client


def test_a_tool_answers_with_the_result_that_it_logged(client, narrator):
    response = post(client, "scene_commit", COMMIT, bearer(narrator))

    assert (response.status_code, response.json()) == (200, LogEntry.objects.get().result)


def test_a_tool_without_arguments_needs_no_body(client, narrator):
    assert post(client, "campaign_status", b"", bearer(narrator)).json() == narrator.status()


def test_a_write_sent_twice_with_one_key_happens_once(client, narrator):
    headers = bearer(narrator) | {"Idempotency-Key": "k"}

    assert [post(client, "scene_commit", COMMIT, headers).json()["seq"] for _ in range(2)] == [1, 1]


@pytest.mark.parametrize(
    ("tool", "body", "expected"),
    [
        ("scene_commit", {}, (400, "missing_argument")),
        ("character_sheet", {"character_id": "nobody"}, (400, "unknown_character")),
        ("ledger_settle", {"reason": "Why not."}, (403, "forbidden_tool")),
        ("combat_end_turn", {"faces": "1"}, (403, "forbidden_argument")),
        ("cast_fireball", {}, (404, "unknown_tool")),
        ("%00%ff", {}, (404, "unknown_tool")),
        ("combat_close", {"reason": "Peace."}, (409, "no_active_combat")),
        ("scene_commit", {"public_summary": "a" * 2**20}, (413, "too_large")),
        ("scene_commit", b'{"public_summary": ', (400, "invalid_json")),
        ("scene_commit", b'{"public_summary": "\xff"}', (400, "invalid_json")),
        ("scene_commit", b'{"public_summary": "\\ud800"}', (400, "invalid_json")),
        ("scene_commit", b'{"public_summary": "\\u0000"}', (400, "invalid_argument")),
        ("scene_commit", b"[" * 5000, (400, "invalid_json")),
        ("scene_commit", b"[1]", (400, "invalid_argument")),
        ("npc_create", b'{"name": "Rat", "level": NaN}', (400, "invalid_json")),
        ("npc_create", b'{"name": "Rat", "level": 1e999}', (400, "invalid_argument")),
        ("npc_create", {"name": "Rat", "level": 10**400}, (400, "invalid_argument")),
        ("npc_create", b'{"name": "Rat", "level": ' + b"9" * 5000 + b"}", (400, "invalid_json")),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_each_kind_of_refusal_has_its_status_and_the_one_shape(client, narrator, tool, body, expected):
    assert refusal(post(client, tool, body, bearer(narrator))) == expected
    assert not LogEntry.objects.exists()


def test_a_tool_is_not_called_with_get(client, narrator):
    assert refusal(client.get(f"{API}/tools/scene_commit/", headers=bearer(narrator))) == (405, "method_not_allowed")


@pytest.mark.parametrize("authorization", ["", "Bearer", "Bearer dt_guess", "Bearer é", "Basic {token}", "{token}"])
def test_nobody_gets_in_without_a_bearer_token(client, narrator, authorization):
    headers = {"Authorization": authorization.format(token=narrator.token)}

    for response in (post(client, "campaign_status", {}, headers), client.get(f"{API}/events/", headers=headers)):
        assert refusal(response) == (401, "unauthenticated")
        assert response["WWW-Authenticate"] == "Bearer"


def test_a_revoked_token_is_refused_even_in_a_signed_in_browser(browser, narrator):
    revoke_token(Token.objects.get(pk=narrator.caller.token_id))

    assert refusal(post(browser, "campaign_status", {}, bearer(narrator))) == (401, "unauthenticated")


def test_anothers_campaign_looks_like_one_that_does_not_exist(client, table):
    stranger = bearer(Table(title="Elsewhere").gm)

    real = client.get(f"{API}/events/", headers=stranger)

    assert refusal(real) == refusal(post(client, "campaign_status", {}, stranger)) == (404, "unknown_campaign")
    assert real.json() == client.get("/api/campaigns/nowhere/events/", headers=stranger).json()


def test_a_signed_in_gm_calls_tools_with_the_csrf_token_and_not_without(browser):
    assert refusal(post(browser, "scene_commit", COMMIT))[0] == 403

    assert post(browser, "scene_commit", COMMIT, {"X-CSRFToken": CSRF}).status_code == 200
    assert LogEntry.objects.get().role == "gm"


def test_a_browsers_bad_bodies_are_refused_like_anyone_elses(browser):
    headers = {"X-CSRFToken": CSRF}

    assert refusal(post(browser, "scene_commit", b"{", headers)) == (400, "invalid_json")
    assert refusal(post(browser, "scene_commit", {"public_summary": "a" * 2**20}, headers)) == (413, "too_large")
    assert refusal(browser.post(f"{API}/tools/scene_commit/", COMMIT, headers=headers)) == (400, "invalid_json")


def test_another_gm_has_no_way_in(client, table):
    client.force_login(GameMasterFactory())

    assert refusal(post(client, "campaign_status", {})) == (404, "unknown_campaign")


def test_a_seat_in_the_session_makes_a_player_until_it_is_removed(client, table):
    player, session = PlayerFactory(campaign=table.campaign), client.session
    take_seat(session, player)
    session.save()
    client.cookies["doomtable_session"] = session.session_key
    assert refusal(post(client, "scene_commit", COMMIT)) == (403, "forbidden_tool")

    player.delete()

    assert refusal(post(client, "campaign_status", {})) == (404, "unknown_campaign")


def pages(client, seat, query):
    url = f"{API}/events/?{query}"
    while url:
        page = client.get(url, headers=bearer(seat)).json()
        yield [event["seq"] for event in page["results"]]
        url = page["next"]


def test_the_log_comes_in_pages_as_each_caller_may_see_it(client, table, narrator, onlooker):
    for hidden in (False, True, True, False, False, True):
        table.foe(hidden=hidden)

    assert list(pages(client, narrator, "limit=3")) == [[1, 2, 3], [4, 5, 6]]
    assert list(pages(client, onlooker, "limit=2")) == [[1, 4], [5]]
    assert list(pages(client, narrator, "since=4")) == [[5, 6]]
    assert list(pages(client, narrator, "since=99")) == [[]]


@pytest.mark.parametrize("query", ["since=-1", "since=one", "since=" + "9" * 30, "limit=1.5", "since=%00"])
def test_a_bad_page_number_is_refused(client, narrator, query):
    assert refusal(client.get(f"{API}/events/?{query}", headers=bearer(narrator))) == (400, "invalid_argument")


def test_a_tool_answers_without_the_trailing_slash_too(client, narrator):
    response = client.post(f"{API}/tools/scene_commit", COMMIT, "application/json", headers=bearer(narrator))

    assert (response.status_code, response.json()) == (200, LogEntry.objects.get().result)
