"""Notes about places become locations, and their secrets hidden facts."""

from typing import Any

from campaigns.calls import ids
from campaigns.calls.call import Call
from campaigns.models import Fact, Location
from campaigns.story import phrases
from campaigns.story.places import visited
from campaigns.world.kinds import Kind
from campaigns.world.matching import Matcher
from campaigns.world.merging import each_alone, merge, provenance
from campaigns.world.notes import Note
from campaigns.world.report import Report
from rules_engine.names import name_key


class Places:
    def __init__(self, call: Call) -> None:
        self._call = call
        self._rows = Location.objects.filter(campaign=call.campaign)
        self._facts = _HiddenFacts(call)
        self._by_name: dict[str, Location] = {}

    def take(self, notes: list[Note], report: Report) -> None:
        rows, written = list(self._rows.order_by("pk")), self._call.changes.records
        matcher = Matcher(rows, notes, Kind.PLACE)
        by_note: dict[str, Location] = {}
        by_alias: dict[str, Location] = {}
        for note in matcher.notes:
            already, row = len(written), matcher.take(note)
            place, remarks = self._take_place(note, row)
            report.took(note, remarks, new=row is None, changed=len(written) > already)
            by_note[name_key(note.name)] = place
            by_alias |= dict.fromkeys(map(name_key, note.aliases), place)
        by_earlier_note = {name_key(row.imported["name"]): row for row in rows if row.imported}
        in_play = {key: row for row in rows for key in (row.slug, row.name_slug)}
        self._by_name = by_alias | by_earlier_note | in_play | by_note
        report.without_a_note += matcher.without_a_note()

    def named(self, name: str) -> Location | None:
        return self._by_name.get(name_key(name))

    def add_blank(self, name: str) -> Location:
        self._by_name[name_key(name)] = place = self._create(name=name)
        return place

    def _take_place(self, note: Note, row: Location | None) -> tuple[Location, list[str]]:
        columns = {"name": note.name, "description": note.description, "exits": note.exits, "tags": note.environment}
        place = row or self._create(**columns, imported=columns | provenance(note))
        self._facts.merge(place, note.secrets, earlier=place.imported.get("secrets", []) if row else [])
        shown = [getattr(place, column) for column in columns]
        remarks = merge(self._call, place, note, each_alone(columns))
        if shown != [getattr(place, column) for column in columns]:
            self._call.noticeable |= visited(place.pk)
        return place, remarks

    def _create(self, **columns: Any) -> Location:
        slug = ids.free_slug(columns["name"], self._rows, fallback="place")
        return self._call.changes.create(Location(campaign=self._call.campaign, slug=slug, **columns))


class _HiddenFacts:
    """A place's secrets. One that the party has learnt, or that play has retired, is never hidden again."""

    def __init__(self, call: Call) -> None:
        self._call = call
        facts = Fact.objects.filter(campaign=call.campaign, current=True)
        self._known = set(facts.exclude(kind=Fact.Kind.HIDDEN).values_list("key", flat=True))
        self._hidden = {(fact.location_id, fact.key): fact for fact in facts.filter(kind=Fact.Kind.HIDDEN)}

    def merge(self, place: Location, secrets: list[str], earlier: list[str]) -> None:
        wanted, before = ({Fact.key_for(text): text for text in texts} for texts in (secrets, earlier))
        for key, text in before.items():
            if (fact := self._hidden.get((place.pk, key))) and key not in wanted:
                self._call.changes.delete(fact)
            elif fact and fact.text == text:
                self._call.changes.update(fact, text=wanted[key])
        for key, text in wanted.items():
            if key not in before and key not in self._known and (place.pk, key) not in self._hidden:
                phrases.add(self._call, Fact, text, kind=Fact.Kind.HIDDEN, location=place)
