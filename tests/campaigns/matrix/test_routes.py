"""Everyone tries every route in the URL configuration. tests/live/test_matrix.py does the same for MCP and sockets."""

import gzip
import io
import re
import zipfile
from contextlib import suppress

import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.contrib.contenttypes.models import ContentType
from django.db import connection, transaction
from django.test import Client
from django.urls import get_resolver

from campaigns.access.accounts import account_link
from campaigns.access.callers import take_seat
from campaigns.access.credentials import issue_sign_in_link
from campaigns.models import Campaign, Character, LogEntry, Player, SignInLink, Token
from campaigns.roles import Role
from tests.campaigns.matrix import stated
from tests.campaigns.matrix.planted import PRIVATE, SECRET, arguments_for, leaks, plant
from tests.campaigns.table import Seat, Table, game_state
from tests.factories import PlayerFactory

METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")
_WRITE = re.compile(r'(INSERT INTO|UPDATE|DELETE FROM) "(?!django_session|campaigns_refusedcall)')


def routes(patterns=None, prefix=""):
    for each in patterns or get_resolver().url_patterns:
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


class Matrix:
    def __init__(self):
        self.table, self.rival = Table(), Table(title="Next door")
        self.campaign = campaign = self.table.campaign

        def gm(tool, **arguments):
            if tool == "table_post" and "to" in arguments:
                PlayerFactory(campaign=campaign, name=PRIVATE, character=Character.objects.get(slug=arguments["to"]))
            return self.table.gm.call(tool, **arguments)

        plant(gm)
        self.table.narrator.refused("npc_update", npc_id=f"{SECRET} twin")
        Campaign.objects.filter(pk=campaign.pk).update(title=f"The road to {PRIVATE}")
        player = Seat(campaign, Role.PLAYER, Character.objects.get(slug="ysolde"))
        self.seat = Player.objects.get(pk=player.caller.player_id)
        tokens = {"gm": self.table.gm, "narrator": self.table.narrator, "runtime": self.table.runtime}
        tokens |= {"player": player, "rival": self.rival.gm}
        self.headers = {f"{who} token": {"Authorization": f"Bearer {seat.token}"} for who, seat in tokens.items()}
        self.clients = {who: Client() for who in stated.ANYONE}
        self.clients["gm"].force_login(campaign.owner)
        self.clients["rival"].force_login(self.rival.campaign.owner)
        session = self.clients["player"].session
        take_seat(session, self.seat)
        session.save()
        self.clients["player"].cookies[settings.SESSION_COOKIE_NAME] = session.session_key
        self.sessions = {who: self.clients[who].session.session_key for who in ("gm", "rival", "player")}
        self.parts = {
            "slug": campaign.slug,
            "character_id": "ysolde",
            "place_id": "vault",
            "name": "campaign_status",
            "tool": "campaign_status",
            "seq": LogEntry.objects.filter(campaign=campaign, tool="character_create").earliest("seq").seq,
            "player_id": self.seat.pk,
            "token_id": self.table.narrator.caller.token_id,
            "code": campaign.invite_code,
            "secret": issue_sign_in_link(campaign).split("/")[-2],
            "account_id": campaign.owner_id,
            "token": account_link(User.objects.get(pk=campaign.owner_id)).split("/")[-2],
            "content_type_id": ContentType.objects.get_for_model(Campaign).pk,
        }
        self.never_shown = [*Token.objects.values_list("digest", flat=True), SignInLink.objects.get().digest]
        self.never_shown += [settings.SECRET_KEY, *self.sessions.values(), *(seat.token for seat in tokens.values())]

    def address(self, route, **parts):
        model = re.match(r"admin/campaigns/(\w+)/<", route)
        rows = model and apps.get_model("campaigns", model[1])
        row = rows.objects.filter(campaign=self.campaign).last() if rows not in (None, Campaign) else self.campaign
        parts = self.parts | {"object_id": row.pk} | parts
        path = route.replace("^(?P<app_label>campaigns)/$", "campaigns/").replace("(?P<url>.*)$", "nowhere/")
        if route == "admin/autocomplete/":
            path += f"?app_label=campaigns&model_name=npc&field_name=location&campaign={self.campaign.pk}"
        return "/" + re.sub(r"<\w+:(\w+)>", lambda found: str(parts[found[1]]), path)

    def send(self, who, method, address, *, then=lambda: None):
        """Each request finds the campaign, and its sender's cookies, as they were."""
        client, writes = self.clients[who], []
        client.cookies.clear()
        if who in self.sessions:
            client.cookies[settings.SESSION_COOKIE_NAME] = self.sessions[who]

        def note_writes(execute, sql, *rest):
            writes.extend(_WRITE.findall(sql))
            return execute(sql, *rest)

        body = (arguments_for(address.split("/")[-2]), "application/json") if address.startswith("/api/") else ()
        send = getattr(client, method.lower())
        with transaction.atomic(), connection.execute_wrapper(note_writes):
            response = send(address, *(body if method == "POST" else ()), headers=self.headers.get(who))
            response.wrote, response.everything = bool(writes), _everything_in(response)
            then()
            transaction.set_rollback(True)
        return response


