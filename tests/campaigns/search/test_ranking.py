import json

import pytest

from tests.campaigns.table import Table


def texts(seat, query):
    return [hit.get("text") or hit["name"] for hit in seat.recall(query=query).get("hits", [])]


def test_a_question_finds_the_fact_that_answers_it(narrator, ysolde):
    narrator.commits(location_id="Vell", visible_changes=["Hesk sold the party a map.", "Karsh lies to the north."])
    narrator.commits(
        location_id="Karsh",
        visible_changes=["Orlo sold the party a map.", "A map of Karsh hangs in the inn.", "Eels are sold in Karsh."],
    )
    narrator.commits(location_id="Salt Road")
    ysolde.table_post(text="Who sold us the map in Karsh?")

    assert ysolde.recall(query="Who sold us the map in Karsh?")["hits"][0] == {
        "kind": "fact",
        "text": "Orlo sold the party a map.",
        "place": "Karsh",
        "session": 1,
        "holds": True,
    }


@pytest.mark.parametrize(
    ("fact", "query"),
    [
        ("The smugglers were burning their boats.", "smuggler burned boat"),
        ("Orlo sold it.", "selling"),
        ("Thieves stole it.", "thief"),
        ("Éowyn's café is shut.", "EOWYN cafe"),
        ("The cafe is shut.", "cafe\u0301"),
        ("Søren keeps the Straße.", "soren strasse"),
        ("Купец продал карту.", "КАРТА"),
        ("Ο Οδυσσέας έφυγε.", "οδυσσεασ"),
        ("商人把地图卖给了我们。", "谁卖了地图？"),
        ("老龙睡着了。", "龙"),
        ("ドラゴンが眠っている。", "ドラゴン"),
        ("상인이 지도를 팔았다.", "지도"),
        ("พ่อค้าขายแผนที่ให้เรา", "แผนที่"),
        ("व्यापारी ने नक्शा बेचा।", "नक्शा"),
        ("הַמֶּלֶךְ מת", "המלך"),
        ("The door bears a 🐍.", "🐍"),
        ("The lighthouse is dark.", "lighth"),
    ],
)
def test_a_word_is_found_in_its_other_forms(narrator, fact, query):
    narrator.commits(visible_changes=[fact, "Rain falls."])

    assert texts(narrator, query) == [fact]


@pytest.mark.parametrize(
    "query", ['"bell', "bell*", "NEAR(bell, 2)", "-bell", "bell AND NOT", "secret: bell", "{name}: ^bell)", "bell'; --"]
)
def test_the_engines_syntax_is_only_text(narrator, query):
    narrator.commits(visible_changes=["A bell tolls."])

    assert texts(narrator, query) == ["A bell tolls."]


@pytest.mark.parametrize("query", ['"', "*", "?!", "🙂", "who is it", "\u0301", "x" * 500])
def test_a_query_with_nothing_to_find_finds_nothing(narrator, query):
    narrator.commits(visible_changes=["A bell tolls."])

    assert narrator.recall(query=query)["summary"] == "Nothing on record matches."


def test_every_kind_of_record_is_found(narrator, ysolde):
    narrator.commits(
        public_summary="A heron watches.",
        location_id="Heron Marsh",
        visible_changes=["A heron nests here."],
        new_hooks=["Follow the heron."],
        persons=[{"name": "Orlo", "role": "Heron keeper"}],
    )
    narrator.npc_create(name="Giant heron", level=2)
    narrator.session_close(session_title="Reeds", public_summary="We fled the heron.")
    ysolde.table_post(text="I hate herons.")

    hits = {hit["kind"]: hit for hit in ysolde.recall(query="heron")["hits"]}

    assert set(hits) == {"fact", "hook", "person", "npc", "place", "scene", "session", "talk"}
    assert (hits["session"]["session"], hits["talk"]["session"], hits["talk"]["name"]) == (1, 2, "Ysolde")
    assert (hits["person"]["id"], hits["person"]["place"]) == ("orlo", "Heron Marsh")


def test_a_name_finds_its_bearer_first(narrator):
    narrator.commits(persons=[{"name": "Orlo"}], visible_changes=["Orlo limps.", "Orlo owes money."])

    assert texts(narrator, "Who is Orlo?")[0] == "Orlo"


def test_a_fact_is_not_buried_by_talk_of_it(monkeypatch, narrator, ysolde):
    monkeypatch.setattr("campaigns.search.ranking.SHORTLIST", 2)
    narrator.commits(location_id="Karsh", visible_changes=["Orlo sold the party a map."])
    for _ in range(3):
        ysolde.table_post(text="Who sold the map in Karsh?")

    assert texts(ysolde, "Who sold the map in Karsh?")[0] == "Orlo sold the party a map."


def test_what_still_holds_comes_before_what_does_not(narrator):
    narrator.commits(visible_changes=["The gate stands open.", "The gate stands shut."])
    narrator.commits(retire_facts=["The gate stands shut."])

    hits = narrator.recall(query="gate")["hits"]

    assert [(hit["text"], hit["holds"]) for hit in hits] == [
        ("The gate stands open.", True),
        ("The gate stands shut.", False),
    ]


def test_a_summary_that_is_carried_over_is_found_once(gm):
    gm.commits(public_summary="Fog rolls in.")
    gm.scene_commit(visible_changes=["A bell tolls."])

    assert texts(gm, "fog") == ["Fog rolls in."]


def test_markdown_is_found_as_it_reads(ysolde):
    ysolde.table_post(text="**Run**, you fools\n\nThe _bell_ & <b> are mine")

    assert texts(ysolde, "bell") == ["Run, you fools. The bell & <b> are mine"]


def test_results_are_few_and_cut_to_the_match(narrator):
    padding = "Rain falls on the roofs. " * 35
    narrator.commits(visible_changes=[f"{padding}The amulet lies in well {number}. {padding}" for number in range(20)])

    result = narrator.recall(query="amulet")

    assert (len(result["hits"]), result["more"]) == (8, 12)
    assert all("The amulet lies in well" in hit["text"] for hit in result["hits"])
    assert len(json.dumps(result)) < 4000


def test_another_campaign_is_never_searched(narrator):
    Table().narrator.commits(visible_changes=["A bell tolls."], hidden_changes=["The bell is cracked."])

    assert texts(narrator, "bell") == []
