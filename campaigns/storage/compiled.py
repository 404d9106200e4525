"""For the few queries that every call makes. Django takes longer to build a query than the database does to run it."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)


def compiled(build: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    """Run the queryset that `build` gives, keeping its SQL for those arguments but never its rows.

    The rows are read as by `raw`, which keeps annotations but knows nothing of `select_related` or `values`.
    """

    @lru_cache(maxsize=256)
    def statement(*arguments: Hashable) -> tuple[type[M], str, tuple[Any, ...]]:
        rows = build(*arguments)
        return rows.model, *rows.query.sql_with_params()

    @wraps(build)
    def run(*arguments: Hashable) -> list[M]:
        model, sql, parameters = statement(*arguments)
        return list(model._default_manager.raw(sql, parameters))

    return run
