"""Writing the zip file."""

import hashlib
import stat
import zipfile
from collections.abc import Iterable
from typing import IO

from campaigns.archive.format import FORMAT, MAX_LINE_BYTES, MAX_UNPACKED_BYTES, TOO_LONG, TOO_MUCH, VERSION
from campaigns.archive.manifest import MANIFEST, Manifest, Member
from rules_engine.refusal import Refusal


def pack(target: IO[bytes], slug: str, members: Iterable[tuple[str, Iterable[bytes]]]) -> None:
    """Write each member's lines, then the manifest. What no import would take is refused here, while it can be kept."""
    manifest, room = Manifest(format=FORMAT, version=VERSION, slug=slug, files={}), MAX_UNPACKED_BYTES
    with zipfile.ZipFile(target, "w") as archive:
        for name, lines in members:
            rows, size, digest = 0, 0, hashlib.sha256()
            with archive.open(_entry(name), "w", force_zip64=True) as member:
                for line in lines:
                    rows, size = rows + 1, size + len(line)
                    if len(line) > MAX_LINE_BYTES:
                        raise _too_large(f"line {rows} of {name} {TOO_LONG}")
                    if size > room:
                        raise _too_large(f"it {TOO_MUCH}")
                    digest.update(line)
                    member.write(line)
            manifest.files[name], room = Member(rows=rows, bytes=size, sha256=digest.hexdigest()), room - size
        manifest.sha256 = manifest.digest()
        archive.writestr(_entry(MANIFEST), manifest.model_dump_json(indent=2))


def _entry(name: str) -> zipfile.ZipInfo:
    """With no date, so that the same campaign always gives the same file."""
    entry = zipfile.ZipInfo(name)
    entry.compress_type, entry.external_attr = zipfile.ZIP_DEFLATED, (stat.S_IFREG | 0o600) << 16
    return entry


def _too_large(cause: str) -> Refusal:
    return Refusal("export_too_large", f"Nothing was exported: {cause}. Take a backup instead.")
