"""A search, from the words typed to the records that the caller may read."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from campaigns.audiences.journal import Journal
from campaigns.audiences.records import Kind, Record
from campaigns.search.excerpts import Excerpt, excerpt, plain
from campaigns.search.passages import source_of
from campaigns.search.ranking import rank
from campaigns.search.reader import Reader
from campaigns.search.terms import terms

LONGEST_QUERY = 500


@dataclass(frozen=True)
class Hit:
    record: Record
    name: Excerpt
    text: Excerpt
    secret: Excerpt
    place: Excerpt


@dataclass(frozen=True)
class Found:
    hits: list[Hit]
    matches: int
    all_counted: bool
    has_next: bool

    @property
    def tally(self) -> str:
        return f"{self.matches}{'' if self.all_counted else '+'}"


def find(journal: Journal, query: str, *, limit: int, skip: int = 0) -> Found:
    """The index only chooses and orders. What is shown is read from the journal, and so obeys its audience."""
    reader = Reader(journal.campaign_id, sees_secrets=journal.sees_secrets, known_as=journal.known_as)
    ranking = rank(reader, terms(query[:LONGEST_QUERY]))
    chosen = ranking.best[skip : skip + limit]
    sources = [source_of(passage) for passage in chosen]
    wanted: defaultdict[Kind, list[int]] = defaultdict(list)
    for kind, pk in sources:
        wanted[kind].append(pk)
    records = {(kind, each.pk): each for kind, pks in wanted.items() for each in journal.records(kind, pks)}
    matched = reader.highlighter(ranking.terms, chosen)
    hits = [_hit(records[source], matched) for source in sources if source in records]
    return Found(hits, ranking.matches, ranking.all_counted, has_next=len(ranking.best) > skip + limit)


def _hit(record: Record, matched: Callable[[str], bool]) -> Hit:
    # A fact or hook is not Markdown, and is named by quoting it exactly.
    told = record.text if record.kind in (Kind.FACT, Kind.HOOK) else plain(record.text)
    texts = (record.name, told, plain(record.secret), record.place.name if record.place else "")
    return Hit(record, *(excerpt(text, matched) for text in texts))
