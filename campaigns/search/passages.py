"""How a record is filed in the index."""

from math import log2

from campaigns.audiences.records import Kind, Record
from campaigns.models import Passage
from campaigns.search.words import indexed

REFEREES = "referees"
NAME_MARK = "§"
"""Begins every name, and is no word of any text. By it a search of names skips whatever merely mentions one."""

_KINDS = list(Kind)
_ROOM_FOR_KINDS, _ROOM_FOR_KEYS = 2**4, 2**36
_NAMED = {Kind.PERSON, Kind.NPC, Kind.PLACE}
# What is on record outranks what was merely told or said.
_WORTH = {Kind.SESSION: 0.7, Kind.SCENE: 0.6, Kind.TALK: 0.5}
_MERELY_NAMED, _NO_LONGER_SO = 0.55, 0.75


def ids_within(campaign_id: int) -> range:
    room = _ROOM_FOR_KINDS * _ROOM_FOR_KEYS
    return range(campaign_id * room, (campaign_id + 1) * room)


def passage_id(campaign_id: int, kind: Kind, pk: int) -> int:
    """Ids rise by kind, then by age. Comparing the keys of different tables would tell how many rows are hidden."""
    return ids_within(campaign_id)[_KINDS.index(kind) * _ROOM_FOR_KEYS + pk]


def kind_of(passage: int) -> Kind:
    return _KINDS[passage // _ROOM_FOR_KEYS % _ROOM_FOR_KINDS]


def source_of(passage: int) -> tuple[Kind, int]:
    return kind_of(passage), passage % _ROOM_FOR_KEYS


def worth_of_kind(passage: int, *, holds_every_term: bool) -> float:
    """A name alone asks for its bearer. With more words, it asks for something that is known of them."""
    kind = kind_of(passage)
    return _MERELY_NAMED if kind in _NAMED and not holds_every_term else _WORTH.get(kind, 1)


def passage_for(campaign_id: int, record: Record) -> Passage:
    named, place = record.kind in _NAMED, record.place
    name, body = (indexed(record.name), indexed(record.text)) if named else ("", indexed(record.name, record.text))
    # A long text holds any word by chance; a long name is less likely to be the one meant.
    length = 4 * len(name.split()) if named else len(body.split())
    return Passage(
        id=passage_id(campaign_id, record.kind, record.pk),
        campaign_id=campaign_id,
        readers="" if record.known else " ".join([REFEREES, *sorted(record.confidants)]),
        name=name and f"{NAME_MARK} {name}",
        body=body,
        place=indexed(place.name) if place and (place.visited or not record.known) else "",
        secret=indexed(record.secret),
        weight=(_NO_LONGER_SO if record.holds is False else 1) / (1 + 0.15 * log2(1 + length / 20)),
    )
