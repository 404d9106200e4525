import pytest
from django.test import Client

from campaigns.access.accounts import account_link, create_account
from campaigns.models import Campaign
from rules_engine.refusal import BadArgument


def test_a_new_gm_comes_in_by_link_and_owns_only_what_they_start(table, client):
    account = create_account("north")
    link = account_link(account)

    assert "Sign in as north" in client.get(link).text
    assert table.campaign.title not in client.post(link, follow=True).text
    client.post("/campaigns/new/", {"title": "Ash"})

    assert Campaign.objects.get(owner=account).title == "Ash"
    assert client.get(f"/c/{table.campaign.slug}/gm/").status_code == 404


def test_a_link_works_once_and_for_its_own_account(db):
    account, other = create_account("north"), create_account("south")
    for _ in range(2):
        account.refresh_from_db()
        link = account_link(account)

        assert Client().post(link.replace(f"/{account.pk}/", f"/{other.pk}/")).status_code == 404
        assert Client().post(link.replace(f"/{account.pk}/", f"/{10**30}/")).status_code == 404
        assert [Client().post(link).status_code for _ in range(2)] == [302, 404]


def test_a_link_lapses(db, client, settings):
    settings.PASSWORD_RESET_TIMEOUT = -1

    assert client.post(account_link(create_account("north"))).status_code == 404


@pytest.mark.parametrize("name", ["", "two words", "x" * 151, "nul\0", "\udcff", "North", "émile"])
def test_a_bad_or_taken_name_is_refused(db, name):
    create_account("north")
    create_account("Émile")

    with pytest.raises(BadArgument, match=r"name is|already"):
        create_account(name)
