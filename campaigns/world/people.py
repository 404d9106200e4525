"""Notes about people become persons or, if they can fight, NPCs."""

from dataclasses import replace
from typing import Any

from campaigns.calls import ids
from campaigns.calls.call import Call
from campaigns.models import Character, Location, Npc, Person
from campaigns.models.campaign import MAX_TYPED_NAME_LENGTH
from campaigns.world.kinds import Kind
from campaigns.world.matching import Matcher
from campaigns.world.merging import Groups, each_alone, merge, provenance
from campaigns.world.notes import Note
from campaigns.world.places import Places
from campaigns.world.report import Report
from campaigns.world.stats import STAT_COLUMNS
from rules_engine.black_sword.terms import NpcStatus
from rules_engine.names import name_key

DEFAULT_PLACE = "Elsewhere"


class People:
    def __init__(self, call: Call, places: Places) -> None:
        self._call, self._places = call, places

    def take(self, notes: list[Note], report: Report) -> None:
        campaign, written = self._call.campaign, self._call.changes.records
        rows: list[Person | Npc] = [
            *Person.objects.filter(campaign=campaign).order_by("pk"),
            *Npc.objects.filter(campaign=campaign).order_by("pk"),
        ]
        matcher = Matcher(rows, notes, Kind.PERSON)
        characters = set(Character.objects.filter(campaign=campaign).values_list("name_slug", flat=True))
        for note in map(_with_motive_among_secrets, matcher.notes):
            already, row = len(written), matcher.take(note)
            if row is None and name_key(note.name) in characters:
                report.skipped(note, "a player's character has that name")
            elif row and row.slug in self._call.live.npc_rows:
                report.skipped(note, "they are in a fight; import again when it is over")
            else:
                remarks = self._take_person(note, row)
                report.took(note, remarks, new=row is None, changed=len(written) > already)
        report.without_a_note += matcher.without_a_note()

    def _take_person(self, note: Note, row: Person | Npc | None) -> list[str]:
        if note.stats and isinstance(row, Person):
            row = self._give_stats(row, note)
        groups = _column_groups(note, fights=bool(note.stats) or isinstance(row, Npc))
        home, remarks = self._home(note, new=row is None)
        if home:
            groups["location"] = {"location_id": home.pk}
        if row is None:
            self._create(note, {column: value for group in groups.values() for column, value in group.items()})
            return remarks
        self._merge_secrets(row, note.secrets)
        shown = _what_players_see(row)
        remarks += merge(self._call, row, note, groups)
        self._call.noticeable |= row.met and shown != _what_players_see(row)
        return remarks

    def _home(self, note: Note, *, new: bool) -> tuple[Location | None, list[str]]:
        """The place that the note names, or else one that names a folder of its, or else wherever they are."""
        for name in [note.location] if note.location else reversed(note.path.parent.parts):
            if place := self._places.named(name):
                return place, []
        if not (new or note.location):
            return None, []
        name = note.location[:MAX_TYPED_NAME_LENGTH] or DEFAULT_PLACE
        if place := self._places.named(name):
            return place, []
        return self._places.add_blank(name), [f"no note describes {name}, so it is a new, blank place"]

    def _create(self, note: Note, columns: dict[str, Any]) -> None:
        campaign = self._call.campaign
        row = Npc(status=NpcStatus.ALIVE, **columns) if note.stats else Person(**columns)
        row.campaign, row.slug = campaign, ids.new_cast_id(campaign, note.name, unseen=bool(note.stats))
        row.secrets, row.imported = "\n\n".join(note.secrets), columns | provenance(note)
        self._call.changes.create(row)

    def _give_stats(self, person: Person, note: Note) -> Npc:
        shared = ("campaign_id", "slug", "name", "location_id", "present", "met", "description", "secrets", "imported")
        npc = Npc(status=NpcStatus.ALIVE, **{column: getattr(person, column) for column in shared}, **note.stats)
        self._call.noticeable |= person.met
        self._call.changes.delete(person)
        return self._call.changes.create(npc)

    def _merge_secrets(self, row: Person | Npc, secrets: list[str]) -> None:
        """Paragraphs that the GM has added or removed at the table stay so."""
        earlier = row.imported.get("secrets", [])
        now = [each for each in row.secrets.replace("\r\n", "\n").split("\n\n") if each]
        kept = [each for each in now if each in secrets or each not in earlier]
        added = [each for each in secrets if each not in earlier and each not in now]
        if (kept, added) != (now, []):
            self._call.changes.update(row, secrets="\n\n".join(secrets if now == earlier else [*kept, *added]))


def _with_motive_among_secrets(note: Note) -> Note:
    """Only an NPC has a column for it."""
    return replace(note, secrets=[f"Motive: {note.motive}", *note.secrets]) if note.motive and not note.stats else note


def _column_groups(note: Note, *, fights: bool) -> Groups:
    if not fights:
        columns = {"name": note.name, "description": note.description, "role": note.role, "present": not note.hidden}
        return each_alone(columns)
    groups = each_alone({"name": note.name, "description": note.description or note.role})
    if stats := note.stats:
        groups |= each_alone({"motive": note.motive, "actions": stats["actions"], "hidden": note.hidden})
        groups["conditions"] = {"conditions": stats["conditions"]}
        groups["stats"] = {column: stats[column] for column in STAT_COLUMNS}
    return groups


def _what_players_see(row: Person | Npc) -> list[object]:
    columns = ("name", "description", "role", "location_id", "present", "hidden", "hp")
    return [getattr(row, column, None) for column in columns]
