import pytest
from django.test import Client

from campaigns.access.accounts import account_link
from campaigns.access.credentials import invite_link, issue_sign_in_link
from campaigns.models import Campaign, Character, Player
from tests.campaigns.forms import Form, joined, signed_in
from tests.factories import CampaignFactory, GameMasterFactory

PASSWORD = "salt on the road"


def test_home_lists_what_you_run_and_what_you_play_and_nothing_else(table):
    laptop = signed_in(table.campaign.owner)
    laptop.post(invite_link(CampaignFactory(title="Next door")))
    CampaignFactory(title="Xyzzy")

    page = laptop.get("/")

    assert [word in page.text for word in ("Salt Road", "You run it", "Next door", "You watch")] == [True] * 4
    assert "Xyzzy" not in page.text
    assert "no-store" in page["Cache-Control"]


def test_a_stranger_is_told_how_to_get_in_and_only_a_gm_starts_a_campaign(table):
    assert "Open the invite" in Client().get("/").text
    for visitor in (Client(), joined(table.campaign)):
        assert "Start a campaign" not in visitor.get("/").text
        assert visitor.post("/campaigns/new/", {"title": "Mine"}).status_code == 403


def test_a_gm_starts_one_campaign_for_each_form_however_often_it_is_sent(db):
    laptop = signed_in(GameMasterFactory())
    page = Form(laptop, "/", "new/")
    assert [page.send(title="Ash").url for _ in range(2)] == ["/c/ash/manage/"] * 2
    assert not Character.objects.exists()

    assert Form(laptop, "/", "new/").send(title="Ash", starter="on").url == "/c/ash-2/manage/"
    assert Campaign.objects.get(slug="ash-2").clock_set.exists()


def test_a_bad_title_is_refused_beside_its_field(db):
    refused = Form(signed_in(GameMasterFactory()), "/", "new/").send(title="x" * 121, starter="on")

    assert "at most 120" in refused.context["form"].errors["title"][0]
    assert "checked" in refused.text


def test_a_player_leaves_one_device_and_keeps_their_seat(table):
    phone = joined(table.campaign, name="Ann")
    assert phone.get("/c/the-salt-road/leave/").status_code == 405

    Form(phone, "/", "leave/").send()

    assert phone.get("/c/the-salt-road/").status_code == 403
    assert Player.objects.filter(name="Ann").exists()


def test_a_gm_sets_a_password_signs_out_and_signs_in_with_it(table, settings):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    gm = table.campaign.owner
    laptop, forgotten = signed_in(gm), signed_in(gm)
    laptop.post(invite_link(CampaignFactory(title="Next door")))
    page = Form(laptop, "/password/", "")
    assert "too short" in page.send(new_password1="salt", new_password2="salt").text
    page.send(new_password1=PASSWORD, new_password2=PASSWORD)
    assert [each.get("/c/the-salt-road/").status_code for each in (laptop, forgotten)] == [200, 403]

    Form(laptop, "/", "logout/").send()
    assert [laptop.get(f"/c/{slug}/").status_code for slug in ("the-salt-road", "next-door")] == [404, 200]

    door = Form(laptop, "/login/?next=https://elsewhere.example/", "")
    assert "correct username and password" in door.send(username=gm.username, password="wrong").text
    assert door.send(username=gm.username, password=PASSWORD).url == "/"
    assert laptop.get("/c/the-salt-road/manage/").status_code == 200


@pytest.mark.parametrize("way", ["/admin/logout/", "/login/", "/admin/login/", "campaign's link", "account's link"])
def test_a_device_keeps_its_seats_whichever_way_its_gm_goes(table, settings, way):
    settings.PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
    laptop, next_door, other = signed_in(table.campaign.owner), CampaignFactory(title="Next door"), CampaignFactory()
    laptop.post(invite_link(next_door))
    other.owner.set_password(PASSWORD)
    other.owner.save()
    links = {"campaign's link": issue_sign_in_link(other), "account's link": account_link(other.owner)}

    laptop.post(links.get(way, way), {"username": other.owner.username, "password": PASSWORD})

    assert [laptop.get(f"/c/{slug}/").status_code for slug in ("the-salt-road", "next-door")] == [404, 200]


def test_only_a_gm_reaches_the_password_page(table):
    for visitor in (Client(), joined(table.campaign)):
        assert visitor.post("/password/").url == "/login/?next=/password/"
