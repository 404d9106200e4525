"""A folder of notes."""

import os
import re
import stat
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from campaigns.world.kinds import Kind
from campaigns.world.notes import Note, read_note
from campaigns.world.skipping import UnusableNote
from rules_engine.calls.loose import storable
from rules_engine.names import name_key
from rules_engine.refusal import BadArgument

MAX_NOTES = 5_000
MAX_NOTE_BYTES = 100_000

_NOT_TEXT = "it is not UTF-8 text; save it again as UTF-8"
_TEMPLATES = re.compile(r"\btemplate[sr]?\b")
_PLACEHOLDER = re.compile(r"\{\{(?:title|date|time)\b|<%")


@dataclass
class Vault:
    notes: list[Note] = field(default_factory=list)
    skipped: list[tuple[PurePosixPath, str]] = field(default_factory=list)
    attachments: int = 0


def read_vault(folder: Path) -> Vault:
    if not folder.is_dir():
        raise BadArgument("not_a_folder", f"{folder} is not a folder.")
    vault = Vault()
    files = {_tidy(file.relative_to(folder)): file for file in _files(folder, vault)}
    notes = sorted(path for path in files if path.suffix.lower() in (".md", ".markdown"))
    if len(notes) > MAX_NOTES:
        raise BadArgument("too_many_notes", f"{folder} has over {MAX_NOTES:,} notes. Import one subfolder at a time.")
    vault.attachments = len(files) - len(notes)
    name = _tidy(folder.resolve()).name
    taken: dict[tuple[Kind, str], PurePosixPath] = {}
    for path in notes:
        try:
            read = read_note(name, path, _text(path, files[path]))
            keys = [(note.kind, name_key(note.name)) for note in read]
            if twin := next((taken[key] for key in keys if key in taken), None):
                raise UnusableNote(f"{twin} has the same name")
        except UnusableNote as reason:
            vault.skipped.append((path, str(reason)))
        else:
            vault.notes += read
            taken |= dict.fromkeys(keys, path)
    return vault


def _files(folder: Path, vault: Vault) -> Iterator[Path]:
    """All but those behind a dot, such as .obsidian and .trash."""

    def report(error: OSError) -> None:
        vault.skipped.append((_tidy(Path(error.filename).relative_to(folder)), f"it cannot be read: {error.strerror}"))

    for parent, folders, names in os.walk(folder, onerror=report):
        folders[:] = [name for name in folders if not name.startswith(".")]
        for link in filter(Path.is_symlink, (Path(parent, name) for name in folders)):
            vault.skipped.append((_tidy(link.relative_to(folder)), "it is a link to a folder; import that by itself"))
        yield from (Path(parent, name) for name in names if not name.startswith("."))


def _tidy(path: Path) -> PurePosixPath:
    return PurePosixPath(unicodedata.normalize("NFC", storable(path.as_posix())))


def _text(path: PurePosixPath, file: Path) -> str:
    if any(_TEMPLATES.search(name_key(part)) for part in path.with_suffix("").parts):
        raise UnusableNote("it is a template")
    try:
        status = file.stat()
        if not stat.S_ISREG(status.st_mode):
            raise UnusableNote("it is not a file")
        if status.st_size > MAX_NOTE_BYTES:
            raise UnusableNote(f"it is larger than {MAX_NOTE_BYTES // 1000} KB")
        text = file.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise UnusableNote(_NOT_TEXT) from None
    except OSError as error:
        raise UnusableNote(f"it cannot be read: {error.strerror}") from None
    if "\0" in text:
        raise UnusableNote(_NOT_TEXT)
    if _PLACEHOLDER.search(text):
        raise UnusableNote("it is a template, with placeholders still to fill")
    return unicodedata.normalize("NFC", text)
