"""Searching a campaign in which words are too common for every match to be read."""

from itertools import count

import pytest

from campaigns.search.engines import engine
from tests.campaigns.search.test_ranking import texts

MOST = 4


@pytest.fixture(autouse=True)
def few_matches(monkeypatch):
    monkeypatch.setattr("campaigns.search.gathering.MOST_MATCHES", MOST)


@pytest.fixture
def bury(narrator):
    """Records more facts of each wording than a search reads."""
    numbers = count(100)

    def record(*wordings, changes="visible_changes"):
        narrator.commits(**{changes: [f"{each} {next(numbers)}." for _ in range(MOST + 1) for each in wordings]})

    return record


def test_an_old_fact_is_found_by_a_rare_word_and_lifted_by_a_common_one(narrator, onlooker, bury):
    narrator.commits(visible_changes=["Ysolde hid the amulet.", "Bran saw the amulet."])
    bury("Ysolde walks")

    assert texts(onlooker, "ysolde amulet")[:2] == ["Ysolde hid the amulet.", "Bran saw the amulet."]


def test_an_old_fact_is_found_by_two_common_words(narrator, onlooker, bury):
    narrator.commits(visible_changes=["The ferry has a bell."])
    bury("A ferry sails", "A bell tolls")

    assert texts(onlooker, "ferry bell")[0] == "The ferry has a bell."


def test_old_talk_is_found_by_two_common_words(ysolde, bury):
    ysolde.table_post(text="The ferry has a bell.")
    bury("A ferry sails", "A bell tolls")

    assert texts(ysolde, "ferry bell")[0] == "The ferry has a bell."


def test_an_old_fact_is_found_by_three_words_of_which_each_pair_is_common(narrator, onlooker, bury):
    narrator.commits(visible_changes=["The ferry has a salt bell."])
    bury("Ferry bell", "Ferry salt", "Salt bell")

    assert texts(onlooker, "ferry bell salt")[0] == "The ferry has a salt bell."


def test_a_word_that_is_everywhere_does_not_hide_where_the_others_meet(narrator, onlooker, bury):
    narrator.commits(visible_changes=["Ferry bell."])
    bury("Ysolde rows the ferry", "Ysolde rings the bell")

    assert "Ferry bell." in texts(onlooker, "ysolde ferry bell")


def test_an_old_fact_is_found_by_a_common_word_and_its_busy_place(narrator, onlooker, bury):
    narrator.commits(location_id="Karsh", visible_changes=["The bell is cracked."])
    bury("Rain falls")
    narrator.commits(location_id="Vell")
    bury("A bell tolls")

    assert texts(onlooker, "bell karsh")[0] == "The bell is cracked."


def test_a_much_mentioned_name_still_finds_its_bearer(narrator, onlooker, bury):
    narrator.commits(persons=[{"name": "Orlo"}])
    bury("Orlo limps")

    assert texts(onlooker, "Orlo")[0] == "Orlo"


def test_a_name_made_of_common_words_finds_its_bearer(narrator, onlooker, bury):
    others = [f"{word} {number}" for word in ("Red", "Guard") for number in range(MOST)]
    narrator.commits(persons=[{"name": name} for name in ("Red Guard", *others)])
    bury("A red guard passes")

    assert texts(onlooker, "red guard")[0] == "Red Guard"


def test_the_count_says_when_there_are_more(onlooker, bury):
    bury("A bell tolls")

    assert onlooker.recall(query="bell")["summary"] == f"Matches: {MOST}+."


@pytest.mark.parametrize("query", ["bell", "ferry bell", "ferry bell salt", "ferr"])
def test_secrets_take_no_place_among_a_players_matches(narrator, ysolde, bran, bury, query):
    bury("Ferry bell", "Salt")
    narrator.commits(new_hooks=["Salt the ferry bell."])
    before = ysolde.recall(query=query)

    bury("The ferry bell is made of salt", "Under the bell is key", changes="hidden_changes")
    for _ in range(MOST):
        bran.table_post(text="I salt the ferry bell.", to="gm")

    assert ysolde.recall(query=query) == before


def test_a_search_reads_no_more_matches_as_the_campaign_grows(monkeypatch, onlooker, bury):
    read, matching = [], engine.matching

    def counted(*arguments):
        found = matching(*arguments)
        read[-1] += len(found)
        return found

    for _ in range(2):
        bury("Ferry bell salt", "Ferry", "Salt bell")
        with monkeypatch.context() as patch:
            patch.setattr(engine, "matching", counted)
            read.append(0)
            onlooker.recall(query="ferry bell salt")

    assert read[0] == read[1] > 0
