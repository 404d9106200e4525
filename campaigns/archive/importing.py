"""Opening an export as a new campaign. The file is read twice: once to check it, and once to write it."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from operator import itemgetter
from pathlib import Path

from django.contrib.auth.models import User
from django.db import DataError, IntegrityError, connection
from django.db.models import JSONField, Model
from pydantic_core import to_json

from campaigns.archive.arrival import Arrival, arriving
from campaigns.archive.container import BadExport, Container, unpacking
from campaigns.archive.format import CAMPAIGN, GONE, LOG, REFERRED_TO, TABLES, Row, Table
from campaigns.archive.rows import cause_of, checked_rows, row_batches
from campaigns.archive.soundness import require_sound
from campaigns.audiences.records import TALK_TOOL
from campaigns.backups.files import Progress, unreported
from campaigns.models import Campaign, Location, LogEntry, Named, Player
from campaigns.models.story import Phrase
from campaigns.search import index
from campaigns.storage.database import reading
from campaigns.storage.rows import insert_many
from rules_engine.names import name_key

# Each holds the database for about ten milliseconds.
_ROWS_AT_ONCE, _ENTRIES_AT_ONCE = 100, 500
# Not null: a whisper to a seat that is gone would then pass to whoever plays its character now.
_NO_ROW = 2**62
_LOG_COLUMNS = ["campaign_id", *(field.attname for field in LOG.fields.values())]
_LOG_JSON = [name for name, field in LOG.fields.items() if isinstance(field, JSONField)]
_log_values = itemgetter(*LOG.fields)


def open_export(path: Path, owner: Callable[[], User], progress: Progress = unreported) -> Campaign:
    """Make a campaign of the file, or raise a `Refusal` having left nothing. `owner` is asked once the file is read."""
    with unpacking(path) as container:
        job = _Import(container, progress)
        with arriving(job.check(), owner) as arrival:
            job.write(arrival)
            return arrival.publish(container.manifest.slug)


class _Import:
    def __init__(self, container: Container, progress: Progress) -> None:
        self._container, self._progress = container, progress
        self._files = container.manifest.files
        self._keys: defaultdict[type[Model], list[int]] = defaultdict(list)
        self._rows = sum(member.rows for member in self._files.values())
        self._records = self._rows - self._files[LOG.file].rows
        """About how many rows a search will look through."""
        self._done = 0.0

    def check(self) -> Row:
        """Read every row, and return the campaign's own columns."""
        if self._files[CAMPAIGN.file].rows != 1:
            raise BadExport("invalid_export", f"{CAMPAIGN.file} must hold one campaign")
        [campaign] = checked_rows(self._container, CAMPAIGN)
        for table in TABLES[1:]:
            for row in checked_rows(self._container, table):
                self._records += row.get("tool") == TALK_TOOL
                self._advance(1, among=self._rows)
        if campaign["last_seq"] != self._files[LOG.file].rows:
            raise BadExport("invalid_export", f"its log should end at entry {campaign['last_seq']}, and does not")
        return {name: campaign[name] for name in CAMPAIGN.fields}

    def write(self, arrival: Arrival) -> None:
        for table in TABLES[1:-1]:
            self._write_table(arrival, table)
        with reading():
            require_sound(Campaign.with_arriving.get(pk=arrival.campaign.pk))
        self._write_log(arrival)
        for derived in index.derive(arrival.campaign.pk):
            with arrival.writing():
                derived.store()
            self._advance(len(derived.passages), among=self._records)

    def _write_table(self, arrival: Arrival, table: Table) -> None:
        for rows in row_batches(self._container, table, _ROWS_AT_ONCE):
            instances = [self._instance(arrival.campaign, table, row) for row in rows]
            with _storing(table), arrival.writing():
                table.model._default_manager.bulk_create(instances)
            if table.model in REFERRED_TO:
                self._keys[table.model] += [each.pk for each in instances]
            self._advance(len(instances), among=self._rows)

    def _write_log(self, arrival: Arrival) -> None:
        """Nearly all of an export is its log, so no model is made for an entry."""
        for rows in row_batches(self._container, LOG, _ENTRIES_AT_ONCE):
            entries = list(self._entries(arrival.campaign.pk, rows))
            with _storing(LOG), arrival.writing():
                insert_many(LogEntry, _LOG_COLUMNS, entries)
            self._advance(len(entries), among=self._rows)

    def _entries(self, campaign_id: int, rows: Iterator[Row]) -> Iterator[tuple[object, ...]]:
        adapt_time = connection.ops.adapt_datetimefield_value
        for row in rows:
            self._restore_keys(LOG, row)
            row["caller"] = f"player:{self._key(Player, row['caller'])}" if row["caller"] else ""
            row["at"] = adapt_time(datetime.fromisoformat(row["at"]))
            row |= {name: to_json(row[name]).decode() for name in _LOG_JSON if row[name] is not None}
            yield campaign_id, *_log_values(row)

    def _instance(self, campaign: Campaign, table: Table, row: Row) -> Model:
        self._restore_keys(table, row)
        columns = {field.attname: row[name] for name, field in table.fields.items()}
        instance = table.model(campaign_id=campaign.pk, **columns)
        if isinstance(instance, Named):
            instance.name_slug = name_key(instance.name)
        elif isinstance(instance, Phrase):
            instance.key = instance.key_for(instance.text)
        return instance

    def _restore_keys(self, table: Table, row: Row) -> None:
        for name, model in table.references.items():
            row[name] = self._key(model, row[name])
        if "location_id" in row.get("imported", ()):
            row["imported"]["location_id"] = self._key(Location, row["imported"]["location_id"])

    def _key(self, model: type[Model], number: int | None) -> int | None:
        if number is None:
            return None
        # A place's own note names no place, so only a forged one could refer ahead.
        return self._keys[model][number - 1] if GONE < number <= len(self._keys[model]) else _NO_ROW

    def _advance(self, rows: int, *, among: int) -> None:
        """Checking, writing and indexing each count for a third."""
        self._done += rows / among / 3
        self._progress(round(min(self._done, 1) * self._rows), self._rows)


@contextmanager
def _storing(table: Table) -> Iterator[None]:
    try:
        yield
    except (IntegrityError, DataError) as error:
        cause = f"{table.file} repeats an id, or holds a value that cannot be stored ({cause_of(error)})"
        raise BadExport("invalid_export", cause) from None
