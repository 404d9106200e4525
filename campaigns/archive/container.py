"""Reading the zip file. Members are only ever read as streams, and never unpacked to disk."""

import hashlib
import io
import stat
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from pydantic import ValidationError
from pydantic_core import from_json

from campaigns.archive.format import FORMAT, MAX_LINE_BYTES, MAX_UNPACKED_BYTES, TABLES, TOO_LONG, TOO_MUCH, VERSION
from campaigns.archive.manifest import MANIFEST, Manifest
from rules_engine.refusal import BadArgument

_MAX_MANIFEST_BYTES = 2**16
_MAX_DIRECTORY_BYTES = 2**20
_NAMES = {MANIFEST, *(table.file for table in TABLES)}
# All that zipfile raises for bytes that are not what its headers say.
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, ValueError, OSError)


class BadExport(BadArgument):
    def __init__(self, code: str, cause: str) -> None:
        super().__init__(code, f"Nothing was imported: {cause}.")


def is_export(path: Path) -> bool:
    """Whether the file says that it is one, of any version."""
    try:
        with _open_zip(path) as archive:
            _read_manifest(archive)
    except BadExport:
        return False
    return True


@contextmanager
def unpacking(path: Path) -> Iterator["Container"]:
    with _open_zip(path) as archive:
        yield Container(archive)


class Container:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive
        _check_members(archive.infolist())
        self.manifest = _understand(_read_manifest(archive))
        present = set(archive.namelist())
        if strays := (present | self.manifest.files.keys()) - _NAMES:
            raise BadExport("unsafe_export", f"it holds {_quoted(min(strays))}, which is no part of an export")
        if missing := _NAMES - (present & {MANIFEST, *self.manifest.files}):
            raise BadExport("damaged_export", f"it is damaged, for {min(missing)} is missing")

    def lines(self, name: str) -> Iterator[bytes]:
        """A member's lines. Its digest is checked after the last, so trust none of them until then."""
        promised, rows, digest = self.manifest.files[name], 0, hashlib.sha256()
        if self._archive.getinfo(name).file_size != promised.bytes:
            raise _altered(name)
        with _member(self._archive, name) as member:
            while line := member.readline(MAX_LINE_BYTES + 1):
                rows += 1
                if len(line) > MAX_LINE_BYTES:
                    raise BadExport("export_too_large", f"line {rows} of {name} {TOO_LONG}")
                digest.update(line)
                yield line
        if (rows, digest.hexdigest()) != (promised.rows, promised.sha256):
            raise _altered(name)


class _WaryFile(io.BufferedReader):
    """zipfile reads an archive's whole directory in one go, however many members that claims to list."""

    def read(self, size: int | None = -1, /) -> bytes:
        if size and size > _MAX_DIRECTORY_BYTES:
            raise BadExport("not_an_export", "it lists far more files than a Doomtable export holds")
        return super().read(size)


@contextmanager
def _open_zip(path: Path) -> Iterator[zipfile.ZipFile]:
    try:
        if not stat.S_ISREG(path.stat().st_mode):
            raise BadExport("not_an_export", f"{path} is not a file")
        raw = io.FileIO(path)
    except OSError as error:
        raise BadExport("unreadable_file", f"{path} cannot be read ({error.strerror})") from None
    with _WaryFile(raw) as file:
        begins_as_zip = file.read(2) == b"PK"
        try:
            archive = zipfile.ZipFile(file)
        except _BROKEN:
            if begins_as_zip:
                raise BadExport("damaged_export", "the file is truncated or damaged") from None
            raise _no_export() from None
        with archive:
            yield archive


@contextmanager
def _member(archive: zipfile.ZipFile, name: str) -> Iterator[IO[bytes]]:
    # zipfile stops at a member's stated size, but only these two methods also unpack in bounded steps.
    if archive.getinfo(name).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise BadExport("damaged_export", f"{name} is packed by a method other than deflate")
    try:
        with archive.open(name) as member:
            yield io.BufferedReader(member, 2**16)  # type: ignore[type-var]
    except _BROKEN:
        raise _altered(name) from None


def _check_members(members: list[zipfile.ZipInfo]) -> None:
    for member in members:
        name = member.orig_filename.replace("\\", "/")
        if name.startswith("/") or ".." in name.split("/") or ":" in name:
            raise BadExport("unsafe_export", f"the path {_quoted(name)} leaves the archive's folder")
        if stat.S_IFMT(member.external_attr >> 16) not in (0, stat.S_IFREG, stat.S_IFDIR):
            raise BadExport("unsafe_export", f"{_quoted(name)} is a link or a device, not a file")
    for name, count in Counter(member.filename for member in members).items():
        if count > 1:
            raise BadExport("unsafe_export", f"it holds {_quoted(name)} twice")
    unpacked = sum(member.file_size for member in members if member.filename != MANIFEST)
    if unpacked > MAX_UNPACKED_BYTES:
        raise BadExport("export_too_large", f"it {TOO_MUCH}")


def _read_manifest(archive: zipfile.ZipFile) -> dict[str, Any]:
    found: Any = None
    if MANIFEST in archive.namelist():
        with _member(archive, MANIFEST) as member:
            found = from_json(member.read(_MAX_MANIFEST_BYTES))
    if not isinstance(found, dict) or found.get("format") != FORMAT:
        raise _no_export()
    return found


def _understand(found: dict[str, Any]) -> Manifest:
    # First, since a later format may differ in everything else.
    if isinstance(version := found.get("version"), int) and version > VERSION:
        raise BadExport(
            "newer_export",
            f"it was made by a newer release, in format {str(version)[:20]}, and this one reads up to format "
            f"{VERSION}. Upgrade Doomtable",
        )
    try:
        manifest = Manifest.model_validate(found)
    except ValidationError:
        raise _altered(MANIFEST) from None
    if manifest.version < 1 or manifest.sha256 != manifest.digest():
        raise _altered(MANIFEST)
    return manifest


def _no_export() -> BadExport:
    return BadExport("not_an_export", "the file is not a Doomtable export. To open a backup, use 'doomtable restore'")


def _altered(name: str) -> BadExport:
    return BadExport("damaged_export", f"{name} is damaged or has been altered")


def _quoted(name: str) -> str:
    return ascii(name[:80])
