"""Carries the record of who is shut out across a restore.

The backup's schema may be of any age, so the record goes in with the swap as a table of its own. That is taken in as
soon as the schema is today's, and before anyone is let in.
"""

from django.db import connection

from campaigns.access import revocations
from campaigns.models import Revocation
from campaigns.storage.database import writing

Row = tuple[str, str, str]

_CARRIED = "campaigns_carried_revocation"


def read() -> list[Row]:
    """From a database of any release, which may itself be restored and not yet started."""
    present = connection.introspection.table_names()
    return [row for table in (Revocation._meta.db_table, _CARRIED) if table in present for row in _rows_of(table)]


def statements(rows: list[Row]) -> list[str]:
    return [
        f"CREATE TABLE IF NOT EXISTS {_CARRIED} (kind text, digest text PRIMARY KEY, successor text)",
        *(
            f"INSERT INTO {_CARRIED} VALUES ({', '.join(map(_literal, row))}) "
            "ON CONFLICT (digest) DO UPDATE SET successor = excluded.successor"
            for row in rows
        ),
    ]


def take_in() -> None:
    if _CARRIED not in connection.introspection.table_names():
        return
    with writing(), connection.cursor() as cursor:
        Revocation.objects.bulk_create(
            (Revocation(kind=kind, digest=digest, successor=new) for kind, digest, new in _rows_of(_CARRIED)),
            update_conflicts=True,
            unique_fields=["digest"],
            update_fields=["successor"],
        )
        revocations.enforce()
        cursor.execute(f"DROP TABLE {_CARRIED}")


def _rows_of(table: str) -> list[Row]:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT kind, digest, successor FROM {table}")
        return list(cursor.fetchall())


def _literal(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"
