"""Bringing a row up to date with its note.

A row remembers what its note said last time. So a value that play has changed since is left alone, and one that only
the note has changed is taken.
"""

from collections.abc import Mapping
from typing import Any, Generic, TypeVar

from campaigns.calls.call import Call
from campaigns.models import Fact, Location, Npc, Person
from campaigns.story import phrases
from campaigns.world.notes import Note
from rules_engine.names import name_key

Row = TypeVar("Row", bound=Location | Person | Npc)


class Matcher(Generic[Row]):
    """Finds the row that a note made, even if either has been renamed, or else one of its name that play made."""

    def __init__(self, rows: list[Row], notes: list[Note], folders: set[str]) -> None:
        names = {name_key(note.name) for note in notes}
        imported = {name_key(row.imported["name"]): row for row in rows if row.imported}
        self._own = {key: row for key, row in imported.items() if key in names}
        strays = [row for key, row in imported.items() if key not in names]
        self._free = {id(row): row for row in (*strays, *(row for row in rows if not row.imported))}
        self._orphans = [row for row in strays if row.imported["folder"] in folders]
        self._clues: dict[object, Row] = {row.name_slug: row for row in reversed(self._free.values())}
        for row in self._orphans:
            earlier = row.imported
            self._clues |= dict.fromkeys(_clues(earlier["path"], earlier["description"], earlier["secrets"]), row)

    def take(self, note: Note) -> Row | None:
        if row := self._own.get(name_key(note.name)):
            return row
        for clue in (name_key(note.name), *_clues(str(note.path), note.description, note.secrets)):
            if row := self._free.pop(id(self._clues.get(clue)), None):
                return row
        return None

    def without_a_note(self) -> list[str]:
        return [row.name for row in self._orphans if id(row) in self._free]


def _clues(path: str, description: str, secrets: list[str]) -> list[object]:
    """A renamed note still has its file, or else its text."""
    return [("path", path), ("text", description, *secrets)] if description or secrets else [("path", path)]


def provenance(note: Note) -> dict[str, Any]:
    return {"folder": note.folder, "path": str(note.path), "name": note.name, "secrets": note.secrets}


def merge(call: Call, row: Row, note: Note, groups: Mapping[str, dict[str, Any]]) -> list[str]:
    """Take each group of columns whole or not at all, and name those that both play and the note have changed."""
    earlier, clashes = row.imported, []
    taken: dict[str, Any] = {}
    remembered = earlier | provenance(note) | {"folder": earlier.get("folder", note.folder)}
    for label, wanted in groups.items():
        now = {column: getattr(row, column) for column in wanted}
        before = {column: earlier[column] for column in wanted if column in earlier}
        unwritten = not before and (label == "name" or all(value in ("", []) for value in now.values()))
        if now in (wanted, before) or unwritten:
            taken |= wanted
        elif wanted != before and any(wanted.values()):
            clashes.append(label)
        remembered |= wanted
    call.changes.update(row, **taken, imported=remembered)
    return clashes


def merge_secrets(call: Call, row: Person | Npc, secrets: list[str]) -> None:
    """Paragraphs that the GM has added or removed at the table stay so."""
    earlier = row.imported.get("secrets", [])
    now = [each for each in row.secrets.replace("\r\n", "\n").split("\n\n") if each]
    kept = [each for each in now if each in secrets or each not in earlier]
    added = [each for each in secrets if each not in earlier and each not in now]
    if (kept, added) != (now, []):
        call.changes.update(row, secrets="\n\n".join(secrets if now == earlier else [*kept, *added]))


class HiddenFacts:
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
