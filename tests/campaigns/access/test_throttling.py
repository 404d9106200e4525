from itertools import count

import pytest
from django.test import Client

from campaigns.access.credentials import invite_link, issue_sign_in_link
from campaigns.access.throttling import network_of
from campaigns.limits import counters
from campaigns.models import Player
from tests.factories import PlayerFactory

PASSWORD = "a long way down"
_windows = count(1)


@pytest.fixture(autouse=True)
def ten_minutes_pass(monkeypatch, settings):
    """The clock stands still until this is called."""
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

    def move_on():
        monkeypatch.setattr(counters, "window", lambda seconds, number=next(_windows): number)  # noqa: B008

    move_on()
    return move_on


@pytest.fixture
def name(table):
    table.campaign.owner.set_password(PASSWORD)
    table.campaign.owner.save()
    return table.campaign.owner.username


def at(number):
    return Client(REMOTE_ADDR=f"203.0.113.{number}")


def sign_in(client, name, password, form="/login/"):
    return client.post(form, {"username": name, "password": password}).status_code


def test_both_forms_share_ten_wrong_passwords_for_an_address(name, ten_minutes_pass, caplog):
    guesses = [sign_in(at(1), name, "hunter2", form) for form in ("/login/", "/admin/login/") * 5]

    assert guesses == [200] * 10
    assert [sign_in(at(1), name, PASSWORD, form) for form in ("/login/", "/admin/login/")] == [429, 429]
    assert "10 wrong passwords from one address" in at(1).post("/login/").text
    assert caplog.messages.count("Refused a password from 203.0.113.1") == 10
    assert sign_in(at(2), name, PASSWORD) == 302
    ten_minutes_pass()
    assert sign_in(at(1), name, PASSWORD, "/admin/login/") == 302


def test_right_passwords_are_not_counted(name):
    assert {sign_in(at(1), name, PASSWORD) for _ in range(35)} == {302}


def test_strangers_cannot_keep_a_gm_from_a_known_device_or_a_link(table, name):
    laptop = at(100)
    sign_in(laptop, name, PASSWORD)
    laptop.post("/logout/")
    spellings = [name, f" {name} ", name.replace("g", "ｇ")]

    assert {sign_in(at(number), spellings[number % 3], "hunter2") for number in range(30)} == {200}

    assert sign_in(at(50), name, PASSWORD) == 429
    assert sign_in(laptop, name, PASSWORD) == 302
    assert at(50).post(issue_sign_in_link(table.campaign)).status_code == 302


def test_wrong_links_and_invites_are_counted_and_right_ones_are_not(table):
    invite = invite_link(table.campaign)
    assert {at(1).get(invite).status_code for _ in range(61)} == {200}

    wrong = ["/join/guess/", "/sign-in/guess/", "/sign-in/1/guess/"] * 20
    assert {at(1).get(link).status_code for link in wrong} == {404}

    assert (at(1).get(invite).status_code, at(2).get(invite).status_code) == (429, 200)


def test_wrong_tokens_are_throttled_without_stopping_a_good_one(table):
    def read(token):
        events = f"/api/campaigns/{table.campaign.slug}/events/"
        return at(1).get(events, headers={"Authorization": f"Bearer {token}"}).status_code

    assert {read("dt_guess") for _ in range(200)} == {401}
    assert (read("dt_guess"), read(table.gm.token)) == (429, 200)


def test_an_invite_fills_a_hundred_seats(table):
    PlayerFactory.create_batch(99 - Player.objects.count(), campaign=table.campaign)

    assert [at(number).post(invite_link(table.campaign)).status_code for number in (1, 2)] == [302, 403]
    assert Player.objects.count() == 100


def test_an_ipv6_network_counts_as_one_address():
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db8:0:1::1")
    assert network_of("::ffff:203.0.113.1") == "203.0.113.1"
