"""Notes become places and people, in one entry of the log."""

from collections import Counter

from campaigns.access.callers import Caller
from campaigns.calls.call import Call
from campaigns.calls.commit import commit_edit
from campaigns.models import Campaign
from campaigns.roles import Role
from campaigns.tools.results import Result
from campaigns.world.notes import Note
from campaigns.world.people import People
from campaigns.world.places import Places
from campaigns.world.report import Report


def import_notes(campaign: Campaign, notes: list[Note]) -> Report:
    report = Report()

    def handler(call: Call) -> Result:
        take_notes(call, notes, report)
        call.secret, call.logged = True, bool(call.changes.records)
        counts = Counter(each.did for each in report.taken)
        return Result(summary=f"Notes imported: {counts['added']} added, {counts['updated']} updated.")

    commit_edit(Caller(campaign.pk, Role.GM, user_id=campaign.owner_id), "world_import", handler)
    return report


def take_notes(call: Call, notes: list[Note], report: Report) -> None:
    places = Places(call)
    places.take(notes, report)
    People(call, places).take(notes, report)
