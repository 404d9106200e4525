import pytest
from django.core.management import call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.audiences.records import Kind, Record
from campaigns.models import Fact, Location, Passage, Scene
from campaigns.search import index
from campaigns.search.passages import passage_for
from tests.campaigns.calls.test_live import grow
from tests.campaigns.search.plants import edit, plant_secrets
from tests.campaigns.search.test_ranking import texts
from tests.campaigns.table import FAIL, PASS
from tests.servers import ON_POSTGRES, postgres_only


def assert_as_if_rebuilt(table):
    followed = list(Passage.objects.order_by("pk").values())
    index.rebuild(table.campaign.pk)
    assert followed == list(Passage.objects.order_by("pk").values())
    if not ON_POSTGRES:
        connection.cursor().execute("INSERT INTO passage_index (passage_index, rank) VALUES ('integrity-check', 1)")


def test_the_index_follows_every_change_and_its_undoing(table, gm, bran):
    plant_secrets(table, bran)
    before = texts(gm, "Karsh Orlo basilisk")
    changes = [
        lambda: gm.commits(public_summary="Fog.", visible_changes=["A basilisk nests below."], new_hooks=["Dig."]),
        lambda: gm.scene_commit(resolved_hooks=["Dig."], party_secrets=["We lied."]),
        lambda: gm.npc_create(name="Orlo", level=2),
        lambda: gm.npc_update(npc_id="lurker", hidden=False),
        lambda: gm.commits(location_id="xanadu"),
        lambda: gm.session_close(session_title="Domes", public_summary="We came to Xanadu."),
        lambda: edit(table, lambda rows: rows.update(Location.objects.get(slug="karsh"), name="Old Port")),
        lambda: edit(table, lambda rows: rows.update(Scene.objects.filter(summary="Fog.")[0], summary="Mist.")),
        lambda: edit(table, lambda rows: rows.delete(Fact.objects.get(text="We lied."))),
        lambda: edit(table, lambda rows: rows.delete(Location.objects.get(slug="karsh"))),
    ]

    for step in [*changes, *[gm.undo] * len(changes)]:
        step()
        assert_as_if_rebuilt(table)

    assert texts(gm, "Karsh Orlo basilisk") == before


def test_what_is_undone_is_forgotten(gm):
    gm.commits(visible_changes=["A bell tolls."])

    gm.undo()

    assert texts(gm, "bell") == []


def test_migrating_indexes_a_campaign_that_has_no_index(gm):
    gm.commits(visible_changes=["A bell tolls."])
    Passage.objects.all().delete()
    assert texts(gm, "bell") == []

    call_command("migrate", verbosity=0)

    assert texts(gm, "bell") == ["A bell tolls."]


def test_a_write_that_touches_no_text_leaves_the_index_alone(table, gm, ysolde):
    table.fight(table.foe("Ghoul", level=2))

    with CaptureQueriesContext(connection) as captured:
        gm.combat_attack(attacker_id="ysolde", target_id="ghoul", dice=[PASS, 2])
        gm.attribute_test(character_id="ysolde", attribute="STR", dice=[FAIL])

    assert [query for query in captured if "passage" in query["sql"]] == []


@pytest.mark.parametrize("role", ["narrator", "onlooker"])
def test_a_search_makes_no_more_queries_as_the_campaign_grows(table, role, django_assert_num_queries):
    grow(table, "one")
    getattr(table, role).recall(query="plan")  # PostgreSQL is asked for a word's stem only once.
    with CaptureQueriesContext(connection) as when_small:
        getattr(table, role).recall(query="plan")
    expected = len(when_small)
    grow(table, "two")

    with django_assert_num_queries(expected):
        getattr(table, role).recall(query="plan")


@postgres_only
@pytest.mark.parametrize(("word", "plan"), [("amulet", "Bitmap Index Scan on passage_index"), ("bell", "Backward")])
def test_postgresql_looks_up_a_rare_word_and_stops_early_for_a_common_one(table, gm, word, plan):
    facts = (Record(Kind.FACT, pk, known=True, text="A bell tolls.") for pk in range(5_000))
    Passage.objects.bulk_create(passage_for(table.campaign.pk, fact) for fact in facts)
    with connection.cursor() as cursor:
        cursor.execute("SELECT gin_clean_pending_list('passage_index'); ANALYZE campaigns_passage")
        with CaptureQueriesContext(connection) as captured:
            gm.recall(query=word)

        cursor.execute("EXPLAIN " + next(query["sql"] for query in captured if "body:" in query["sql"]))
        assert plan in str(cursor.fetchall())
