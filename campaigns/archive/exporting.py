"""Writing one campaign, as of one moment, with no database key and no credential in it."""

import json
import os
import re
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import IO, Any

from django.db.models import Model, QuerySet

from campaigns.archive.container import is_export
from campaigns.archive.format import CAMPAIGN, GONE, LOG, REFERRED_TO, TABLES, Row, Table
from campaigns.archive.packing import pack
from campaigns.backups.files import Progress, put_in_place, unreported
from campaigns.calls.changes import Change
from campaigns.models import Campaign, Location, Player, Token
from campaigns.storage.database import reading
from rules_engine.refusal import Refusal

_BATCH = 500
_JSON = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
# People paste these into talk and notes. Only digests are on file, so they are known by their shape.
_PASTED = rb"dt_[\w-]{43}|(?<=/sign-in/)(?:\d+/)?[\w-]{32,}|(?<=/join/)[\w-]{22}(?=/)"
_REMOVED = b"REMOVED"
_KEYLESS_COLUMNS = {
    table.model._meta.label_lower: table.fields.keys() - table.references.keys() - {"imported"} for table in TABLES
}


def write_export(campaign_id: int, target: IO[bytes], progress: Progress = unreported) -> None:
    with reading():
        export = _Export(Campaign.objects.get(pk=campaign_id), progress)
        pack(target, export.campaign.slug, ((table.file, export.lines(table)) for table in TABLES))


def save_export(campaign_id: int, path: Path, progress: Progress = unreported) -> None:
    """The file appears whole or not at all, and takes the place of nothing but an earlier export."""
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not (target.is_file() and (target.stat().st_size == 0 or is_export(target))):
            raise Refusal("file_in_the_way", f"{path} exists and is not an export, so it was left. Give another name.")
        # The slow part goes to a file with no name, of which a killed process leaves nothing.
        with tempfile.TemporaryFile(dir=target.parent) as draft:
            write_export(campaign_id, draft, progress)
            draft.seek(0)
            _put_in_place(draft, target)
    except OSError as error:
        raise Refusal("cannot_write", f"Nothing was exported: {path} cannot be written ({error.strerror}).") from None


def _put_in_place(content: IO[bytes], target: Path) -> None:
    with tempfile.TemporaryDirectory(dir=target.parent, prefix=".doomtable-") as folder:
        partial = Path(folder, "export")
        with partial.open("wb") as file:
            shutil.copyfileobj(content, file)
        put_in_place(partial, target)


class _Export:
    def __init__(self, campaign: Campaign, progress: Progress) -> None:
        self.campaign, self._progress = campaign, progress
        self._done, self._total = 0, sum(self._rows(table).count() for table in TABLES)
        self._numbers: defaultdict[type[Model], dict[int, int]] = defaultdict(dict)
        self._credentials = re.compile(_PASTED + b"|" + re.escape(campaign.invite_code.encode()))
        self._telltales = (b"dt_", b"/sign-in/", b"/join/", campaign.invite_code.encode())
        seats = Player.objects.filter(campaign=campaign).values_list("pk", flat=True)
        tokens = Token.objects.filter(campaign=campaign).exclude(player=None).values_list("pk", "player")
        self._seat_behind = {f"player:{pk}": pk for pk in seats} | {f"token:{pk}": seat for pk, seat in tokens}

    def lines(self, table: Table) -> Iterator[bytes]:
        rows = self._rows(table).order_by(table.order).values("id", *table.fields)
        for number, row in enumerate(rows.iterator(_BATCH), 1):
            if table.model in REFERRED_TO:
                self._numbers[table.model][row["id"]] = number
            line = f"{_JSON.encode(self._portable(table, row) | {'id': number})}\n".encode(errors="replace")
            # Looking first is several times as quick as the pattern.
            yield self._credentials.sub(_REMOVED, line) if any(sign in line for sign in self._telltales) else line
            self._done += 1
            if self._done % _BATCH == 0:
                self._progress(self._done, self._total)

    def _rows(self, table: Table) -> QuerySet[Any]:
        return table.model._default_manager.filter(**{"pk" if table is CAMPAIGN else "campaign": self.campaign.pk})

    def _portable(self, table: Table, row: Row) -> Row:
        row |= {name: value.isoformat() for name, value in row.items() if isinstance(value, datetime)}
        row |= {name: self._number(model, row[name]) for name, model in table.references.items()}
        if "location_id" in row.get("imported", ()):
            row["imported"]["location_id"] = self._number(Location, row["imported"]["location_id"])
        if table is LOG:
            row["caller"] = self._number(Player, self._seat_behind.get(row["caller"]))
            row["changes"] = [_keyless(change) for change in row["changes"]]
        return row

    def _number(self, model: type[Model], pk: int | None) -> int | None:
        return None if pk is None else self._numbers[model].get(pk, GONE)


def _keyless(change: Change) -> Row:
    """Undo stops at an import, so the earlier values are kept only for the GM to read."""
    kept = _KEYLESS_COLUMNS.get(change["model"], set())
    before = {column: value for column, value in change["before"].items() if column in kept}
    return {"model": change["model"], "did": change["did"], "before": before}
