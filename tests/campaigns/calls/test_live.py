"""A call costs the same in an old campaign as in a new one."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.audiences.listing import LISTED
from tests.campaigns.table import FAIL, PASS, STAKES, Table


def grow(table: Table, chapter: str) -> None:
    """More of everything than a status lists, both here and elsewhere."""
    lines = [f"{chapter} {number}" for number in range(LISTED + 1)]
    for place in (chapter, "opening"):
        table.narrator.commits(
            location_id=place,
            visible_changes=lines,
            hidden_changes=[f"Behind {line}" for line in lines],
            party_secrets=[f"Plan {line}" for line in lines],
            new_hooks=lines,
        )
        for kind in ("rat", "bat"):
            table.foe(f"{chapter} {place} {kind}", count=LISTED // 2 + 1)


def commit(table: Table, name: str):
    return lambda: table.narrator.commits(visible_changes=[f"{name} is told."], persons=[{"name": name}])


def roll(table: Table, name: str):
    return lambda: table.narrator.attribute_test(character_id="ysolde", attribute="STR", **STAKES, dice=[FAIL])


def attack(table: Table, name: str):
    table.fight(table.foe(name))
    return lambda: table.narrator.combat_attack(attacker_id="ysolde", target_id=name, dice=[PASS, 6])


def queries_of(call) -> list[str]:
    with CaptureQueriesContext(connection) as captured:
        call()
    return [query["sql"] for query in captured]


@pytest.mark.parametrize("prepare", [commit, roll, attack])
def test_a_write_makes_no_more_queries_as_the_campaign_grows(table, ysolde, prepare, django_assert_max_num_queries):
    when_new = len(queries_of(prepare(table, "First")))
    grow(table, "one")
    call = prepare(table, "Second")

    with django_assert_max_num_queries(when_new):
        call()


def test_a_plain_write_makes_few_queries(table, ysolde):
    def wound():
        table.narrator.character_update(character_id="ysolde", damage="1", reason="Thorns in the long grass.")

    verbs = [sql.split()[0] for sql in queries_of(wound) if "SAVEPOINT" not in sql]

    assert (verbs.count("INSERT"), verbs.count("UPDATE")) == (1, 2)
    assert verbs.count("SELECT") <= 5


def test_a_full_status_makes_no_more_queries_as_the_campaign_grows(table, ysolde, django_assert_num_queries):
    grow(table, "one")
    when_full = len(queries_of(table.narrator.status))
    grow(table, "two")

    with django_assert_num_queries(when_full):
        table.narrator.status()
