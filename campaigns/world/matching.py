"""Which row a note is about."""

from typing import Generic, TypeVar

from campaigns.models import Location, Npc, Person
from campaigns.world.kinds import Kind
from campaigns.world.notes import Note
from rules_engine.names import name_key

Row = TypeVar("Row", bound=Location | Person | Npc)


class Matcher(Generic[Row]):
    """Finds the row that a note made, even if either has been renamed, or else one of its name that play made."""

    def __init__(self, rows: list[Row], notes: list[Note], kind: Kind) -> None:
        self.notes = [note for note in notes if note.kind is kind]
        names, folders = {name_key(note.name) for note in self.notes}, {note.folder for note in notes}
        imported = {name_key(row.imported["name"]): row for row in rows if row.imported}
        self._by_note = {key: row for key, row in imported.items() if key in names}
        strays = [row for key, row in imported.items() if key not in names]
        self._unclaimed = {id(row): row for row in (*strays, *(row for row in rows if not row.imported))}
        self._orphans = [row for row in strays if row.imported["folder"] in folders]
        self._clues: dict[object, Row] = {row.name_slug: row for row in reversed(self._unclaimed.values())}
        for row in self._orphans:
            earlier = row.imported
            self._clues |= dict.fromkeys(_clues(earlier["path"], earlier["description"], earlier["secrets"]), row)

    def take(self, note: Note) -> Row | None:
        if row := self._by_note.get(name_key(note.name)):
            return row
        for clue in (name_key(note.name), *_clues(str(note.path), note.description, note.secrets)):
            if row := self._unclaimed.pop(id(self._clues.get(clue)), None):
                return row
        return None

    def without_a_note(self) -> list[str]:
        return [row.name for row in self._orphans if id(row) in self._unclaimed]


def _clues(path: str, description: str, secrets: list[str]) -> list[object]:
    """A renamed note still has its file, or else its text."""
    return [("path", path), ("text", description, *secrets)] if description or secrets else [("path", path)]
