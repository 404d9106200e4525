"""Keeps the index in step with the campaign."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet

from campaigns.audiences.records import SOURCES, TALK_TOOL, Kind, Source
from campaigns.calls.changes import Change
from campaigns.models import Campaign, LogEntry, Passage, Scene
from campaigns.models.search import Fingerprint
from campaigns.search import fingerprints
from campaigns.search.passages import passage_for, passage_id
from campaigns.storage.bulk import batched, in_batches
from campaigns.storage.database import writing_to

_BATCH = 500
_BY_MODEL = {source.all_rows.model._meta.label_lower: source for source in SOURCES.values()}
_CONTENT = ["readers", "name", "body", "place", "secret", "weight"]


@dataclass(frozen=True)
class Derived:
    passages: Sequence[Passage] = ()
    fingerprints: Sequence[Fingerprint] = ()

    def store(self) -> None:
        _store(self.passages)
        Fingerprint.objects.bulk_create(self.fingerprints)


def follow(entry: LogEntry) -> None:
    """Index what a call changed, in its transaction. One that changed no searched column costs no query."""
    fingerprints.follow(entry)
    touched: defaultdict[Kind, set[int]] = defaultdict(set)
    gone = []
    for change in entry.changes:
        source = _BY_MODEL.get(change["model"])
        if source and (change["did"] != "update" or source.columns & change["before"].keys()):
            touched[source.kind].add(change["pk"])
            if source.kind is Kind.SCENE:
                gone += _disturbed_by(change, entry.campaign_id, touched)
            elif change["did"] == "delete":
                gone.append(passage_id(entry.campaign_id, source.kind, change["pk"]))
    if entry.tool == TALK_TOOL:
        touched[Kind.TALK].add(entry.pk)
    if scenes := touched.get(Kind.SCENE):
        touched[Kind.PLACE].update(Scene.objects.filter(pk__in=scenes).values_list("location_id", flat=True))

    if gone:
        Passage.objects.filter(pk__in=gone).delete()
    if places := touched.pop(Kind.PLACE, None):
        _follow_places(entry.campaign_id, places)
    for kind, pks in touched.items():
        _file(entry.campaign_id, SOURCES[kind], SOURCES[kind].rows(pk__in=pks))


def derive(campaign_id: int) -> Iterator[Derived]:
    """The whole of a campaign's index, in pieces that are each quick to store."""
    for source in SOURCES.values():
        for rows in in_batches(source.rows, campaign_id):
            yield Derived(passages=[passage_for(campaign_id, source.record(row)) for row in rows])
    for batch in batched(fingerprints.derive(campaign_id), _BATCH):
        yield Derived(fingerprints=batch)


def rebuild(campaign_id: int) -> None:
    """Index a campaign afresh, after its rows have been written other than by a call."""
    with writing_to(campaign_id):
        for model in (Passage, Fingerprint):
            model.objects.filter(campaign_id=campaign_id).delete()
        for derived in derive(campaign_id):
            derived.store()


def build_missing() -> None:
    unindexed = Campaign.objects.exclude(Exists(Passage.objects.filter(campaign=OuterRef("pk"))))
    for campaign_id in list(unindexed.values_list("pk", flat=True)):
        rebuild(campaign_id)


def size(campaign_id: int) -> int:
    """How many records a referee's search looks through."""
    return Passage.objects.filter(campaign_id=campaign_id).count()


def _disturbed_by(change: Change, campaign_id: int, touched: defaultdict[Kind, set[int]]) -> list[int]:
    """A scene decides whether its place has been visited, and whether the next scene's summary is a mere repeat."""
    if place := change["before"].get("location_id"):
        touched[Kind.PLACE].add(place)
    later = Scene.objects.filter(campaign_id=campaign_id, pk__gt=change["pk"]).order_by("pk")
    scenes = [change["pk"], *later.values_list("pk", flat=True)[:1]]
    touched[Kind.SCENE].update(scenes)
    return [passage_id(campaign_id, Kind.SCENE, pk) for pk in scenes]


def _follow_places(campaign_id: int, pks: Collection[int]) -> None:
    """What lies in a place is filed under its name, and may be known only once it is."""
    places = SOURCES[Kind.PLACE]
    filed = Passage.objects.filter(pk__in=[passage_id(campaign_id, Kind.PLACE, pk) for pk in pks]).in_bulk()
    stale, renamed_or_found = [], []
    for row in places.rows(pk__in=pks):
        now = passage_for(campaign_id, places.record(row))
        before = filed.get(now.pk, Passage())
        if any(getattr(now, column) != getattr(before, column) for column in _CONTENT):
            stale.append(now)
        if (now.name, now.readers) != (before.name, before.readers):
            renamed_or_found.append(row.pk)
    _store(stale)
    for source in SOURCES.values():
        if renamed_or_found and source.placed:
            _file(campaign_id, source, source.rows(location__in=renamed_or_found))


def _file(campaign_id: int, source: Source, rows: QuerySet[Any]) -> None:
    passages = (passage_for(campaign_id, source.record(row)) for row in rows.iterator(_BATCH))
    for batch in batched(passages, _BATCH):
        _store(batch)


def _store(passages: Sequence[Passage]) -> None:
    Passage.objects.bulk_create(passages, update_conflicts=True, unique_fields=["id"], update_fields=_CONTENT)
