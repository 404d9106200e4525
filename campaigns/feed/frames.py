"""Log entries as socket frames, rendered once for each audience."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.template.loader import render_to_string
from pydantic_core import to_json

from campaigns.access import Caller, no_longer_admitted
from campaigns.audiences import Audience, audience_for
from campaigns.audiences.shapes import Event
from campaigns.models import LogEntry

BATCH_SIZE = 200


@dataclass(frozen=True, slots=True)
class Batch:
    """Every entry numbered above `after` and up to `upto`, as each audience may see it."""

    after: int
    upto: int
    frames: dict[Audience, list[tuple[int, str]]] = field(default_factory=dict)
    barred: Collection[Caller] = ()

    @property
    def full(self) -> bool:
        return self.upto - self.after >= BATCH_SIZE


def read_batch(campaign_id: int, after: int, callers: Collection[Caller]) -> Batch:
    unread = LogEntry.objects.filter(campaign_id=campaign_id, seq__gt=after)
    entries = list(unread.order_by("seq")[:BATCH_SIZE])
    # Checked after the read, so that nothing written after a revocation can reach its holder.
    barred = no_longer_admitted(callers)
    audiences = {audience_for(caller.role) for caller in callers}
    frames = {audience: [(event.seq, _frame(event)) for event in audience.events(entries)] for audience in audiences}
    return Batch(after, entries[-1].seq if entries else after, frames, barred)


def _frame(event: Event) -> str:
    return to_json(
        event.as_json() | {"html": render_to_string("campaigns/parts/event.html", {"event": event})}
    ).decode()
