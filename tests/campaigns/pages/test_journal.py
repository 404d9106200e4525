import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaigns.access.callers import take_seat
from campaigns.models import Player
from rules_engine.black_sword.reference import articles
from tests.campaigns.calls.test_live import grow
from tests.campaigns.search.plants import KEPT_WORDS, plant_secrets
from tests.campaigns.table import Table

JOURNAL, RULES = "/c/the-salt-road/journal/", "/c/the-salt-road/rules/"
KARSH = f"{JOURNAL}places/karsh/"


@pytest.fixture
def laptop(table):
    client = Client()
    client.force_login(table.campaign.owner)
    return client


@pytest.fixture
def phone(ysolde):
    client = Client()
    session = client.session
    take_seat(session, Player.objects.get(pk=ysolde.caller.player_id))
    session.save()
    client.cookies["doomtable_session"] = session.session_key
    return client


def read(client, url, **query):
    """The page's own part, without the feed beside it."""
    response = client.get(url, query)
    assert response.status_code == 200
    return re.search(r"<main.*</main>", response.text, re.DOTALL).group()


@pytest.mark.parametrize("url", [JOURNAL, KARSH, RULES])
def test_a_stranger_and_another_tables_gm_are_shut_out(gm, client, url):
    gm.commits(location_id="Karsh")
    assert client.get(url).status_code == 403

    client.force_login(Table(title="Elsewhere").campaign.owner)
    assert client.get(url).status_code == 404


def test_the_journal_holds_all_that_the_party_has_learned(gm, phone):
    assert "still blank" in read(phone, JOURNAL)
    gm.commits(
        public_summary="Fog rolls in.",
        location_id="Karsh",
        visible_changes=["A bell tolls."],
        party_secrets=["We have the key."],
        new_hooks=["Find the ringer.", "Pay the toll."],
        persons=[{"name": "Orlo", "role": "Mapmaker"}],
    )
    gm.commits(resolved_hooks=["Pay the toll."])
    assert "Fog rolls in." in read(phone, JOURNAL)
    gm.session_close(session_title="The Bell", public_summary="We came *late*.", next_intention="Climb the tower.")

    page = read(phone, JOURNAL)

    assert "Of late" not in page
    assert "Fog rolls in." in read(phone, KARSH)
    told = ["A bell tolls.", "We have the key.", "Mapmaker", "<em>late</em>", "Climb the tower."]
    assert [line for line in told if line not in page] == []
    assert page.index("Find the ringer.") < page.index("<summary>Settled") < page.index("Pay the toll.")


def test_only_the_gm_reads_secrets(table, laptop, phone, bran):
    plant_secrets(table, bran)

    def words_seen(client, **query):
        pages = [read(client, url, **query) for url in (JOURNAL, KARSH)]
        results = (read(client, JOURNAL, q=word, **query).partition('id="leaves"')[2] for word in KEPT_WORDS)
        everything = "".join([*pages, *results]).lower()
        return [word for word in KEPT_WORDS if word in everything]

    assert words_seen(laptop) == KEPT_WORDS
    assert words_seen(phone) == words_seen(laptop, **{"as": "player"}) == []
    assert re.search(r'A basilisk nests below\.\s*<span class="tag secret">hidden', read(laptop, JOURNAL))


def test_an_unvisited_place_looks_like_one_that_does_not_exist(table, laptop, phone, bran):
    plant_secrets(table, bran)

    unvisited, unreal = (phone.get(f"{JOURNAL}places/{place}/") for place in ("xanadu", "nowhere"))

    assert (unvisited.status_code, unvisited.text) == (404, unreal.text)
    assert "not yet visited" in read(laptop, f"{JOURNAL}places/xanadu/")


def test_a_search_marks_the_words_as_they_were_written_and_keeps_text_as_text(gm, phone):
    gm.commits(visible_changes=["Éowyn sold <b>maps</b>."])

    page = read(phone, JOURNAL, q='eowyn selling "><i>map')

    assert "<mark>Éowyn</mark> <mark>sold</mark> &lt;b&gt;<mark>maps</mark>&lt;/b&gt;." in page
    assert "<i>" not in page


@pytest.mark.parametrize(("name", "query"), [("hooks", {}), ("results", {"q": "lead"})])
def test_a_long_list_is_read_a_page_at_a_time(gm, phone, name, query):
    gm.commits(new_hooks=[f"Lead no{number}." for number in range(20)])

    first, second = (read(phone, JOURNAL, **query, **{name: number}) for number in (1, 2))

    assert re.findall(r"no(\d+)\.", first + second) == [str(number) for number in reversed(range(20))]
    assert f"{name}=2#{name}" in first
    assert 'rel="next"' not in second


@pytest.mark.parametrize("number", ["0", "-1", "two", "9" * 30])
def test_a_page_number_that_is_none_means_the_first(gm, phone, number):
    gm.commits(new_hooks=["Find the ringer."])

    assert "Find the ringer." in read(phone, JOURNAL, hooks=number)


@pytest.mark.parametrize("url", [JOURNAL, f"{JOURNAL}places/one/", f"{JOURNAL}?q=plan"])
def test_a_page_makes_no_more_queries_as_the_campaign_grows(table, laptop, url, django_assert_num_queries):
    grow(table, "one")
    laptop.get(url)  # On PostgreSQL, the first search for a word also asks for its stem.
    with CaptureQueriesContext(connection) as when_small:
        assert laptop.get(url).status_code == 200
    expected = len(when_small)
    grow(table, "two")

    with django_assert_num_queries(expected):
        laptop.get(url)


def test_every_rule_has_an_anchor_and_only_the_gm_browses_monsters(laptop, phone):
    def anchors(page):
        return sorted(re.findall(r'<article id="([^"]+)"', page))

    every = sorted(f"{each.kind}-{each.id}" for each in articles())
    for_players = read(phone, RULES)

    assert anchors(read(laptop, RULES)) == every
    assert anchors(for_players) == [each for each in every if not each.startswith(("monster-", "trait-"))]
    assert set(re.findall(r'href="#([^"]+)"', for_players)) <= set(re.findall(r' id="([^"]+)"', for_players))
    assert "Merry Mushmen" in phone.get(RULES).text


def test_the_rules_are_searched_by_any_name(laptop, phone):
    assert re.findall(r'<article id="([^"]+)"', read(phone, RULES, q="How does parrying work?"))[0] == "rule-defence"
    assert "No rule matches" in read(phone, RULES, q="🙂")
    assert ['id="monster-' in read(client, RULES, q="giant wolf") for client in (laptop, phone)] == [True, False]
