"""For work on many rows."""

from array import array
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, TypeVar

from django.db import connection
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
T = TypeVar("T")


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """As `itertools.batched`, which Python 3.11 lacks."""
    rest = iter(items)
    while batch := list(islice(rest, size)):
        yield batch


def in_batches(rows: Callable[..., QuerySet[M]], campaign_id: int, size: int = 200) -> Iterator[list[M]]:
    """A campaign's rows, with no cursor left open between batches: on SQLite, that would make a write fail as stale."""
    keys = array("q", rows(campaign_id=campaign_id).values_list("pk", flat=True).iterator())
    return (list(rows(pk__in=batch)) for batch in batched(keys, size))


def insert(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """Add rows whose values are already as the database holds them. `bulk_create` takes several times as long."""
    quoted = connection.ops.quote_name
    into = f"{quoted(model._meta.db_table)} ({', '.join(map(quoted, columns))})"
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.executemany(f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(columns))})", rows)
        else:
            with connection.wrap_database_errors, cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
