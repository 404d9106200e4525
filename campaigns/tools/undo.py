"""Taking back the latest change, from the earlier values in its log entry and with no code for any one tool."""

from dataclasses import dataclass

from pydantic import Field

from campaigns.calls.call import Call
from campaigns.models import LogEntry
from campaigns.roles import Role
from campaigns.tools.arguments import Explained
from campaigns.tools.registry import tool
from campaigns.tools.results import Result
from rules_engine.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Undoable:
    seq: int
    summary: str


def next_to_undo(call: Call) -> Undoable | None:
    """For the GM alone: the summary may be a secret."""
    entry = _latest_change(call)
    return Undoable(entry.seq, entry.summary) if entry and entry.standing == LogEntry.Standing.STANDS else None


class UndoArguments(Explained):
    seq: int | None = Field(None, ge=1, le=2**53, description="Refuses unless this entry is the latest change.")


class UndoResult(Result):
    undoes: int


@tool(roles=frozenset({Role.GM}))
def undo(call: Call, args: UndoArguments) -> UndoResult:
    """Take back the latest change to the game that still stands; call again for the one before.

    It passes over talk, pauses and rolls that changed nothing, leaves seats and tokens alone, and cannot reach back
    past an import or upgrade. The log keeps both the change and its undoing.
    """
    entry = _require_undoable(_latest_change(call), args.seq)
    call.changes.take_back(entry.changes)
    call.reload()
    entry.standing = LogEntry.Standing.UNDONE
    entry.save(update_fields=["standing"])
    call.entry.undoes, call.entry.standing = entry.seq, LogEntry.Standing.ASIDE
    call.secret = entry.visibility != LogEntry.Visibility.OPEN
    call.noticeable = entry.visibility == LogEntry.Visibility.VEILED
    call.entry.to_seat_id, call.entry.to_character_id = entry.to_seat_id, entry.to_character_id
    return UndoResult(summary=f"Undone: {entry.summary}", undoes=entry.seq)


def _latest_change(call: Call) -> LogEntry | None:
    changes = LogEntry.objects.filter(campaign=call.campaign).in_force()
    entry = changes.only("seq", "summary", "standing", "visibility", "to_seat", "to_character").order_by("-seq").first()
    if entry and entry.seq <= call.campaign.imported_upto:
        entry.standing = LogEntry.Standing.FINAL  # Not saved: a narrator is never told of a final entry.
    return entry


def _require_undoable(entry: LogEntry | None, expected: int | None) -> LogEntry:
    if entry is None:
        raise Refusal("nothing_to_undo", "No change is left to take back.", "Play on.")
    if entry.standing == LogEntry.Standing.FINAL:
        raise Refusal(
            "cannot_undo",
            f"Undo stops at entry {entry.seq}, which was imported or is older than an upgrade: {entry.summary}",
            "Put things right with another tool, or in the admin.",
        )
    if expected not in (None, entry.seq):
        raise Refusal(
            "stale_undo",
            f"Entry {expected} is not the latest change, so nothing was undone. The latest is: {entry.summary}",
            f"To take that back, pass seq {entry.seq}.",
        )
    return entry
