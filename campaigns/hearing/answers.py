"""Which of the table's entries each reader has been handed, and which the narrator has answered.

A post answers what its sender was handed and no more, so a declaration that arrives in between is never skipped.
What is answered is kept in the post's own entry, so a new token or an empty context finds the same place.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from campaigns.access.callers import Caller
from campaigns.calls.call import Call
from campaigns.models import LogEntry, Player, Token
from campaigns.models.log import Bookmark, Entries
from campaigns.roles import Role
from campaigns.storage.compiled import compiled
from campaigns.storage.compiled_values import CompiledValues
from campaigns.storage.database import writing_to

MAX_COUNTED = 99
MAX_GAPS = 500


@dataclass(frozen=True, slots=True)
class Mark:
    """Every entry numbered up to `upto`, but for the `gaps`."""

    upto: int = 0
    gaps: frozenset[int] = frozenset()

    def __contains__(self, seq: int) -> bool:
        return seq <= self.upto and seq not in self.gaps

    def outside(self, entries: Entries) -> Entries:
        # The lower bound keeps the search to the end of the index.
        start = min(self.gaps, default=self.upto + 1)
        return entries.filter(Q(seq__gt=self.upto) | Q(seq__in=self.gaps), seq__gte=start)

    @classmethod
    def load(cls, stored: dict[str, Any] | None) -> "Mark":
        return cls(stored["upto"], frozenset(stored["gaps"])) if stored else cls()

    def dump(self) -> dict[str, Any]:
        return {"upto": self.upto, "gaps": sorted(self.gaps)}


def audible(caller: Caller) -> Entries:
    """All that a reader is told of. A campaign's setting up and an import are not play."""
    entries = LogEntry.objects.filter(campaign_id=caller.campaign_id).by_people()
    return entries.exclude(caller=caller.identity).exclude(standing=LogEntry.Standing.FINAL).order_by("seq")


def answered(campaign_id: int) -> Mark:
    return next((Mark.load(entry.answered) for entry in _last_answer(campaign_id)), Mark())


@compiled
def _last_answer(campaign_id: int) -> Entries:
    answering = LogEntry.objects.filter(campaign_id=campaign_id, answered__isnull=False)
    return answering.only("answered").order_by("-seq")[:1]


def handed(caller: Caller) -> Mark:
    return next((Mark.load(each.handed) for each in _bookmark(caller.campaign_id, caller.identity)), Mark())


@compiled
def _bookmark(campaign_id: int, identity: str) -> QuerySet[Bookmark]:
    return Bookmark.objects.filter(campaign_id=campaign_id, caller=identity)


def unanswered(caller: Caller) -> Entries:
    return answered(caller.campaign_id).outside(audible(caller))


def count_unanswered(caller: Caller) -> int:
    return _first_outside.count(caller, answered(caller.campaign_id))


@CompiledValues
def _first_outside(caller: Caller, *marks: Mark) -> QuerySet[LogEntry, tuple[int]]:
    entries = audible(caller)
    for mark in marks:
        entries = mark.outside(entries)
    return entries.values_list("seq")[:MAX_COUNTED]


def owes_an_answer(caller: Caller) -> bool:
    """Whether this reader has been handed anything that no post has answered."""
    read = handed(caller)
    return bool(read.upto) and unanswered(caller).filter(seq__lte=read.upto).exclude(seq__in=read.gaps).exists()


def has_missed_something(caller: Caller) -> bool:
    """Whether someone has spoken or acted since this reader last read."""
    read = handed(caller)
    return bool(read.upto and _first_outside(caller, answered(caller.campaign_id), read))


def hand_over(caller: Caller, seqs: list[int]) -> None:
    own = {"campaign_id": caller.campaign_id, "caller": caller.identity}
    with writing_to(caller.campaign_id):
        before = handed(caller)
        upto = max(before.upto, *seqs)
        unread = before.outside(unanswered(caller)).exclude(seq__in=seqs)
        mark = Mark(upto, frozenset(_latest(unread, upto).values_list("seq", flat=True)))
        if not Bookmark.objects.filter(**own).update(handed=mark.dump()):
            Bookmark.objects.create(**own, handed=mark.dump())


def answer(call: Call, *, upto: int | None) -> None:
    """Have a referee's post answer all entries `upto` a cursor, or else those that the referee was handed."""
    read = handed(call.caller) if upto is None else Mark(min(upto, call.campaign.last_seq))
    if not read.upto:
        return
    before = answered(call.campaign.pk)
    reach = max(before.upto, read.upto)
    waiting = before.outside(audible(call.caller))
    if call.entry.visibility == LogEntry.Visibility.WHISPER:
        entries = list(_latest(waiting.only("seq", "role", "caller"), reach))
        seats = seats_behind(entries)
        left = {
            each.seq
            for each in entries
            if each.seq not in read or not _is_for(call.entry, each, seats.get(each.caller))
        }
    else:
        left = set(_latest(read.outside(waiting), reach).values_list("seq", flat=True))
    if (after := Mark(reach, frozenset(left))) != before:
        call.entry.answered = after.dump()


def answer_everything(call: Call) -> None:
    call.entry.answered = Mark(call.seq).dump()


def seats_behind(entries: Iterable[LogEntry]) -> dict[str, Player]:
    """The seat of each player among the entries' callers, unless it has been removed."""
    callers = [entry.caller.partition(":") for entry in entries if entry.role == Role.PLAYER]
    if not callers:
        return {}
    seats = Player.objects.filter(pk__in=[pk for kind, _, pk in callers if kind == "player"])
    tokens = Token.objects.filter(pk__in=[pk for kind, _, pk in callers if kind == "token"])
    return {f"player:{seat.pk}": seat for seat in seats.select_related("character")} | {
        f"token:{token.pk}": token.player for token in tokens.select_related("player__character") if token.player
    }


def _is_for(whisper: LogEntry, entry: LogEntry, seat: Player | None) -> bool:
    if whisper.to_character_id is None:
        return entry.role == Role.GM
    return seat is not None and seat.pk == whisper.to_seat_id


def _latest(entries: Entries, upto: int) -> Entries:
    return entries.filter(seq__lte=upto).order_by("-seq")[:MAX_GAPS]
