import json
import re
from html import unescape

import pytest
from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse

from campaigns.access.callers import Caller, caller_from_token, no_longer_admitted
from campaigns.access.credentials import invite_link
from campaigns.models import Campaign, Character, LogEntry, Player, SignInLink, Token
from campaigns.refusals import Unauthenticated
from campaigns.roles import Role
from tests.campaigns.forms import Form, joined, outsiders, signed_in
from tests.campaigns.table import AVERAGE, CONCEPT, Table, game_state

MANAGE = "/c/the-salt-road/manage/"


@pytest.fixture
def laptop(table):
    return signed_in(table.campaign.owner)


@pytest.fixture
def ann(table):
    """A player with a phone and the character Ysolde."""
    table.gm.character_create(name="Ysolde", dice=AVERAGE, **CONCEPT)
    return joined(table.campaign, name="Ann", character="ysolde")


def form(laptop, action, name=None):
    prefix = f"players/{Player.objects.get(name=name).pk}" if name else "manage"
    return Form(laptop, MANAGE, f"{prefix}/{action}/")


def shown(page, field):
    return re.search(rf'id="{field}" value="([^"]+)"', page.text)[1]


def test_only_the_campaigns_gm_sees_the_page_or_changes_anything(table, ann, laptop):
    visitors, seat, token = outsiders(table.campaign), Player.objects.get(name="Ann").pk, Token.objects.first().pk
    actions = ["settings", "invite", "delete", "link", "tokens", f"tokens/{token}/revoke"]
    actions += [f"players/{seat}/{action}" for action in ("link", "character", "remove")]
    fields = {"title": "Mine", "confirmation": "The Salt Road", "label": "Mine", "role": "gm"}
    before = game_state(), list(Token.objects.values())

    for visitor, status in zip(visitors, (403, 403, 404), strict=True):
        assert visitor.get(MANAGE).status_code == status
        answers = [visitor.post(f"{MANAGE}{action}/", fields) for action in actions]
        assert all(answer.status_code == status or answer.url == "/" for answer in answers)
    for action in actions:
        assert laptop.get(f"{MANAGE}{action}/", fields).url == MANAGE
        if "/" in action:
            visitors[2].post(f"/c/next-door/manage/{action}/", fields)

    assert (game_state(), list(Token.objects.values())) == before
    assert not SignInLink.objects.exists()
    assert "no-store" in laptop.get(MANAGE)["Cache-Control"]


def test_settings_are_one_entry_that_players_hear_of_and_undo_takes_back(table, laptop):
    page = form(laptop, "settings")
    for _ in range(2):
        page.send(title=" The  Brine Road", show_foe_numbers="on")

    assert (table.onlooker.status()["campaign"]["title"], len(table.onlooker.events())) == ("The Brine Road", 1)
    assert "The settings are saved." in laptop.get(MANAGE).text.partition('id="settings"')[2]
    table.gm.undo()
    assert Campaign.objects.values_list("title", "show_foe_numbers").get() == ("The Salt Road", False)


def test_a_bad_title_is_refused_with_the_rest_kept_and_a_stale_page_keeps_newer_settings(laptop):
    stale = form(laptop, "settings")
    refused = stale.send(title="", slow_advancement="on")
    assert "This field is required." in refused.text

    Form(laptop, MANAGE, "settings/", page=refused).send(title="Brine")
    stale.send(show_foe_numbers="on")

    assert Campaign.objects.values_list("title", "show_foe_numbers", "slow_advancement").get() == ("Brine", True, True)


def test_the_invite_is_shown_with_a_hint_while_it_is_local(table, laptop, settings):
    assert "serve --lan" in laptop.get(MANAGE).text

    settings.PUBLIC_URL = "http://192.168.1.5:8000"
    page = laptop.get(MANAGE)

    assert shown(page, "link") == f"http://192.168.1.5:8000/join/{table.campaign.invite_code}/"
    assert "serve --lan" not in page.text


def test_changing_the_invite_ends_the_old_one_once_and_keeps_seats(table, ann, laptop):
    old, page = invite_link(table.campaign), form(laptop, "invite")
    page.send()
    new = shown(laptop.get(MANAGE), "link")
    page.send()

    assert [Client().get(link).status_code for link in (old, new)] == [404, 200]
    assert ann.get("/c/the-salt-road/").status_code == 200


