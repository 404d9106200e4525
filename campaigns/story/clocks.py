from django.db.models import QuerySet

from campaigns.calls import ids
from campaigns.calls.call import Call
from campaigns.models import Clock
from campaigns.story.secrecy import require_harmless_names
from rules_engine.names import slugify
from rules_engine.refusal import BadArgument, Refusal


def start(call: Call, reference: str, *, name: str, segments: int, filled: int, hidden: bool) -> Clock:
    slug = slugify(reference) or ids.free_slug(reference, _clocks(call), fallback="clock")
    if _clocks(call).filter(slug=slug).exists():
        raise Refusal("clock_exists", f"There is already a clock {slug}.", "Use clock_updates, or give another id.")
    if filled > segments:
        raise BadArgument("invalid_argument", f"{slug} has only {segments} segments to fill.", "Fill fewer.")
    clock = Clock(campaign=call.campaign, slug=slug, name=name, segments=segments, filled=filled, hidden=hidden)
    return _show(call, call.changes.create(clock))


def tick(call: Call, reference: str, by: int) -> Clock:
    clock = ids.find(_clocks(call), reference)
    if call.changes.update(clock, filled=min(max(clock.filled + by, 0), clock.segments)):
        _show(call, clock)
    if clock.filled == clock.segments:
        call.game.warn(f"The clock {clock.slug} is full: what it counts down to happens. Then remove it.")
    return clock


def reveal(call: Call, reference: str) -> Clock:
    clock = ids.find(_clocks(call), reference)
    if not call.changes.update(clock, hidden=False):
        return clock
    require_harmless_names(call, [clock])
    return _show(call, clock)


def remove(call: Call, reference: str) -> None:
    clock = ids.find(_clocks(call), reference)
    call.changes.delete(clock)
    if not clock.hidden:
        call.game.tell(f"No longer counting: {clock.name}.")


def _clocks(call: Call) -> QuerySet[Clock]:
    return call.audience.clock_rows(call.live)


def _show(call: Call, clock: Clock) -> Clock:
    if not clock.hidden:
        call.game.tell(f"{clock.name}: {clock.filled} of {clock.segments}.")
    return clock
