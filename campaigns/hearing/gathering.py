"""Who has yet to speak, so that one narration can answer the whole table."""

from datetime import timedelta

from django.utils import timezone

from campaigns.access.callers import Caller
from campaigns.calls.live import Live
from campaigns.hearing import answers
from campaigns.models import Campaign, LogEntry
from campaigns.roles import Role
from campaigns.storage.database import reading
from rules_engine.black_sword.terms import CharacterStatus
from rules_engine.dice.source import SecureDice

GATHERING = timedelta(seconds=8)
MAX_WEIGHED = 60


def yet_to_act(caller: Caller, live: Live) -> list[str]:
    """The seated characters who have done nothing since another's player spoke up."""
    return _silent(live, _round_so_far(caller, live))


def seconds_to_gather(caller: Caller) -> float:
    """How long a read should still hold back for the others. It hands nothing over."""
    with reading():
        live = Live(Campaign.objects.get(pk=caller.campaign_id), SecureDice())
        entries = _round_so_far(caller, live)
        if not _silent(live, entries):
            return 0
        first = next(filter(_is_declaration, entries))
        if first.seq in answers.handed(caller):
            return 0
    return max((first.at + GATHERING - timezone.now()).total_seconds(), 0)


def _round_so_far(caller: Caller, live: Live) -> list[LogEntry]:
    """The players' unanswered entries, or none where nobody should be waited for."""
    if live.campaign.paused or live.game.fight or live.requests or len(_able(live)) < 2:
        return []
    unanswered = answers.unanswered(caller).filter(role=Role.PLAYER)
    entries = list(unanswered.only("seq", "at", "role", "caller", "tool", "visibility")[:MAX_WEIGHED])
    dice_have_spoken = any(each.tool == "roll_answer" for each in entries)
    return entries if any(map(_is_declaration, entries)) and not dice_have_spoken else []


def _silent(live: Live, entries: list[LogEntry]) -> list[str]:
    if not entries:
        return []
    # Taking a seat is no turn.
    seats = answers.seats_behind(each for each in entries if each.tool != "character_take").values()
    acted = {seat.character.slug for seat in seats if seat.character}
    return [each for each in _able(live) if each not in acted]


def _able(live: Live) -> list[str]:
    return [each.id for each in live.game.party.values() if each.status is CharacterStatus.OK and live.seat_of(each)]


def _is_declaration(entry: LogEntry) -> bool:
    return entry.tool == "table_post" and entry.visibility == LogEntry.Visibility.OPEN
