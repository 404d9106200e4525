"""Which passages have which of a query's terms, from a bounded number of each term's matches.

A rare term gives all of its passages. A common one gives only its highest ids, which are the latest facts, and then
older passages in which it meets the query's other terms, since only those could outrank them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from campaigns.audiences.records import Kind
from campaigns.search.passages import kind_of
from campaigns.search.reader import Part, Reader
from campaigns.search.terms import Term, kin_of, roots_of

MOST_MATCHES = 100


@dataclass
class Matches:
    term: Term
    parts: dict[Part, set[int]]
    cut_at: dict[Part, int]
    """For each part in which the term is common, the id below which its matches were left unread."""
    akin: set[int] = field(default_factory=set)
    """Those with a kindred word."""

    @property
    def passages(self) -> set[int]:
        return set().union(*self.parts.values())


def gather(reader: Reader, terms: Sequence[Term]) -> list[Matches]:
    every = [_latest(reader, term) for term in terms]
    found = [matches for matches in every if matches.passages]
    rare = [matches.term for matches in found if not matches.cut_at]
    # The sooner a term fills its limit, the commoner it is.
    common = sorted((matches for matches in found if matches.cut_at), key=lambda each: max(each.cut_at.values()))
    met = _add_meetings_of_all(reader, common) if len(common) > 1 else 0
    # Two terms can meet in no other way. And when so many have every term, none that has only some could rank.
    if rare or (len(common) > 2 and met < MOST_MATCHES):
        for matches in common:
            for part in matches.cut_at:
                _add_meetings(reader, matches, part, rare, common)
    for matches in every:
        _add_kin(reader, matches, [other.term for other in found if other is not matches])
    return every


def _latest(reader: Reader, term: Term) -> Matches:
    parts = {part: reader.matching(part, [term], limit=MOST_MATCHES) for part in (Part.NAME, Part.TEXT)}
    if Kind.PLACE in map(kind_of, parts[Part.NAME]):
        parts[Part.PLACE] = reader.matching(Part.PLACE, [term], limit=MOST_MATCHES)
    cut_at = {part: ids[-1] for part, ids in parts.items() if len(ids) == MOST_MATCHES}
    return Matches(term, {part: set(ids) for part, ids in parts.items()}, cut_at)


def _add_meetings_of_all(reader: Reader, common: list[Matches]) -> int:
    """Add, and count, the passages that have every common term."""
    terms = [matches.term for matches in common]
    if all(matches.parts[Part.NAME] for matches in common):
        bearers = reader.having_all(terms, in_name=True, limit=MOST_MATCHES)
        for matches in common:
            matches.parts[Part.NAME].update(bearers)
    met = set(reader.having_all(terms, limit=MOST_MATCHES))
    for matches in common:
        weakest = min(matches.cut_at, key=list(Part).index)
        matches.parts[weakest] |= met - matches.passages
    return len(met)


def _add_meetings(reader: Reader, matches: Matches, part: Part, rare: list[Term], common: list[Matches]) -> None:
    """Add where a common term meets any other or, if that is too often, one of the rarer half, and so on."""
    for some in _halvings([other.term for other in common if other is not matches]):
        limit = MOST_MATCHES if some else MOST_MATCHES * len(Part) * len(rare)
        met = reader.matching(part, [matches.term], [*rare, *some], limit=limit) if limit else []
        matches.parts[part].update(met)
        if len(met) < limit:
            break


def _halvings(terms: list[Term]) -> Iterator[list[Term]]:
    while terms:
        yield terms
        terms = terms[: len(terms) // 2]
    yield []


def _add_kin(reader: Reader, matches: Matches, others: list[Term]) -> None:
    """A kindred word only lifts what another term has found. The root of a common word would find little but itself."""
    kin = kin_of(matches.term) + ([] if matches.cut_at else roots_of(matches.term))
    if kin and others:
        matches.akin = set(reader.matching(Part.TEXT, kin, others, limit=MOST_MATCHES))
