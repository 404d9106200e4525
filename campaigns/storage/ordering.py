from collections.abc import Iterable
from typing import TypeVar

from django.db.models import Model

M = TypeVar("M", bound=Model)


def oldest_first(rows: Iterable[M]) -> list[M]:
    """A few rows in the same order on any database. For `order_by`, SQLite might give up a better index."""
    return sorted(rows, key=lambda row: row.pk)
