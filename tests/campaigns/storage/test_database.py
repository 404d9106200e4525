"""Callers on several threads, each with a connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

import pytest
from django.apps import apps
from django.db import DatabaseError, OperationalError, connection, connections, models
from django.test import Client

from campaigns.access.credentials import invite_link
from campaigns.founding import create_campaign, host_account
from campaigns.models import Campaign, LogEntry, Npc, Player, RefusedCall
from campaigns.models.fields import OrderedJSONField
from campaigns.storage.database import reading, writing, writing_to
from campaigns.storage.outages import outage_behind
from rules_engine.refusal import Refusal
from tests.campaigns.table import AVERAGE, CONCEPT, Table
from tests.servers import postgres_only

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(*deeds):
    """What each returns, or the refusal that it meets."""
    start = Barrier(len(deeds))

    def do(deed):
        with closing(connections["default"]):
            start.wait()
            try:
                return deed()
            except Refusal as refusal:
                return refusal

    with ThreadPoolExecutor(len(deeds)) as threads:
        return list(threads.map(do, deeds))


@postgres_only
def test_a_busy_campaign_holds_up_no_other(table):
    other = Table()

    with writing(), writing_to(table.campaign.pk):
        replies = at_once(other.gm.commits, table.gm.status)

    assert [reply["ok"] for reply in replies] == [True, True]


@postgres_only
def test_a_call_that_waits_too_long_for_its_campaign_is_told_so(table):
    def impatient():
        connection.cursor().execute("SET lock_timeout = '20ms'")
        with pytest.raises(OperationalError) as raised:
            table.gm.commits()
        return outage_behind(raised.value).code

    with writing_to(table.campaign.pk):
        assert at_once(impatient) == ["database_busy"]


@postgres_only
@pytest.mark.parametrize("condition", ["deadlock_detected", "query_canceled", "idle_in_transaction_session_timeout"])
def test_a_transaction_that_postgresql_gives_up_is_worth_another_try(condition):
    with pytest.raises(DatabaseError) as raised:
        connection.cursor().execute(f"DO 'BEGIN RAISE {condition}; END'")

    assert outage_behind(raised.value).code == "database_busy"


def test_a_fault_in_a_query_is_no_outage():
    with pytest.raises(Exception, match="nowhere") as raised:
        connection.cursor().execute("SELECT * FROM nowhere")

    assert outage_behind(raised.value) is None


def test_a_read_sees_one_moment(gm):
    with reading():
        assert LogEntry.objects.count() == 0
        at_once(gm.commits)
        assert LogEntry.objects.count() == 0

    assert LogEntry.objects.count() == 1


def test_namesakes_founded_at_once_each_get_a_slug():
    founded = at_once(*[lambda: create_campaign("Fen", host_account())] * 4)

    assert sorted(campaign.slug for campaign in founded) == ["fen", "fen-2", "fen-3", "fen-4"]


def test_of_those_who_join_at_once_as_one_character_only_one_is_seated(table, gm):
    gm.character_create(name="Ysolde", dice=AVERAGE, **CONCEPT)
    seats, invite = Player.objects.count(), invite_link(table.campaign)

    responses = at_once(*[lambda: Client().post(invite, {"character": "ysolde"})] * 4)

    assert sorted(response.status_code for response in responses) == [200, 200, 200, 302]
    assert Player.objects.count() == seats + 1


def test_refusals_at_once_keep_their_list_to_its_length(narrator):
    for _ in range(RefusedCall.KEPT // 4):
        at_once(*[narrator.no_such_tool] * 6)

    assert RefusedCall.objects.count() == RefusedCall.KEPT


def test_admin_actions_across_campaigns_and_calls_to_them_all_go_through(table):
    other = Table(owner=table.campaign.owner)
    for each in (table, other, other, table):
        each.foe()
    first, second, third, fourth = Npc.objects.order_by("pk").values_list("pk", flat=True)

    def delete(*pks):
        admin = Client()
        admin.force_login(table.campaign.owner)
        form = {"action": "delete_selected", "post": "yes", "_selected_action": pks}
        return lambda: admin.post("/admin/campaigns/npc/", form)

    at_once(delete(first, second), delete(third, fourth), table.gm.commits, other.gm.commits)

    assert not Npc.objects.exists()
    for campaign in Campaign.objects.all():
        assert list(campaign.logentry_set.order_by("seq").values_list("seq", flat=True)) == [1, 2, 3, 4, 5]


def test_json_keeps_the_order_of_its_keys(table):
    Campaign.objects.update(rulings={"longest": 1, "b": 2, "a": 3})

    assert list(Campaign.objects.get().rulings) == ["longest", "b", "a"]
    fields = (field for model in apps.get_models() for field in model._meta.fields)
    assert {type(field) for field in fields if isinstance(field, models.JSONField)} == {OrderedJSONField}
