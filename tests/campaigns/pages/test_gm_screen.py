import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.access.credentials import invite_link
from campaigns.audiences.listing import LISTED
from tests.campaigns.table import AVERAGE, CONCEPT, FAIL, PASS, STAKES
from tests.factories import CampaignFactory

SECRET = "The abbot drowned the bell."


@pytest.fixture
def screen(client, table):
    client.force_login(table.campaign.owner)
    url = reverse("gm", args=[table.campaign.slug])
    return lambda *opened: client.get(url, headers={"Doomtable-Opened": " ".join(opened)})


@pytest.mark.parametrize("page", ["gm/", "gm/tools/", "gm/tools/scene_commit/"])
def test_only_the_campaigns_own_gm_gets_in(table, gm, page):
    gm.commits(hidden_changes=[SECRET])
    url = f"/c/{table.campaign.slug}/{page}"
    owner, player, other_gm, stranger = Client(), Client(), Client(), Client()
    owner.force_login(table.campaign.owner)
    player.post(invite_link(table.campaign), {"name": "Pat"})
    other_gm.force_login(CampaignFactory().owner)

    assert owner.get(url).status_code == 200
    assert player.get(f"/c/{table.campaign.slug}/").status_code == 200
    assert owner.get(url, {"as": "player"}).status_code == 403
    turned_away = [visitor.get(url) for visitor in (player, other_gm, stranger)]
    assert [response.status_code for response in turned_away] == [403, 404, 403]
    assert not any(SECRET in response.text for response in turned_away)


def test_the_queries_do_not_grow_with_the_campaign(table, gm, ysolde, screen):
    def grow(age):
        gm.commits(
            location_id=f"Place {age}",
            **{
                kind: [f"{kind} {age} {number}" for number in range(LISTED + 1)]
                for kind in ("visible_changes", "hidden_changes", "party_secrets", "new_hooks")
            },
        )
        gm.npc_create(name=f"Rat {age}", level=1, count=age + 1)
        gm.commits(persons=[{"name": f"Person {age} {number}"} for number in range(age + 1)])
        gm.commits(new_clocks=[{"name": f"Clock {age}", "segments": 4}])
        table.hero(f"Hero {age}")

    def queries():
        with CaptureQueriesContext(connection) as made:
            assert screen("gm-elsewhere", "ask-terms", "set-scene", "give").status_code == 200
        return len(made)

    grow(0)
    grow(1)
    young = queries()
    grow(2)
    grow(20)

    assert queries() == young


def test_what_nobody_has_opened_is_not_drawn(table, gm, ysolde, screen):
    def grow(place):
        gm.commits(location_id=place, hidden_changes=[f"{place} hides thing {number}." for number in range(20)])
        gm.npc_create(name=f"Rat of {place}", level=1, count=10)

    grow("Fen")
    grow("Tor")
    small = screen().text
    grow("Bog")
    grow("Vale")
    large = screen().text

    assert "<dialog" not in large
    assert len(large) < 1.05 * len(small) < 70_000
    assert "Fen hides" not in large
    assert "Fen hides" in screen("gm-secrets-elsewhere").text


def test_every_button_that_opens_a_dialog_has_one_to_open(table, gm, ysolde, screen):
    def openers_and_dialogs():
        openers = set(re.findall(r'data-opens="([^"]+)"', screen().text))
        return openers, set(re.findall(r'<dialog id="([^"]+)"', screen(*openers).text))

    gm.commits(hidden_changes=[SECRET])
    gm.attribute_test(character_id="ysolde", attribute="STR", **STAKES, dice=[PASS])
    ghoul = table.foe()
    at_peace = openers_and_dialogs()
    table.fight(ghoul)

    for openers, dialogs in (at_peace, openers_and_dialogs()):
        assert dialogs == openers >= {"record", "pc-ysolde-more"}


def test_a_foe_is_offered_only_the_blows_that_can_reach(table, gm, ysolde, screen):
    killer = gm.npc_create(bestiary_id="blind_hunter_killer")["npc_id"]
    table.fight(killer, initiative=FAIL, band="far_away")

    arrow, blades = screen().context["blows"]

    assert (arrow.action, [victim.name for victim in arrow.victims]) == ("True arrow", ["Ysolde"])
    assert (blades.action, blades.victims) == ("Poisoned blades", [])
    assert "cannot get within melee reach" in blades.barred


def test_a_fight_starts_without_the_unclaimed_or_the_hidden(table, gm, ysolde, screen):
    gm.character_create(name="Spare", ready_made=True, dice=AVERAGE, **CONCEPT)
    ghoul, lurker = table.foe(), table.foe("Lurker", hidden=True)

    page = screen("start-fight").text

    assert 'name="pc_ids" value="ysolde" checked' in page
    assert 'name="pc_ids" value="spare">' in page
    assert f'name="npc_ids" value="{ghoul}" checked' in page
    assert f'name="npc_ids" value="{lurker}">' in page


def test_the_draft_of_the_story_keeps_secret_outcomes_from_the_players(gm, ysolde, screen):
    test = {"character_id": "ysolde", "attribute": "STR"} | STAKES
    gm.attribute_test(**test, stakes_hidden="A guard saw her.", dice=[PASS])
    gm.attribute_test(**test, secret=True, dice=[FAIL])

    context = screen().context

    assert context["ledger_told"] == "She is over."
    assert context["ledger_untold"] == "A guard saw her.\nThe watch wakes."


def test_it_shows_where_the_narrator_was_refused(narrator, screen):
    narrator.refused("combat_close", reason="They flee.")

    assert "<code>combat_close</code>" in screen().text
