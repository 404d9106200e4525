"""Notes become places and people, in one entry of the log."""

from collections import Counter
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from campaigns.access.callers import Caller
from campaigns.calls import ids
from campaigns.calls.call import Call
from campaigns.calls.commit import commit_edit
from campaigns.models import Campaign, Character, Location, Npc, Person
from campaigns.roles import Role
from campaigns.story import places
from campaigns.tools.results import Result
from campaigns.world.kinds import Kind
from campaigns.world.merging import HiddenFacts, Matcher, merge, merge_secrets, provenance
from campaigns.world.notes import MAX_NAME_TYPED, Note
from campaigns.world.stats import STAT_COLUMNS
from rules_engine.black_sword.terms import NpcStatus
from rules_engine.names import name_key

NOWHERE = "Elsewhere"
"""The place of those whose notes give none."""

Did = Literal["added", "updated", "unchanged", "skipped"]


@dataclass
class Taken:
    note: Note
    did: Did
    remarks: list[str]


@dataclass
class Report:
    taken: list[Taken] = field(default_factory=list)
    without_a_note: list[str] = field(default_factory=list)
    """The names of those whose notes have gone from the folder, or were skipped. They are left as they are."""


def import_notes(campaign: Campaign, notes: list[Note]) -> Report:
    report = Report()

    def handler(call: Call) -> Result:
        Importer(call, report).take(notes)
        call.secret, call.logged = True, bool(call.changes.records)
        counts = Counter(each.did for each in report.taken)
        return Result(summary=f"Notes imported: {counts['added']} added, {counts['updated']} updated.")

    commit_edit(Caller(campaign.pk, Role.GM, user_id=campaign.owner_id), "world_import", handler)
    return report