def _everything_in(response):
    content = response.getvalue()
    with suppress(gzip.BadGzipFile):
        content = gzip.decompress(content)
    with suppress(zipfile.BadZipFile), zipfile.ZipFile(io.BytesIO(content)) as archive:
        content = b"".join(map(archive.read, archive.namelist()))
    return f"{response.headers}{content.decode(errors='replace')}"


def let_in(route, response):
    leads_to = response.get("Location", "")
    if route.endswith(("logout/", "leave/")) or (route == "admin/login/" and leads_to):
        return response.status_code == 302
    sent_away = leads_to in ("/", "/admin/") and route not in stated.LINKS
    return not (response.status_code in (401, 403, 404, 405) or "/login/?next=" in leads_to or sent_away)


@pytest.fixture
def matrix(db):
    return Matrix()


def test_every_route_has_its_access_stated():
    assert set(routes()) == stated.ROUTES.keys()


def faults_of(matrix, route):
    address, allowed, admitted = matrix.address(route), stated.ROUTES[route], set()
    for who in sorted(stated.ANYONE):
        for method in METHODS:
            response = matrix.send(who, method, address)
            tried = f"{who}: {method} {address} ({response.status_code})"
            if let_in(route, response):
                admitted.add(who)
            if response.status_code >= 500:
                yield f"{tried} failed"
            if response.wrote and (who not in allowed or method in ("GET", "HEAD", "OPTIONS")):
                yield f"{tried} wrote"
            kept = matrix.never_shown + [matrix.campaign.invite_code] * (who != "gm")
            found = [each for each in kept if each in response.everything]
            if found := found + leaks("player" if route in stated.LINKS else who, response.everything):
                yield f"{tried} shows {found}"
            if response["Content-Security-Policy"] != settings.CONTENT_SECURITY_POLICY:
                yield f"{tried} has another policy"
    if admitted != allowed:
        yield f"{route} lets in {sorted(admitted - allowed)} and keeps out {sorted(allowed - admitted)}"


@pytest.mark.parametrize("part", ["admin", "api", "c", "the rest"])
def test_each_route_lets_in_only_whom_it_should_and_shows_them_only_their_share(matrix, part):
    def part_of(route):
        return first if (first := route.partition("/")[0]) in ("admin", "api", "c") else "the rest"

    assert [fault for route in set(routes()) if part_of(route) == part for fault in faults_of(matrix, route)] == []


def test_the_marked_words_are_there_to_be_found(matrix):
    table = f"/c/{matrix.campaign.slug}/"

    assert leaks("stranger", matrix.send("player", "GET", table).everything) == [PRIVATE]
    for address in (table, f"{table}manage/export/", "/admin/campaigns/npc/"):
        assert SECRET in leaks("stranger", matrix.send("gm", "GET", address).everything)


def test_a_page_calls_a_tool_only_for_those_who_have_it(matrix):
    for tool, allowed in stated.TOOLS.items():
        for who in stated.SEATED:
            response = matrix.send(who, "POST", f"/c/{matrix.campaign.slug}/do/{tool}/?show")
            assert ("may not call" not in response.everything, leaks(who, response.everything)) == (who in allowed, [])


def test_no_query_opens_a_secret_to_a_player(matrix):
    pages = [route for route, who in stated.ROUTES.items() if route.startswith("c/") and "player" in who]
    for address in map(matrix.address, pages):
        response = matrix.send("player", "GET", f"{address}?as=gm&q=floor+lurker+queen+craves&find=lurker")
        assert leaks("player", response.everything) == [], address


def test_a_gm_cannot_reach_another_campaigns_rows_through_their_own(matrix):
    def ours():
        tokens = list(Token.objects.filter(campaign=matrix.campaign).values())
        return game_state()["Player"], tokens, SignInLink.objects.filter(player=matrix.seat).count()

    before = ours()

    def check():
        assert ours() == before

    for route in routes():
        if "<str:slug>" in route and re.search(r"_id>|<int:seq>", route):
            for method in ("GET", "POST"):
                address = matrix.address(route, slug=matrix.rival.campaign.slug)
                assert leaks("rival", matrix.send("rival", method, address, then=check).everything) == [], address
