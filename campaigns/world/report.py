"""What an import did with each note."""

from dataclasses import dataclass, field
from typing import Literal

from campaigns.world.notes import Note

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

    def took(self, note: Note, remarks: list[str], *, new: bool, changed: bool) -> None:
        did: Did = "added" if new else "updated" if changed else "unchanged"
        self.taken.append(Taken(note, did, [*note.remarks, *remarks]))

    def skipped(self, note: Note, because: str) -> None:
        self.taken.append(Taken(note, "skipped", [because]))
