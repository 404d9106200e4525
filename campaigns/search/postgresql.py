"""All that search asks of the database's own engine, here PostgreSQL's full text. It mirrors sqlite.py.

Passages arrive split and folded, so PostgreSQL's parser, which would drop pictures and split some scripts, is passed
over. Each stem is filed under its column's name, which lets the index alone answer for one column. A tsvector's
positions run out in a long text, so a phrase is found by its words and then checked against the text.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from itertools import product
from typing import Any

from django.db import connection

from campaigns.search.criteria import AnyOf, Scope

_COLUMNS = ("name", "body", "place", "secret")
_LEXEMES = " || ".join(f"passage_lexemes('{column}', {column})" for column in _COLUMNS)

# A migration that changes the type of one of these columns must run UNINSTALL before and INSTALL after.
INSTALL: tuple[str, ...] = (
    "CREATE TEXT SEARCH DICTIONARY passage_porter (TEMPLATE = snowball, LANGUAGE = porter)",
    # As in SQLite, very short and very long words are not stemmed. A lexeme must stay under 2 KB.
    """CREATE FUNCTION passage_stems(words text) RETURNS text[] IMMUTABLE PARALLEL SAFE RETURN ARRAY(
        SELECT CASE WHEN octet_length(word) BETWEEN 3 AND 64
            THEN coalesce((ts_lexize('passage_porter', word))[1], word) ELSE left(word, 400) END
        FROM unnest(string_to_array(words, ' ')) WITH ORDINALITY AS split (word, place) ORDER BY place
    )""",
    """CREATE FUNCTION passage_lexemes(label text, words text) RETURNS text[] IMMUTABLE PARALLEL SAFE
        RETURN ARRAY(SELECT label || ':' || stem FROM unnest(passage_stems(words)) AS stem)""",
    f"ALTER TABLE campaigns_passage ADD lexemes tsvector GENERATED ALWAYS AS (array_to_tsvector({_LEXEMES})) STORED",
    # Every search reads the whole pending list, which may otherwise grow to 4 MB.
    "CREATE INDEX passage_index ON campaigns_passage USING gin (lexemes) WITH (gin_pending_list_limit = 128)",
)
UNINSTALL: tuple[str, ...] = (
    "ALTER TABLE campaigns_passage DROP lexemes",
    "DROP FUNCTION passage_lexemes, passage_stems CASCADE",
    "DROP TEXT SEARCH DICTIONARY passage_porter",
)

_IN_ORDER = "strpos(' ' || array_to_string(passage_stems({}), ' ') || ' ', %s) > 0"


def matching(scope: Scope, conditions: Sequence[AnyOf], limit: int) -> list[int]:
    """The highest ids of passages that meet every condition.

    GIN gives no order. So for common words the planner walks the campaign's passages instead, and stops at the limit.
    """
    checks = ["id BETWEEN %s AND %s", "lexemes @@ %s::tsquery"]
    values: list[Any] = [scope.ids[0], scope.ids[-1], " & ".join(map(_tsquery, conditions))]
    for sought in conditions:
        if any(" " in term.text for term in sought.terms):
            pairs = list(product(sought.columns, sought.terms))
            checks.append(f"({' OR '.join(_IN_ORDER.format(column) for column, _ in pairs)})")
            values += [f" {' '.join(_stems(term.text))}{'' if term.prefix else ' '}" for _, term in pairs]
    if not scope.sees_secrets:
        checks.append("(readers = '' OR string_to_array(readers, ' ') && %s::text[])")
        values.append(list(scope.known_as))
    with connection.cursor() as cursor:
        query = f"SELECT id FROM campaigns_passage WHERE {' AND '.join(checks)} ORDER BY id DESC LIMIT %s"
        cursor.execute(query, [*values, limit])
        return [passage_id for (passage_id,) in cursor.fetchall()]


def matched_words(sought: AnyOf, passage_ids: Collection[int]) -> set[str]:
    """The forms that whole terms take in these passages."""
    phrases = [_stems(term.text) for term in sought.terms]
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT words, passage_stems(words) "
            f"FROM campaigns_passage, unnest(ARRAY[{', '.join(sought.columns)}]) words WHERE id = ANY(%s)",
            [list(passage_ids)],
        )
        return {
            word
            for (words, stems), phrase in product(cursor.fetchall(), phrases)
            for start in range(len(stems))
            if stems[start : start + len(phrase)] == phrase
            for word in words.split(" ")[start : start + len(phrase)]
        }


def _tsquery(sought: AnyOf) -> str:
    alternatives = (
        " & ".join(_quoted(f"{column}:{stem}") for stem in _stems(term.text)) + ":*" * term.prefix
        for column, term in product(sought.columns, sought.terms)
    )
    return f"({' | '.join(alternatives)})"


def _quoted(lexeme: str) -> str:
    return "'{}'".format(lexeme.replace("\\", "\\\\").replace("'", "''"))


@lru_cache(maxsize=5_000)
def _stems(words: str) -> list[str]:
    """Remembered, since PostgreSQL plans the function afresh for each mention of it, which cost most of a search."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT passage_stems(%s)", [words])
        return list(cursor.fetchone()[0])
