"""The member that lists the others, with their digests."""

import hashlib
import json

from pydantic import BaseModel, ConfigDict

MANIFEST = "manifest.json"


class Member(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    rows: int = 0
    bytes: int = 0
    sha256: str = ""


class Manifest(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    format: str
    version: int
    slug: str
    files: dict[str, Member]
    sha256: str = ""

    def digest(self) -> str:
        rest = json.dumps(self.model_dump(exclude={"sha256"}), sort_keys=True, separators=(",", ":"))
        return hashlib.sha256(rest.encode()).hexdigest()
