"""For work on many rows."""

from array import array
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TypeVar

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
