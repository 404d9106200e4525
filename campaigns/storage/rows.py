"""Writes that are too frequent for the ORM, which takes longer to build each than the database does to run it.

None sends a signal or calls a model's own `save`.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any

from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.models import Field, Model

from campaigns.storage.vendor import ON_SQLITE

_Fields = list["Field[Any, Any]"]


def insert(row: Model) -> None:
    """As `save(force_insert=True)`."""
    sql, fields = _insertion(type(row))
    with connection.cursor() as cursor:
        cursor.execute(sql, _values(row, fields))
        row.pk = cursor.lastrowid if ON_SQLITE else cursor.fetchone()[0]
    row._state.adding, row._state.db = False, DEFAULT_DB_ALIAS


def insert_many(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    """As `bulk_create`, for values that are already as the database holds them."""
    with connection.cursor() as cursor:
        if ON_SQLITE:
            cursor.executemany(_insert_into(model, columns), rows)
        else:
            with connection.wrap_database_errors, cursor.copy(f"COPY {_target(model, columns)} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)


def update(row: Model, *columns: str) -> None:
    """As `save(update_fields=columns)`. Give a relation as its `_id` column."""
    sql, fields = _updating(type(row), columns)
    with connection.cursor() as cursor:
        cursor.execute(sql, [*_values(row, fields), row.pk])
        if cursor.rowcount != 1:
            raise DatabaseError(f"The {row._meta.verbose_name} to update is gone.")


@cache
def _insertion(model: type[Model]) -> tuple[str, _Fields]:
    fields = [field for field in model._meta.concrete_fields if not field.primary_key]
    sql = _insert_into(model, [field.attname for field in fields])
    return sql if ON_SQLITE else f"{sql} RETURNING id", fields


@lru_cache(maxsize=256)
def _updating(model: type[Model], columns: tuple[str, ...]) -> tuple[str, _Fields]:
    by_column = {field.attname: field for field in model._meta.concrete_fields}
    assignments = ", ".join(f"{connection.ops.quote_name(column)} = %s" for column in columns)
    return f"UPDATE {model._meta.db_table} SET {assignments} WHERE id = %s", [by_column[each] for each in columns]


def _insert_into(model: type[Model], columns: Sequence[str]) -> str:
    return f"INSERT INTO {_target(model, columns)} VALUES ({', '.join(['%s'] * len(columns))})"


def _target(model: type[Model], columns: Iterable[str]) -> str:
    return f"{model._meta.db_table} ({', '.join(map(connection.ops.quote_name, columns))})"


def _values(row: Model, fields: _Fields) -> list[Any]:
    database = connections[DEFAULT_DB_ALIAS]
    return [field.get_db_prep_save(getattr(row, field.attname), database) for field in fields]
