"""What a narrator calls in every turn. Building a query costs more than running it, so both are counted."""

from unittest.mock import patch

import pytest
from django.db import connection
from django.db.models.sql.compiler import SQLCompiler
from django.test.utils import CaptureQueriesContext

from campaigns.starter import play_in_starter


def cost_of(call) -> tuple[int, int]:
    """The SELECTs that it runs, and the queries and subqueries that Django builds for it."""
    counting = patch.object(SQLCompiler, "as_sql", autospec=True, side_effect=SQLCompiler.as_sql)
    with CaptureQueriesContext(connection) as captured, counting as built:
        call()
    return sum(query["sql"].startswith("SELECT") for query in captured), built.call_count


@pytest.mark.parametrize(
    ("tool", "arguments", "most_run", "most_built"),
    [
        ("campaign_status", {}, 20, 3),
        ("table_read", {"wait_seconds": 0}, 7, 6),
        ("table_post", {"text": "Rain falls."}, 12, 4),
        ("scene_commit", {"public_summary": "Night falls."}, 14, 11),
        ("npc_create", {"name": "Ghoul", "level": 1}, 13, 9),
    ],
)
def test_a_common_call_stays_cheap(table, narrator, ysolde, tool, arguments, most_run, most_built):
    play_in_starter(table.campaign)
    ysolde.table_post(text="I look around.")
    narrator.table_read(wait_seconds=0)
    narrator.call(tool, **arguments)

    run, built = cost_of(lambda: narrator.call(tool, **arguments))

    assert run <= most_run
    assert built <= most_built
