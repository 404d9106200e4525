"""All that search asks of the database's own engine, here SQLite's FTS5. Nothing else in search is SQLite's."""

import re
from collections.abc import Collection, Sequence

from django.db import connection

from campaigns.search.criteria import AnyOf, Scope
from campaigns.search.passages import REFEREES

_ADD = """INSERT INTO passage_index (rowid, readers, name, body, place, secret)
    VALUES (new.id, new.readers, new.name, new.body, new.place, new.secret);"""
_REMOVE = """INSERT INTO passage_index (passage_index, rowid, readers, name, body, place, secret)
    VALUES ('delete', old.id, old.readers, old.name, old.body, old.place, old.secret);"""
_TRIGGERS = {"insert": _ADD, "update": _REMOVE + _ADD, "delete": _REMOVE}

# Passages arrive split and folded, so the tokenizer need only stem. SQLite alters a table by making a new one, without
# its triggers: a migration that alters Passage must run UNINSTALL before and INSTALL after.
INSTALL: tuple[str, ...] = (
    """CREATE VIRTUAL TABLE passage_index USING fts5(
        readers, name, body, place, secret,
        content=campaigns_passage, content_rowid=id, tokenize='porter ascii', columnsize=0
    )""",
    "INSERT INTO passage_index (passage_index) VALUES ('rebuild')",
    *(f"CREATE TRIGGER passage_{on} AFTER {on} ON campaigns_passage BEGIN {do} END" for on, do in _TRIGGERS.items()),
)
UNINSTALL: tuple[str, ...] = (*(f"DROP TRIGGER passage_{on}" for on in _TRIGGERS), "DROP TABLE passage_index")

_MARKED = re.compile(r"\[(.*?)\]")


def matching(scope: Scope, conditions: Sequence[AnyOf], limit: int) -> list[int]:
    """The highest ids of passages that meet every condition. FTS5 reads in that order, and stops at the limit."""
    query = " AND ".join(map(_expression, conditions))
    if not scope.sees_secrets:
        # By what is hidden, since FTS5 would read the whole of the much longer list of what is not.
        query = f"({query}) NOT readers: ({' NOT '.join(map(_quoted, [REFEREES, *scope.known_as]))})"
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT rowid FROM passage_index(%s) WHERE rowid BETWEEN %s AND %s ORDER BY rowid DESC LIMIT %s",
            [query, scope.ids[0], scope.ids[-1], limit],
        )
        return [passage_id for (passage_id,) in cursor.fetchall()]


def matched_words(sought: AnyOf, passage_ids: Collection[int]) -> set[str]:
    """The forms that whole terms take in these passages."""
    marked = " || ".join(f"highlight(passage_index, {column}, '[', ']')" for column in range(1, 5))
    with connection.cursor() as cursor:
        cursor.execute(
            f"SELECT {marked} FROM passage_index(%s) WHERE rowid IN ({', '.join(['%s'] * len(passage_ids))})",
            [_expression(sought), *passage_ids],
        )
        return {word for (text,) in cursor.fetchall() for phrase in _MARKED.findall(text) for word in phrase.split()}


def _expression(sought: AnyOf) -> str:
    phrases = (_quoted(term.text) + "*" * term.prefix for term in sought.terms)
    return f"{{{' '.join(sought.columns)}}}: ({' OR '.join(phrases)})"


def _quoted(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""'))