class Importer:
    def __init__(self, call: Call, report: Report) -> None:
        self.call, self.report = call, report
        self.locations = Location.objects.filter(campaign=call.campaign)
        self.places: dict[str, Location] = {}
        self.facts = HiddenFacts(call)

    def take(self, notes: list[Note]) -> None:
        folders = {note.folder for note in notes}
        self._take_places([note for note in notes if note.kind is Kind.PLACE], folders)
        self._take_people([_with_motive(note) for note in notes if note.kind is Kind.PERSON], folders)

    def _take_places(self, notes: list[Note], folders: set[str]) -> None:
        rows = list(self.locations.order_by("pk"))
        matcher, by_name = Matcher(rows, notes, folders), {}
        by_alias: dict[str, Location] = {}
        for note in notes:
            written, row = len(self.call.changes.records), matcher.take(note)
            columns = {
                "name": note.name,
                "description": note.description,
                "exits": note.exits,
                "tags": note.environment,
            }
            place = row or self._found(note.name, **columns, imported=columns | provenance(note))
            self.facts.merge(place, note.secrets, earlier=place.imported.get("secrets", []) if row else [])
            shown = [getattr(place, column) for column in columns]
            clashes = merge(self.call, place, note, _separately(columns))
            if shown != [getattr(place, column) for column in columns]:
                self.call.noticeable |= places.visited(place.pk)
            self._report(note, written, new=row is None, remarks=_kept(clashes))
            by_name[name_key(note.name)] = place
            by_alias |= dict.fromkeys(map(name_key, note.aliases), place)
        earlier = {name_key(row.imported["name"]): row for row in rows if row.imported}
        self.places = by_alias | earlier | {key: row for row in rows for key in (row.slug, row.name_slug)} | by_name
        self.report.without_a_note += matcher.without_a_note()

    def _take_people(self, notes: list[Note], folders: set[str]) -> None:
        campaign = self.call.campaign
        rows: list[Person | Npc] = [
            *Person.objects.filter(campaign=campaign).order_by("pk"),
            *Npc.objects.filter(campaign=campaign).order_by("pk"),
        ]
        matcher = Matcher(rows, notes, folders)
        characters = set(Character.objects.filter(campaign=campaign).values_list("name_slug", flat=True))
        for note in notes:
            written, row = len(self.call.changes.records), matcher.take(note)
            if row is None and name_key(note.name) in characters:
                self.report.taken.append(Taken(note, "skipped", ["a player's character has that name"]))
            elif row and row.slug in self.call.live.npc_rows:
                self.report.taken.append(Taken(note, "skipped", ["they are in a fight; import again when it is over"]))
            else:
                remarks = self._take_person(note, row)
                self._report(note, written, new=row is None, remarks=remarks)
        self.report.without_a_note += matcher.without_a_note()

    def _take_person(self, note: Note, row: Person | Npc | None) -> list[str]:
        remarks: list[str] = []
        if row and note.stats and isinstance(row, Person):
            row = self._give_stats(row, note)
        groups = _groups(note, fights=bool(note.stats) or isinstance(row, Npc))
        if home := self._home(note, row, remarks):
            groups["location"] = {"location_id": home.pk}
        if row is None:
            self._create(note, {column: value for group in groups.values() for column, value in group.items()})
            return remarks
        merge_secrets(self.call, row, note.secrets)
        shown = _shown(row)
        remarks += _kept(merge(self.call, row, note, groups))
        self.call.noticeable |= row.met and shown != _shown(row)
        return remarks

    def _create(self, note: Note, columns: dict[str, Any]) -> None:
        campaign = self.call.campaign
        row = Npc(status=NpcStatus.ALIVE, **columns) if note.stats else Person(**columns)
        row.campaign, row.slug = campaign, ids.new_cast_id(campaign, note.name, unseen=bool(note.stats))
        row.secrets, row.imported = "\n\n".join(note.secrets), columns | provenance(note)
        self.call.changes.create(row)

    def _give_stats(self, person: Person, note: Note) -> Npc:
        shared = ("campaign_id", "slug", "name", "location_id", "present", "met", "description", "secrets", "imported")
        npc = Npc(status=NpcStatus.ALIVE, **{column: getattr(person, column) for column in shared}, **note.stats)
        self.call.noticeable |= person.met
        self.call.changes.delete(person)
        return self.call.changes.create(npc)

    def _home(self, note: Note, row: Person | Npc | None, remarks: list[str]) -> Location | None:
        """The place that the note names, or else one that names a folder of its, or else wherever they are."""
        for name in [note.location] if note.location else reversed(note.path.parent.parts):
            if place := self.places.get(name_key(name)):
                return place
        if row and not note.location:
            return None
        name = note.location[:MAX_NAME_TYPED] or NOWHERE
        if name_key(name) not in self.places:
            self.places[name_key(name)] = self._found(name)
            remarks.append(f"no note describes {name}, so it is a new, blank place")
        return self.places[name_key(name)]

    def _found(self, name: str, /, **columns: Any) -> Location:
        slug = ids.free_slug(name, self.locations, fallback="place")
        return self.call.changes.create(Location(campaign=self.call.campaign, slug=slug, **{"name": name} | columns))

    def _report(self, note: Note, written: int, *, new: bool, remarks: list[str]) -> None:
        did: Did = "added" if new else "updated" if len(self.call.changes.records) > written else "unchanged"
        self.report.taken.append(Taken(note, did, [*note.remarks, *remarks]))


def _with_motive(note: Note) -> Note:
    """Only an NPC has a column for it."""
    return replace(note, secrets=[f"Motive: {note.motive}", *note.secrets]) if note.motive and not note.stats else note


def _groups(note: Note, *, fights: bool) -> dict[str, dict[str, Any]]:
    if not fights:
        columns = {"description": note.description, "role": note.role, "present": not note.hidden}
        return _separately({"name": note.name} | columns)
    groups = _separately({"name": note.name, "description": note.description or note.role})
    if note.stats:
        groups |= _separately({"motive": note.motive, "actions": note.stats["actions"], "hidden": note.hidden})
        groups["conditions"] = {"conditions": note.stats["conditions"]}
        groups["stats"] = {column: note.stats[column] for column in STAT_COLUMNS}
    return groups


def _separately(columns: dict[str, Any]) -> dict[str, dict[str, Any]]:
    return {column: {column: value} for column, value in columns.items()}


def _shown(row: Person | Npc) -> list[object]:
    columns = ("name", "description", "role", "location_id", "present", "hidden", "hp")
    return [getattr(row, column, None) for column in columns]


def _kept(clashes: list[str]) -> list[str]:
    return [f"play has changed its {' and '.join(clashes)}, so the note's is not taken"] if clashes else []
