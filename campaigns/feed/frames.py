"""Log entries as socket frames, rendered once for each audience."""

import time
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field

from django.db.models import QuerySet
from django.template.loader import render_to_string
from pydantic_core import to_json

from campaigns.access.callers import Caller, no_longer_admitted
from campaigns.audiences import Audience, audience_for
from campaigns.audiences.shapes import Event
from campaigns.models import LogEntry
from campaigns.storage.compiled import compiled

BATCH_SIZE = 200
LEISURELY_SIZE, REST_PER_WORK = 20, 4


@dataclass(frozen=True, slots=True)
class Frame:
    seq: int
    text: str
    seats: Collection[int] | None = None
    """For a whisper, the only seats in the audience that it may go to."""
    but_for: Collection[int] = ()
    """The seats that get another frame in its place."""

    def reaches(self, caller: Caller) -> bool:
        return caller.player_id not in self.but_for if self.seats is None else caller.player_id in self.seats


@dataclass(frozen=True, slots=True)
class Batch:
    """Every entry numbered above `after` and up to `upto`, as each audience may see it."""

    after: int
    upto: int
    frames: dict[Audience, list[Frame]] = field(default_factory=dict)
    barred: Collection[Caller] = ()
    last_by_a_person: int = 0

    @property
    def full(self) -> bool:
        return self.upto - self.after >= BATCH_SIZE


def read_batch(
    campaign_id: int,
    after: int,
    callers: Collection[Caller],
    waiters: Collection[Caller] = (),
    *,
    size: int = BATCH_SIZE,
) -> Batch:
    """Nothing is rendered for `waiters`, who need only know that someone has acted."""
    entries = _unread(campaign_id, size, after=after)
    # Checked after the read, so that nothing written after a revocation can reach its holder.
    barred = no_longer_admitted([*callers, *waiters])
    audiences = {audience_for(caller.role) for caller in callers}
    frames = {audience: list(_frames(audience, entries)) for audience in audiences}
    last_by_a_person = max((entry.seq for entry in entries if entry.by_a_person), default=0)
    return Batch(after, entries[-1].seq if entries else after, frames, barred, last_by_a_person)


@compiled
def _unread(campaign_id: int, size: int, *, after: int) -> QuerySet[LogEntry]:
    unread = LogEntry.objects.filter(campaign_id=campaign_id, seq__gt=after)
    return unread.with_hearer().to_show().order_by("seq")[:size]


def read_at_leisure(caller: Caller, after: int) -> Batch:
    """A few entries and then a rest, so that replaying a long log leaves the processor to those who are playing."""
    start = time.monotonic()
    batch = read_batch(caller.campaign_id, after, [caller], size=LEISURELY_SIZE)
    time.sleep(REST_PER_WORK * (time.monotonic() - start))
    return batch


def _frames(audience: Audience, entries: list[LogEntry]) -> Iterator[Frame]:
    for entry in entries:
        seats = () if audience.sees_secrets else entry.confidants
        # It reads the same to all in whom it is confided.
        if seats and (confided := Audience(min(seats)).event(entry)):
            yield Frame(entry.seq, _render(confided), seats)
        if event := audience.event(entry):
            yield Frame(entry.seq, _render(event), but_for=seats)


def _render(event: Event) -> str:
    return to_json(
        event.as_json() | {"html": render_to_string("campaigns/parts/event.html", {"event": event})}
    ).decode()
