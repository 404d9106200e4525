import pytest
from django.test import Client

from campaigns.access.callers import Caller
from campaigns.access.credentials import invite_link, issue_sign_in_link
from campaigns.calls.commit import call_tool
from campaigns.models import Character, Player
from campaigns.roles import Role
from tests.factories import CampaignFactory


@pytest.fixture
def crypt(db):
    campaign = CampaignFactory(title="The Crypt")
    for name in ("Ysolde", "Brannoc"):
        hero = {"name": name, "origin": "barbarian", "backgrounds": ["hunter", "scout", "raider"]}
        call_tool(Caller(campaign.pk, Role.GM), "character_create", hero)
    return campaign


def join(campaign, **fields):
    phone = Client()
    phone.post(invite_link(campaign), fields)
    return phone


def test_a_preview_of_a_link_neither_uses_it_nor_lets_anyone_in(crypt, client):
    link = issue_sign_in_link(crypt)

    assert [client.get(url).status_code for url in (link, invite_link(crypt), "/c/the-crypt/")] == [200, 200, 403]
    assert client.post(link).url == "/c/the-crypt/gm/"


def test_a_sign_in_link_works_once_and_lasts_a_year(crypt, client):
    link = issue_sign_in_link(crypt)
    client.post(link)

    assert Client().post(link).status_code == 404
    assert client.session.get_expiry_age() == 365 * 24 * 3600
    assert crypt.invite_code in client.get("/c/the-crypt/manage/").text


def test_a_characters_link_seats_their_player_and_no_higher(crypt, client):
    client.post(issue_sign_in_link(crypt, Character.objects.get(slug="ysolde")))

    assert client.get("/c/the-crypt/").context["own_id"] == "ysolde"
    assert client.get("/admin/").status_code == 302
    assert crypt.invite_code not in client.get("/c/the-crypt/").text


def test_two_players_cannot_take_one_character(crypt):
    join(crypt, name="Ann", character="ysolde")

    late = Client().post(invite_link(crypt), {"name": "Bo", "character": "ysolde"})

    assert "just taken" in late.text
    assert 'value="Bo"' in late.text
    assert list(Player.objects.values_list("name", "character__slug")) == [("Ann", "ysolde")]


def test_the_invite_takes_someone_who_has_a_seat_back_to_it(crypt):
    phone = join(crypt, name="Ann", character="ysolde")

    for choice in ("ysolde", "brannoc", ""):
        assert phone.post(invite_link(crypt), {"name": "Ann", "character": choice}).url == "/c/the-crypt/"
        assert Player.objects.get().character.slug == "ysolde"


def test_outsiders_learn_nothing_not_even_whether_a_campaign_exists(crypt):
    rival = CampaignFactory(title="Next door")
    other_gm = Client()
    other_gm.force_login(rival.owner)

    for visitor, status in ((Client(), 403), (join(rival), 404), (other_gm, 404)):
        pages = [visitor.get(url) for url in ("/c/the-crypt/", "/c/the-crypt/characters/ysolde/", "/c/nowhere/")]
        assert {(page.status_code, page.text) for page in pages} == {(status, pages[2].text)}
        assert "The Crypt" not in visitor.get("/").text


def test_one_phone_keeps_seats_at_two_tables(crypt):
    phone = join(crypt)
    phone.post(invite_link(CampaignFactory(title="Next door")))

    home = phone.get("/").text

    assert "The Crypt" in home
    assert "Next door" in home


def test_a_wrong_invite_or_character_is_not_found(crypt):
    assert Client().get("/join/guess/").status_code == 404
    assert join(crypt).get("/c/the-crypt/characters/nobody/").status_code == 404