def test_a_link_seats_a_new_device_once_however_often_it_is_asked_for(ann, laptop):
    page = form(laptop, "link", "Ann")
    [link] = {shown(page.send(), "link") for _ in range(2)}
    tablet = Client()
    tablet.post(link)

    assert "You play <bdi>Ysolde" in tablet.get("/").text
    assert page.send().url == MANAGE
    assert Client().post(link).status_code == 404


def test_the_gm_signs_in_another_device(laptop):
    tablet = Client()
    tablet.post(shown(form(laptop, "link").send(), "link"))

    assert tablet.get(MANAGE).status_code == 200


def test_a_character_is_released_before_another_player_gets_them(table, ann, laptop):
    bo = joined(table.campaign, name="Bo")
    refused = form(laptop, "character", "Bo").send(character="ysolde")
    assert "Release them first" in refused.text

    form(laptop, "character", "Ann").send(character="")
    form(laptop, "character", "Bo").send(character="ysolde")

    assert ("You watch" in ann.get("/").text, "You play" in bo.get("/").text) == (True, True)
    assert [event["summary"] for event in table.onlooker.events()[-2:]] == [
        "Ann no longer plays Ysolde.",
        "Bo now plays Ysolde.",
    ]


def test_removing_a_player_ends_every_way_in_and_keeps_their_character(table, ann, laptop):
    invite, seat = invite_link(table.campaign), Player.objects.get(name="Ann")
    link = shown(form(laptop, "link", "Ann").send(), "link")
    token = shown(form(laptop, "tokens").send(label="Bot", role="player", character="ysolde"), "token")
    listening = {Caller(seat.campaign_id, Role.PLAYER, player_id=seat.pk), caller_from_token(f"Bearer {token}")}

    page = form(laptop, "remove", "Ann")
    assert [page.send().url for _ in range(2)] == [MANAGE] * 2

    assert [ann.get(url).status_code for url in ("/c/the-salt-road/", invite, link)] == [404] * 3
    assert no_longer_admitted(listening) == listening
    assert Character.objects.get().name == "Ysolde"


@pytest.mark.parametrize("role", Role.values)
def test_a_token_is_made_once_shown_once_and_revoked(laptop, role):
    page = form(laptop, "tokens")
    first, again = (page.send(label="<b>Desk</b>", role=role) for _ in range(2))
    secret, token = shown(first, "token"), Token.objects.get(label="<b>Desk</b>")
    stdio, http = (
        json.loads(unescape(text))["mcpServers"]["doomtable"]
        for text in re.findall("<pre.*?>(.*?)</pre>", again.text, re.S)
    )

    assert caller_from_token(f"Bearer {secret}").role == role
    assert (stdio["env"]["DOOMTABLE_TOKEN"], http["headers"]["Authorization"]) == (secret, f"Bearer {secret}")
    assert "no-store" in first["Cache-Control"]
    kept = [[each.get_decoded() for each in Session.objects.all()], game_state(), list(LogEntry.objects.values())]
    listing = laptop.get(MANAGE).text
    assert secret[3:] not in f"{kept} {listing} {laptop.cookies}"
    assert "&lt;b&gt;Desk" in listing

    form(laptop, f"tokens/{token.pk}/revoke").send()
    assert page.send(label="<b>Desk</b>", role=role).url == MANAGE
    with pytest.raises(Unauthenticated):
        caller_from_token(f"Bearer {secret}")


def test_two_tokens_of_one_label_differ(laptop):
    assert len({shown(form(laptop, "tokens").send(label="Desk", role="gm"), "token") for _ in range(2)}) == 2


def test_only_a_players_token_takes_a_character(ann, laptop):
    refused = form(laptop, "tokens").send(label="Desk", role="narrator", character="ysolde")

    assert list(refused.context["token_form"].errors) == ["character"]
    assert 'value="Desk"' in refused.text


def test_a_campaign_is_deleted_only_after_its_title_is_typed(table, ann, laptop):
    other = Table(title="Other", owner=table.campaign.owner)
    table.gm.table_post(text="Psst.", to="ysolde")
    page = form(laptop, "delete")

    assert "nothing was deleted" in page.send(confirmation="Other").text
    assert [page.send(confirmation="the salt road").url for _ in range(2)] == [reverse("home")] * 2

    assert list(Campaign.objects.all()) == [other.campaign]
    assert not LogEntry.objects.exists()
    assert "No seat here yet" in ann.get("/").text
