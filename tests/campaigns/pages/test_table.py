"""What the table and the GM screen say and offer."""

import re

import pytest

from campaigns.models import Character, Location
from tests.campaigns.table import AVERAGE, PASS, WARLOCK

TABLE = "/c/the-salt-road/"


@pytest.fixture
def read(browser_of):
    def main_of(seat, page="", opened=""):
        html = browser_of(seat).get(TABLE + page, headers={"Doomtable-Opened": opened}).text
        return html.partition("<main")[2].partition("</main>")[0]

    return main_of


def test_a_prepared_place_tells_the_scene_until_the_gm_does(table, gm, ysolde, read):
    Location.objects.create(campaign=table.campaign, slug="quay", name="Quay", description="Gulls wheel.")
    gm.scene_commit(location_id="quay")

    assert "Gulls wheel." in read(ysolde).partition("</section>")[0]
    assert [read(ysolde).count("Gulls wheel."), read(gm, "gm/").count("Gulls wheel.")] == [1, 1]

    gm.commits(public_summary="Night falls.")
    scene, _, rest = read(ysolde).partition("</section>")
    assert "Night falls." in scene
    assert "Gulls wheel." in rest


def test_an_exit_leads_to_the_first_other_place_that_it_names(gm, read):
    for place in ("Belfry", "Belfry Stair", "Quay"):
        gm.commits(location_id=place)
    gm.commits(exits=["From the quay, the Belfry Stair", "Belfry, by the belfry stair", "Into the fog"])

    assert re.findall(r'aria-label="Go to (.*?)"', read(gm, "gm/")) == ["Belfry Stair", "Belfry"]


def test_a_name_does_not_set_the_direction_of_the_servers_sentence(table, gm, browser_of):
    player = table.hero("\u05d3\u05d5\u05d3")
    gm.roll_request(character_id="\u05d3\u05d5\u05d3", attribute="STR")

    for seat, page in ((player, ""), (gm, "gm/")):
        assert not re.search('dir="auto">\u05d3\u05d5\u05d3 ', browser_of(seat).get(TABLE + page).text)


def test_a_turn_offers_powers_and_says_why_it_offers_no_attack(table, gm, read):
    caster = table.hero("Ysolde", **WARLOCK, powers=["sloth"], weapons=["Mace"])
    table.fight(table.foe(), table.foe("Rat"), initiative=PASS, band="distant")
    assert "Invoke on <bdi>Ghoul" in read(caster)
    assert re.search(r"No attack from here\. .*Ghoul", read(caster))

    gm.npc_update(npc_id="rat", add_conditions=["unconscious"])
    assert "Rat</bdi> lies senseless" in read(caster)


@pytest.mark.parametrize("page", ["gm/", "gm/tools/inventory_update/"])
def test_unplayed_characters_are_folded_away(gm, ysolde, read, page):
    gm.character_create(name="Idle", **WARLOCK, weapons=["Flail"], dice=AVERAGE)
    Character.objects.filter(slug="idle").update(ready_made=True)
    html = read(gm, page, opened="take-rest close-session")
    unfolded = re.sub(r"(?s)<details[^>]*-unplayed.*?</details>", "", html)

    ticks = r'type="checkbox"[^>]*value="(?:idle|Flail)"|awarded\.idle'
    assert re.search(ticks, html)
    assert not re.search(ticks, unfolded)


def test_asking_several_asks_each_once_and_names_whoever_cannot_roll(gm, ysolde, bran, browser_of):
    gm.character_update(character_id="bran", damage="99")
    url, fields = f"{TABLE}do/roll_request/?each=character_id", {"character_id": "bran ysolde", "attribute": "STR"}

    for _ in range(2):
        reply = browser_of(gm).post(url, fields, headers={"Idempotency-Key": "once"})

    assert "Bran" in reply.text
    assert [asked["character_id"] for asked in gm.status()["requests"]] == ["ysolde"]


def test_the_table_tells_a_player_why_they_need_a_new_character(table, ysolde, bran, read):
    table.kill("ysolde")

    assert re.search(r"(?s)Ysolde</bdi> is dead.*Take or make a character", read(ysolde))
    assert "is dead" not in read(bran)


def test_a_condition_shows_the_turns_that_it_has_left(ysolde, read):
    Character.objects.filter(slug="ysolde").update(conditions=[{"id": "paralysed", "turns": 2}])

    assert "paralysed (2 turns)" in read(ysolde)
    assert "paralysed (2 turns)" in read(ysolde, "characters/ysolde/")


@pytest.mark.parametrize(("page", "most"), [("", 15), ("characters/ysolde/", 8), ("gm/", 24)])
def test_a_refresh_in_a_fight_makes_few_queries(
    table, gm, ysolde, browser_of, django_assert_max_num_queries, page, most
):
    table.fight(table.foe(), initiative=PASS)
    browser = browser_of(gm if page == "gm/" else ysolde)

    with django_assert_max_num_queries(most):
        assert browser.get(TABLE + page, headers={"Doomtable-Refresh": "true"}).status_code == 200


@pytest.mark.parametrize("page", ["?as=player", "journal/?as=player", "rules/?q=doom&as=player"])
def test_every_link_of_a_preview_stays_a_preview(gm, ysolde, read, page):
    gm.commits(location_id="Quay")

    links = re.findall(rf'href="({TABLE}[^"]*)"', read(gm, page))

    assert len(links) > 1
    assert [link for link in links if "as=player" not in link] == [f"{TABLE}gm/"]
