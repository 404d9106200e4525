"""Bringing a row up to date with its note.

A row remembers what its note said last time. So a value that play has changed since is left alone, and one that only
the note has changed is taken.
"""

from typing import Any

from campaigns.calls.call import Call
from campaigns.models import Location, Npc, Person
from campaigns.world.notes import Note

Groups = dict[str, dict[str, Any]]
"""Columns and their values, under a label for each set of them that must change together."""


def each_alone(columns: dict[str, Any]) -> Groups:
    return {column: {column: value} for column, value in columns.items()}


def provenance(note: Note) -> dict[str, Any]:
    return {"folder": note.folder, "path": str(note.path), "name": note.name, "secrets": note.secrets}


def merge(call: Call, row: Location | Person | Npc, note: Note, groups: Groups) -> list[str]:
    """Take each group of columns whole or not at all, and remark on those that both play and the note have changed."""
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
    return [f"play has changed its {' and '.join(clashes)}, so the note's is not taken"] if clashes else []
