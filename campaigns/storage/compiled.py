"""For the queries that every call makes. Django takes longer to build one than the database does to run it."""

from collections.abc import Callable, Hashable
from functools import lru_cache, wraps
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model, QuerySet
from django.db.models.expressions import RawSQL

M = TypeVar("M", bound=Model)


class _Blank(str):
    """Stands in a query for the keyword argument that it names."""


class _Select(Generic[M]):
    """What `QuerySet.raw` would work out again on every run."""

    def __init__(self, rows: QuerySet[M]) -> None:
        self._model = rows.model
        self._compiler: Any = rows.query.get_compiler(DEFAULT_DB_ALIAS)
        self._sql, self._parameters = self._compiler.as_sql()
        selected = [expression for expression, _, _ in self._compiler.select]
        self._converters = self._compiler.get_converters(selected)
        self._annotations = self._compiler.annotation_col_map
        self._fields = [column.target.attname for column in selected[: len(selected) - len(self._annotations)]]

    def run(self, given: dict[str, str | int]) -> list[M]:
        with connection.cursor() as cursor:
            cursor.execute(self._sql, [given[each] if isinstance(each, _Blank) else each for each in self._parameters])
            return [self._row(each) for each in self._compiler.apply_converters(cursor.fetchall(), self._converters)]

    def _row(self, values: list[Any]) -> M:
        row = self._model.from_db(DEFAULT_DB_ALIAS, self._fields, values[: len(self._fields)])
        for name, position in self._annotations.items():
            setattr(row, name, values[position])
        return row


def compiled(build: Callable[..., QuerySet[M]]) -> Callable[..., list[M]]:
    """Run the queryset that `build` gives, keeping its SQL for those positional arguments but never its rows.

    A keyword argument is a text or number that differs from call to call, which `build` may only compare with a column.
    The queryset may use `only` and `annotate`, but not `select_related` or `values`.
    """

    @lru_cache(maxsize=256)
    def statement(arguments: tuple[Hashable, ...], blanks: tuple[str, ...]) -> _Select[M]:
        return _Select(build(*arguments, **{name: RawSQL("%s", [_Blank(name)]) for name in blanks}))

    @wraps(build)
    def run(*arguments: Hashable, **given: str | int) -> list[M]:
        return statement(arguments, tuple(given)).run(given)

    return run
