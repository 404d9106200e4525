"""What the campaign remembers, in one shape, with who may know each part. The journal and search both start here."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet, Subquery, TextField, Value
from django.db.models.functions import Coalesce

from campaigns import models
from rules_engine.black_sword.terms import NpcStatus

TALK_TOOL = "table_post"


class Kind(StrEnum):
    """A search prefers later kinds. The order is part of each passage's id, so a change must clear the index."""

    TALK = "talk"
    SCENE = "scene"
    SESSION = "session"
    NPC = "npc"
    PERSON = "person"
    PLACE = "place"
    HOOK = "hook"
    FACT = "fact"


@dataclass(frozen=True, slots=True)
class Place:
    id: str
    name: str
    visited: bool


@dataclass(frozen=True, slots=True)
class Record:
    kind: Kind
    pk: int
    known: bool
    """Whether the whole table knows of it."""
    id: str = ""
    name: str = ""
    text: str = ""
    secret: str = ""
    place: Place | None = None
    session: int | None = None
    holds: bool | None = None
    party_secret: bool = False
    fate: str = ""
    """What became of an NPC, which may have happened out of sight."""
    whisper_to: str = ""
    confidants: frozenset[str] = frozenset()
    """Those who know of it though the table does not."""

    def for_player(self, known_as: frozenset[str]) -> "Record | None":
        if not (self.known or known_as & self.confidants):
            return None
        return Record(
            kind=self.kind,
            pk=self.pk,
            known=self.known,
            id=self.id,
            name=self.name,
            text=self.text,
            place=self.place if self.place and self.place.visited else None,
            session=self.session,
            holds=self.holds,
            party_secret=self.party_secret,
            whisper_to=self.whisper_to,
        )


@dataclass(frozen=True)
class Source:
    """A table that holds records of one kind."""

    kind: Kind
    all_rows: QuerySet[Any]
    known: Q | Exists | Value
    read: Callable[[Any], dict[str, Any]]
    columns: frozenset[str]
    """Those that bear on what a search finds."""

    @property
    def placed(self) -> bool:
        return "location_id" in self.columns

    def rows(self, **within: Any) -> QuerySet[Any]:
        """Give the campaign, or else keys or a place in it: given both, SQLite would walk the whole campaign."""
        return self._annotated.filter(**within)

    @cached_property
    def _annotated(self) -> QuerySet[Any]:
        rows: QuerySet[Any] = self.all_rows.annotate(known=self.known)
        return rows.select_related("location").annotate(visited=_visited("location")) if self.placed else rows

    def record(self, row: Any) -> Record:
        place = Place(row.location.slug, row.location.name, row.visited) if self.placed else None
        return Record(self.kind, row.pk, row.known, place=place, **self.read(row))


def confidants(seats: Iterable[int | None], characters: Iterable[int | None]) -> frozenset[str]:
    """A character stands for whoever holds them, so that nothing need be filed again when they change hands."""
    return frozenset([*(f"seat{pk}" for pk in seats if pk), *(f"character{pk}" for pk in characters if pk)])


def _scenes_at(place: str) -> QuerySet[models.Scene]:
    return models.Scene.objects.filter(location=OuterRef(place))


def _visited(place: str) -> Exists:
    return Exists(_scenes_at(place))


def _lines(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def _phrase(row: models.Fact | models.StoryHook) -> dict[str, Any]:
    return {"text": row.text, "session": row.session_number, "holds": row.current}


def _fact(row: models.Fact) -> dict[str, Any]:
    return _phrase(row) | {"party_secret": row.kind == models.Fact.Kind.PARTY_SECRET}


def _place(row: Any) -> dict[str, Any]:
    return {"id": row.slug, "name": row.name, "text": row.description, "session": row.first_session}


def _person(row: models.Person) -> dict[str, Any]:
    return {"id": row.slug, "name": row.name, "text": _lines(row.role, row.description), "secret": row.secrets}


def _npc(row: models.Npc) -> dict[str, Any]:
    fate = "" if row.status == NpcStatus.ALIVE else row.status
    secret = _lines(row.motive, row.secrets)
    return {"id": row.slug, "name": row.name, "text": row.description, "secret": secret, "fate": fate}


def _scene(row: models.Scene) -> dict[str, Any]:
    return {"name": row.title, "text": row.summary, "session": row.session_number}


def _session(row: models.GameSession) -> dict[str, Any]:
    intention = row.next_intention and f"Next: {row.next_intention}"
    return {"name": row.title, "text": _lines(row.summary, intention), "session": row.number}


def _talk(row: models.LogEntry) -> dict[str, Any]:
    hearers = confidants([row.from_seat_id, row.to_seat_id], [None if row.to_seat_id else row.to_character_id])
    said = {"name": row.speaker, "text": row.text, "session": row.session_number}
    return said | {"whisper_to": row.whisper_to, "confidants": hearers}


def _told_scenes() -> QuerySet[models.Scene]:
    """A commit with no summary of its own carries the last one over, and so tells nothing new."""
    earlier = models.Scene.objects.filter(campaign=OuterRef("campaign"), pk__lt=OuterRef("pk")).order_by("-pk")
    carried_over = Coalesce(Subquery(earlier.values("summary")[:1]), Value(""), output_field=TextField())
    return models.Scene.objects.exclude(summary="").exclude(summary=carried_over)


def _columns(names: str) -> frozenset[str]:
    return frozenset(names.split())


_SAID = "campaign session_number speaker text whisper_to from_seat to_seat to_character"

SOURCES = {
    source.kind: source
    for source in (
        Source(
            Kind.FACT,
            models.Fact.objects.all(),
            Q(kind=models.Fact.Kind.PARTY_SECRET) | Q(_visited("location"), kind=models.Fact.Kind.VISIBLE),
            _fact,
            _columns("text kind current location_id"),
        ),
        Source(Kind.HOOK, models.StoryHook.objects.all(), Value(True), _phrase, _columns("text current")),
        Source(
            Kind.PLACE,
            models.Location.objects.annotate(
                first_session=Subquery(_scenes_at("pk").order_by("pk").values("session_number")[:1])
            ),
            _visited("pk"),
            _place,
            _columns("name description"),
        ),
        Source(
            Kind.PERSON,
            models.Person.objects.all(),
            Q(met=True),
            _person,
            _columns("name role description secrets met location_id"),
        ),
        Source(
            Kind.NPC,
            models.Npc.objects.all(),
            Q(met=True, hidden=False),
            _npc,
            _columns("name description motive secrets met hidden location_id"),
        ),
        Source(
            Kind.SCENE,
            _told_scenes(),
            Value(True),
            _scene,
            _columns("title summary location_id"),
        ),
        Source(
            Kind.SESSION,
            models.GameSession.objects.all(),
            Value(True),
            _session,
            _columns("title summary next_intention"),
        ),
        Source(
            Kind.TALK,
            models.LogEntry.objects.filter(tool=TALK_TOOL).only(*_columns(_SAID)),
            Q(visibility=models.LogEntry.Visibility.OPEN),
            _talk,
            frozenset(),
        ),
    )
}
