import re
from html.parser import HTMLParser

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns.models import Character
from rules_engine.black_sword.tables import BACKGROUNDS, GIFTS, POWERS
from tests.campaigns.table import FAIL, PASS, WARLOCK, game_state


class Sheet(HTMLParser):
    """The words of a sheet, and each button of its forms as (tool, fields, words)."""

    def __init__(self, html):
        super().__init__()
        self.text, self.buttons, self._tool, self._pressing = "", [], None, False
        self.feed(html[html.index("<main") : html.index("</main>")])
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form":
            self._tool, self._fields = given.get("data-calls"), {}
        elif tag == "input" and given.get("type") == "hidden":
            self._fields[given["name"]] = given["value"]
        elif tag in ("select", "input") and (tag == "select" or given.get("type") == "radio"):
            self._choosing = given["name"]
            if tag == "input":
                self._fields.setdefault(given["name"], given["value"])
        elif tag == "option":
            self._fields.setdefault(self._choosing, given.get("value", ""))
        elif tag == "button" and self._tool and given.get("type") != "button" and not {"disabled", "form"} & {*given}:
            own = {given["name"]: given["value"]} if "name" in given else {}
            self.buttons.append([self._tool, self._fields | own, ""])
            self._pressing = True

    def handle_endtag(self, tag):
        self._pressing &= tag != "button"
        self._tool = None if tag == "form" else self._tool

    def handle_data(self, data):
        self.text += f" {data}"
        if self._pressing:
            self.buttons[-1][2] = " ".join(f"{self.buttons[-1][2]} {data}".split())

    def offers(self, tool, **fields):
        return [(sent, words) for name, sent, words in self.buttons if name == tool and fields.items() <= sent.items()]


@pytest.fixture
def url(table):
    return reverse("sheet", args=[table.campaign.slug, "ysolde"])


@pytest.fixture
def sheet_for(browser_of, url):
    return lambda seat: Sheet(browser_of(seat).get(url).text)


def test_only_the_owner_and_the_gm_may_act_and_a_stranger_may_not_read(sheet_for, url, client, ysolde, bran, gm):
    assert sheet_for(ysolde).offers("attribute_test")
    assert sheet_for(gm).offers("attribute_test")
    assert "WIS 12" in sheet_for(bran).text
    assert sheet_for(bran).buttons == []
    assert client.get(url).status_code == 403


def test_nobody_has_a_sheet_under_an_unknown_id(browser_of, url, onlooker):
    assert browser_of(onlooker).get(url).status_code == 404


def test_a_test_shows_its_chance_with_and_without_doom_and_why(sheet_for, ysolde, gm):
    gm.character_update(character_id="ysolde", add_conditions=["impaired"])

    sheet = sheet_for(ysolde)

    assert [words for _, words in sheet.offers("attribute_test", attribute="STR")] == ["Call on Doom 62.5%", "Roll 45%"]
    assert sheet.offers("attribute_test", attribute="DEX")[-1][1] == "Roll 20.25%"
    assert "Disadvantage: Impaired" in sheet.text
    assert "Disadvantage on DEX tests. Ends at the next session." in sheet.text


def test_a_turn_offers_what_each_weapon_can_reach(table, sheet_for):
    ysolde = table.hero("Ysolde", weapons=["Rapier", "Bone bow"])
    ranges = {table.foe("Ghoul", level=3): "close", table.foe("Archer"): "far_away", table.foe("Wolf"): "distant"}
    table.gm.combat_start(pc_ids=["ysolde"], npc_ids=list(ranges), initial_ranges=ranges, dice=[PASS] * 2)

    sheet = sheet_for(ysolde)

    assert [
        (sent.get("weapon"), sent["target_id"], {"two_handed", "one_handed_blade", "unarmed"} & set(sent))
        for sent, _ in sheet.offers("combat_attack")
    ] == [
        ("Rapier", "ghoul", {"one_handed_blade"}),
        ("Bone bow", "ghoul", {"two_handed"}),
        ("Bone bow", "archer", {"two_handed"}),
        (None, "ghoul", {"unarmed"}),
    ]
    assert "Threat Level 35% 52.5%" in sheet.offers("combat_attack", weapon="Rapier")[0][1]
    assert [sent["target_id"] for sent, _ in sheet.offers("combat_move")] == ["archer", "wolf"]


def test_out_of_turn_the_sheet_says_who_has_it(table, sheet_for, ysolde):
    table.fight(table.foe("Ghoul"), initiative=FAIL)

    sheet = sheet_for(ysolde)

    assert "Ghoul has the turn" in sheet.text
    assert not sheet.offers("combat_attack") + sheet.offers("combat_end_turn")


