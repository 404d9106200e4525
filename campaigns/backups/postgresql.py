"""Copying and replacing a PostgreSQL database.

The dump is plain SQL, because pg_restore cannot clear away a later schema, or add statements of ours, in the
transaction that restores. It is sent over our own connection, since psql would obey any shell command in the file.
"""

import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import takewhile
from pathlib import Path
from typing import IO, Any, cast

from django.db import connection, transaction

from campaigns.backups.files import Progress, chunks
from rules_engine.refusal import Refusal

_OUR_TABLES = ("campaigns_", "django_", "auth_")
_COPY, _END_OF_COPY = re.compile(rb"COPY .+ FROM stdin;\n"), b"\\.\n"
# Two are for psql alone. pg_dump writes the last from version 17 on, even for an older server, which refuses it.
_SKIPPED = b"\\restrict ", b"\\unrestrict ", b"SET transaction_timeout "
_CLEARING = """
    SELECT format('DROP %s IF EXISTS %s CASCADE', named.type, named.identity)
    FROM pg_depend AS held, pg_identify_object(held.classid, held.objid, 0) AS named
    WHERE held.refclassid = 'pg_namespace'::regclass AND held.refobjid = to_regnamespace(quote_ident(current_schema()))
        AND named.type IN ('table', 'function', 'text search dictionary')
        AND NOT EXISTS (SELECT FROM pg_depend WHERE (classid, objid, deptype) = (held.classid, held.objid, 'e'))
    UNION ALL SELECT format('DROP SCHEMA %I', current_schema()) WHERE current_schema() <> 'public'
"""


def exists() -> bool:
    return bool(connection.introspection.table_names())


def require_unicode() -> None:
    [encoding] = _column("SHOW server_encoding")
    if encoding != "UTF8":
        advice = "Make one with 'createdb --encoding UTF8 --template template0', and point DATABASE_URL at it."
        raise Refusal("not_unicode", f"The database is in {encoding}, which cannot hold every name. {advice}")


def size() -> int:
    return int(_column("SELECT pg_database_size(current_database())")[0])


def dump(work: Path, progress: Progress) -> Iterator[bytes]:
    rows, done = int(_column("SELECT coalesce(sum(n_live_tup), 0) FROM pg_stat_user_tables")[0]), 0
    options = "--no-owner", "--no-privileges", "--no-comments", "--no-tablespaces", "--encoding=UTF8"
    with _pg_dump(*options) as output:
        for chunk in chunks(output):
            yield chunk
            progress(done := done + chunk.count(b"\n"), rows)


def require_own_database() -> None:
    tables = _column("SELECT relname FROM pg_stat_user_tables ORDER BY 1")
    if others := [table for table in tables if not table.startswith(_OUR_TABLES)]:
        problem = f"The database also holds tables that are not Doomtable's, such as {others[0]}."
        raise Refusal("shared_database", f"{problem} Point DATABASE_URL at an empty database, and restore into that.")


def replace_with(staged: Path, statements: list[str], progress: Progress) -> None:
    size, script = staged.stat().st_size, bytearray()
    with (
        transaction.atomic(),
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        staged.open("rb") as file,
    ):
        for clearing in _column(_CLEARING):
            cursor.execute(clearing)
        for line in file:
            if _COPY.fullmatch(line):
                cursor.execute(script.decode())
                script.clear()
                with cursor.copy(line.decode()) as copy:
                    for row in takewhile(_END_OF_COPY.__ne__, file):
                        copy.write(row)
                        progress(file.tell(), size)
            elif not line.startswith(_SKIPPED):
                script += line
        cursor.execute(script.decode())
        cursor.execute(";".join(["RESET search_path", *statements, "ANALYZE"]))


def _column(query: str) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(query)
        return [value for (value,) in cursor.fetchall()]


@contextmanager
def _pg_dump(*options: str) -> Iterator[IO[bytes]]:
    from psycopg.conninfo import make_conninfo

    given = {name: value for name, value in connection.get_connection_params().items() if isinstance(value, str | int)}
    # Any user of the machine can read a command line.
    environment = os.environ | ({"PGPASSWORD": str(given.pop("password"))} if "password" in given else {})
    given.pop("sslpassword", None)
    command = ["pg_dump", "--no-password", f"--dbname={make_conninfo('', **given)}", *options]
    with tempfile.TemporaryFile() as errors:
        try:
            process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, stderr=errors)
        except FileNotFoundError:
            advice = "Install PostgreSQL's client programs, no older than its server."
            raise Refusal("missing_program", f"pg_dump is not on the PATH. {advice}") from None
        with process:
            yield cast(IO[bytes], process.stdout)
        if process.returncode:
            errors.seek(0)
            said = errors.read().decode(errors="replace").strip()[-1000:]
            raise Refusal("program_failed", f"pg_dump failed: {said}")
