"""Which passages answer a query best.

The engine's own ranking weighs a word by how rare it is in the whole index, so secrets and other campaigns would
show in the order of a player's results. Here the engine only matches, and rarity is counted in what the caller may see.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import log

from django.db import connection

from campaigns.search.gathering import Matches, gather
from campaigns.search.passages import worth_of_kind
from campaigns.search.reader import Part, Reader
from campaigns.search.terms import Term

SHORTLIST = 100
SHORTEST_BEGINNING = 3

_AKIN = 0.6
_STRENGTHS = {Part.PLACE: 0.6, Part.TEXT: 1.0, Part.NAME: 1.5}


@dataclass(frozen=True)
class Ranking:
    best: list[int]
    matches: int
    all_counted: bool
    terms: Sequence[Term]


def rank(reader: Reader, terms: Sequence[Term]) -> Ranking:
    """If no term is found whole, they are taken as the beginnings of words, as when someone is still typing."""
    found = gather(reader, terms)
    if not any(matches.passages for matches in found):
        terms = [replace(term, prefix=True) for term in terms if len(term.text) >= SHORTEST_BEGINNING]
        found = gather(reader, terms)
    scores = _scores(found)
    shortlist = _highest_first(scores)[:SHORTLIST]
    best = _highest_first({passage: scores[passage] * weight for passage, weight in _weights(shortlist)})
    return Ranking(best, len(scores), not any(matches.cut_at for matches in found), terms)


def _scores(found: list[Matches]) -> dict[int, float]:
    """Rare terms count for more, and so does having more of the query. A kindred word only lifts a match."""
    scores: dict[int, float] = dict.fromkeys(set().union(*(matches.passages for matches in found)), 0.0)
    coverage = dict(scores)
    for matches in found:
        weight = matches.term.weight
        strengths = {passage: each for part, each in _STRENGTHS.items() for passage in matches.parts.get(part, ())}
        lifted = dict.fromkeys((scores.keys() & matches.akin) - strengths.keys(), _AKIN)
        for passages, share in ((strengths, 1.0), (lifted, _AKIN)):
            worth = weight * log(2 + len(scores) / max(len(passages), len(strengths), 1))
            for passage, strength in passages.items():
                scores[passage] += worth * strength
                coverage[passage] += weight * share
    whole = sum(matches.term.weight for matches in found)
    return {
        passage: score * coverage[passage] * worth_of_kind(passage, holds_every_term=coverage[passage] == whole)
        for passage, score in scores.items()
    }


def _highest_first(scores: dict[int, float]) -> list[int]:
    """Of two that tie, the higher id comes first."""
    return sorted(sorted(scores), key=scores.__getitem__)[::-1]


def _weights(passages: list[int]) -> list[tuple[int, float]]:
    """In SQL, because the ORM takes longer over each key than the database does."""
    if not passages:
        return []
    with connection.cursor() as cursor:
        keys = ", ".join(["%s"] * len(passages))
        cursor.execute(f"SELECT id, weight FROM campaigns_passage WHERE id IN ({keys})", passages)
        return list(cursor.fetchall())
