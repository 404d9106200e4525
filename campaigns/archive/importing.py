"""Opening an export as a new campaign.

The file is read twice: once to check it, and once to write it. SQLite has one writer at a time, so the rows go in by
short transactions, under a campaign that nobody can see until the last of them.
"""

import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from pathlib import Path
from typing import Any

from django.contrib.auth.models import User
from django.db import DatabaseError, DataError, IntegrityError
from django.db.models import Model
from django.utils import timezone

from campaigns.archive.container import BadExport, Container, unpacking
from campaigns.archive.format import CAMPAIGN, DERIVED, GONE, LOG, REFERRED_TO, TABLES, Row, Table
from campaigns.archive.rows import cause_of, read_rows
from campaigns.archive.soundness import require_sound
from campaigns.backups.files import Progress, unreported
from campaigns.calls import ids
from campaigns.calls.changes import Change
from campaigns.models import Campaign, Location, LogEntry, Named, Player
from campaigns.models.story import Phrase
from campaigns.search import index
from campaigns.storage.database import reading, writing
from rules_engine.names import name_key
from rules_engine.refusal import Refusal

ABANDONED_AFTER = timedelta(minutes=10)

_BATCH, _BATCH_BYTES = 400, 2**21
# Not null: a whisper to a seat that is gone would then pass to whoever plays its character now.
_NO_ROW = 2**62
# A writer that waits for SQLite tries again every 100 ms, so a longer rest is sure to let it in.
_WORK_SECONDS, _REST_SECONDS = 0.5, 0.11


def open_export(path: Path, owner: Callable[[], User], progress: Progress = unreported) -> Campaign:
    """Make a campaign of the file, or raise a `Refusal` having left nothing. `owner` is asked once the file is read."""
    with unpacking(path) as container:
        job = _Import(container, progress)
        columns = job.check()
        discard_abandoned()
        with writing():
            campaign = Campaign.with_arriving.create(
                **columns,
                slug=f"arriving/{secrets.token_hex()}",
                owner=owner(),
                imported_upto=columns["last_seq"],
                arriving_at=timezone.now(),
            )
        try:
            return job.write(campaign)
        except BaseException:
            # If the database is what failed, a later import clears up.
            with suppress(DatabaseError):
                _discard(campaign.pk)
            raise


def discard_abandoned() -> None:
    """Remove what killed imports left behind."""
    stale = Campaign.with_arriving.filter(arriving_at__lt=timezone.now() - ABANDONED_AFTER)
    for campaign_id in list(stale.values_list("pk", flat=True)):
        _discard(campaign_id)


class _Turns:
    """Transactions in a row, with gaps for other writers."""

    def __init__(self) -> None:
        self._rested = time.monotonic()

    @contextmanager
    def take(self) -> Iterator[None]:
        if time.monotonic() - self._rested > _WORK_SECONDS:
            time.sleep(_REST_SECONDS)
            self._rested = time.monotonic()
        with writing():
            yield


class _Import:
    def __init__(self, container: Container, progress: Progress) -> None:
        self._container, self._progress, self._turns = container, progress, _Turns()
        self._files = container.manifest.files
        self._done, self._total = 0, sum(member.rows for member in self._files.values())
        self._keys: defaultdict[type[Model], list[int]] = defaultdict(list)

    def check(self) -> Row:
        """Read every row, and return the campaign's own columns."""
        if self._files[CAMPAIGN.file].rows != 1:
            raise BadExport("invalid_export", f"{CAMPAIGN.file} must hold one campaign")
        for table in TABLES:
            for batch in self._batches(table):
                self._advance(len(batch) / 5)
        [[campaign]] = self._batches(CAMPAIGN)
        if campaign["last_seq"] != self._files[LOG.file].rows:
            raise BadExport("invalid_export", f"its log should end at entry {campaign['last_seq']}, and does not")
        return {name: campaign[name] for name in CAMPAIGN.fields}

    def write(self, campaign: Campaign) -> Campaign:
        for table in TABLES[1:]:
            if table is LOG:
                with reading():
                    require_sound(Campaign.with_arriving.get(pk=campaign.pk))
            for batch in self._batches(table):
                self._store(campaign, table, [self._instance(campaign, table, row) for row in batch])
                self._advance(len(batch) * 4 / 5)
        with writing():
            slug = ids.free_slug(self._container.manifest.slug, Campaign.objects.all(), fallback="campaign")
            _update_arriving(campaign, slug=slug, arriving_at=None)
            return Campaign.objects.get(pk=campaign.pk)

    def _batches(self, table: Table) -> Iterator[list[Row]]:
        batch: list[Row] = []
        held = 0
        for row, size in read_rows(self._container, table):
            batch.append(row)
            held += size
            if len(batch) == _BATCH or held > _BATCH_BYTES:
                yield batch
                batch, held = [], 0
        if batch:
            yield batch

    def _instance(self, campaign: Campaign, table: Table, row: Row) -> Model:
        row |= {name: self._key(model, row[name]) for name, model in table.references.items()}
        if "location_id" in row.get("imported", ()):
            row["imported"]["location_id"] = self._key(Location, row["imported"]["location_id"])
        if table is LOG:
            row["caller"] = f"player:{self._key(Player, row['caller'])}" if row["caller"] else ""
        columns = {field.attname: row[name] for name, field in table.fields.items()}
        instance = table.model(campaign_id=campaign.pk, **columns)
        if isinstance(instance, Named):
            instance.name_slug = name_key(instance.name)
        elif isinstance(instance, Phrase):
            instance.key = instance.key_for(instance.text)
        return instance

    def _key(self, model: type[Model], number: int | None) -> int | None:
        if number is None:
            return None
        # A place's own note names no place, so only a forged one could refer ahead.
        return self._keys[model][number - 1] if GONE < number <= len(self._keys[model]) else _NO_ROW

    def _store(self, campaign: Campaign, table: Table, instances: list[Model]) -> None:
        label = table.model._meta.label_lower
        try:
            with self._turns.take():
                _update_arriving(campaign, arriving_at=timezone.now())
                table.model._default_manager.bulk_create(instances)
                made = [Change(model=label, pk=each.pk, did="create", before={}) for each in instances]
                index.follow(LogEntry(campaign=campaign, changes=made))
        except (IntegrityError, DataError) as error:
            cause = f"{table.file} repeats an id, or holds a value that cannot be stored ({cause_of(error)})"
            raise BadExport("invalid_export", cause) from None
        if table.model in REFERRED_TO:
            self._keys[table.model] += [each.pk for each in instances]

    def _advance(self, rows: float) -> None:
        self._done += round(rows)
        self._progress(min(self._done, self._total), self._total)


def _update_arriving(campaign: Campaign, **columns: Any) -> None:
    if not Campaign.with_arriving.filter(pk=campaign.pk, slug=campaign.slug).update(**columns):
        raise Refusal("import_abandoned", "Nothing was imported: it stood still for so long that it was cleared away.")


def _discard(campaign_id: int) -> None:
    turns, arriving = _Turns(), Campaign.with_arriving.filter(pk=campaign_id).exclude(arriving_at=None)
    with writing():
        # Under a new slug, an import that had only stalled cannot go on to publish what is left.
        if not arriving.update(slug=f"discarded/{campaign_id}"):
            return
    for model in (*DERIVED, *(table.model for table in reversed(TABLES[1:]))):
        rows = model._base_manager.filter(campaign=campaign_id)
        while pks := list(rows.values_list("pk", flat=True)[:_BATCH]):
            with turns.take():
                model._base_manager.filter(pk__in=pks).delete()
    with writing():
        arriving.delete()