def test_a_players_sheet_keeps_the_secrets_of_foes(table, browser_of, url, sheet_for):
    ysolde, bran = table.hero("Ysolde", **WARLOCK, powers=["sloth", "fear"]), table.hero("Bran")
    table.gm.character_update(character_id="ysolde", add_powers=["spell:steal_life"])
    table.foe("Zzwatcher", hidden=True)
    table.fight(table.foe("Zzlurker", hidden=True, level=4), table.foe("Ghoul", level=9, motive="Zzhunger"))

    for player in (ysolde, bran):
        assert not re.search(r"(?i)zz(watcher|lurker|hunger)|45/45|Level (\+8|9)", browser_of(player).get(url).text)
    unseen = [words for _, sent, words in sheet_for(ysolde).buttons if sent.get("target_id") == "unseen#2"]
    assert unseen
    assert "%" not in "".join(unseen)
    assert "Attack Zzlurker close · 20/20 HP · hidden · Threat Level 30%" in sheet_for(table.gm).text


def test_an_ability_is_offered_only_for_legal_targets_and_while_it_has_uses(table, sheet_for, bran):
    ysolde = table.hero("Ysolde", origin="civilised", backgrounds=["legionnaire", "bookworm", "bodyguard"])
    table.foe("Ghoul")
    ysolde.use_ability(character_id="ysolde", ability_id="bookworm_substitution")

    sheet = sheet_for(ysolde)

    assert [(sent["ability_id"], sent["target_id"]) for sent, _ in sheet.offers("use_ability")] == [
        ("legionnaire_reroll", "bran")
    ]
    assert "No fight is under way." in sheet.text


def test_free_picks_are_offered_until_they_are_spent(sheet_for, ysolde):
    for spirit in ("fire_spirit", "wind_spirit"):
        assert sheet_for(ysolde).offers("use_ability", mode="bind")
        ysolde.use_ability(character_id="ysolde", ability_id=spirit, mode="bind")

    assert not sheet_for(ysolde).offers("use_ability", mode="bind")


def test_each_level_offers_its_own_kind_of_choice(sheet_for, ysolde, gm):
    assert not sheet_for(ysolde).offers("character_advance")
    gm.character_update(character_id="ysolde", stories_delta=3)
    Character.objects.update(strength=18)

    chosen = []
    for _ in range(3):
        [(sent, _)] = sheet_for(ysolde).offers("character_advance")
        ysolde.character_advance(**sent)
        chosen.append(sent.get("attribute_increases") or sent["gift_id"])

    assert chosen == ['["DEX"]', next(iter(GIFTS)), '["DEX", "CON"]']


def test_the_sheet_of_the_dead_leads_their_player_on(table, sheet_for, ysolde, bran):
    table.kill("ysolde")

    assert "Make a new character" in sheet_for(ysolde).text
    assert sheet_for(ysolde).buttons == []
    assert "Make a new character" not in sheet_for(bran).text


@pytest.mark.parametrize("fighting", [False, True])
def test_every_button_of_a_sheet_that_holds_everything_is_accepted(table, browser_of, url, bran, fighting):
    ysolde = table.hero("Ysolde", weapons=["Dagger", "Bone bow", "Épée de grand-père"], armour="light", shield=True)
    table.gm.character_update(character_id="ysolde", set_resources=[{"name": "Oil", "die": "d6"}], damage="1")
    table.gm.grant_runic_weapon(character_id="ysolde", name="Mourn", personality="brutal", dice=[3, 4, 20])
    ghoul = table.foe("Ghoul")
    if fighting:
        table.fight(ghoul)
    marvels = [{"id": key.partition(":")[2], "die": "d6"} for key in POWERS if key.startswith("marvel:")]
    Character.objects.filter(slug="ysolde").update(
        backgrounds=list(BACKGROUNDS),
        gifts=list(GIFTS),
        powers=list(POWERS),
        marvels=marvels,
        doses={"healing_balm": 1},
    )
    phone, before = browser_of(ysolde), game_state()

    buttons = Sheet(phone.get(url).text).buttons

    assert game_state() == before
    assert len(buttons) > len(POWERS)
    for tool, sent, words in buttons:
        with transaction.atomic():
            amount = {"-coins_delta": "3"} if words == "Part with them" else {}
            reply = phone.post(reverse("act", args=[table.campaign.slug, tool]), sent | amount)
            assert reply["Doomtable-Outcome"] == "done", (sent, reply.text)
            transaction.set_rollback(True)


def test_the_queries_do_not_grow_with_the_party_the_foes_or_the_log(table, browser_of, url, ysolde):
    def queries():
        with CaptureQueriesContext(connection) as made:
            assert phone.get(url).status_code == 200
        return len(made)

    phone = browser_of(ysolde)
    table.fight(table.foe("Ghoul"))
    few = queries()
    for number in range(4):
        table.hero(f"Hero {number}")
        table.gm.npc_update(npc_id=table.foe(f"Foe {number}", level=number + 1), join_combat=True)
        table.foe(f"Bystander {number}")

    assert queries() == few
