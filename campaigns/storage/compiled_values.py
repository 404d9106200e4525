"""As `compiled`, for lists that are too long to be worth a model instance for each row."""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Any

from django.db import connection
from django.db.models import QuerySet


class CompiledValues:
    """Runs the `values_list` that `build` gives. Its columns must be text or numbers, which need no converting."""

    def __init__(self, build: Callable[..., QuerySet[Any, Any]]) -> None:
        self._statement = lru_cache(maxsize=256)(lambda *arguments: build(*arguments).query.sql_with_params())

    def __call__(self, *arguments: Hashable) -> list[tuple[Any, ...]]:
        return self._fetch("{}", arguments)

    def count(self, *arguments: Hashable) -> int:
        return int(self._fetch("SELECT COUNT(*) FROM ({}) AS counted", arguments)[0][0])

    def _fetch(self, template: str, arguments: tuple[Hashable, ...]) -> list[tuple[Any, ...]]:
        sql, parameters = self._statement(*arguments)
        with connection.cursor() as cursor:
            cursor.execute(template.format(sql), parameters)
            return list(cursor.fetchall())
