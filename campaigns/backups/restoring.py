"""Replacing the installation with a backup. The caller must have the installation to itself.

The database is swapped in one step, with a new epoch in it. The secret key waits in a file named for that epoch, so
the next start can tell whether a restore that was killed took place, and finish it.
"""

import os
import sqlite3
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

from campaigns.backups import carrying, container, postgresql, schema, sqlite
from campaigns.backups.files import Progress, put_in_place, stage, workspace
from campaigns.backups.making import back_up_before, engine, free_name
from campaigns.backups.schema import Migration
from campaigns.models import Campaign
from campaigns.models.campaign import new_epoch
from campaigns.storage.vendor import ON_SQLITE
from rules_engine.refusal import Refusal

_KEY, _WAITING_KEY = "secret-key", "secret-key-for-"
_ENGINES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}
# An older backup has no epochs, and is given new ones by this migration.
_HAS_EPOCHS = ("campaigns", "0012_backups")


@dataclass(frozen=True)
class Backup:
    database: Path
    migrations: list[Migration]
    secret_key: str | None = None
    made_at: datetime | None = None


@dataclass(frozen=True)
class Restored:
    backup: Backup
    replaced: Path | None
    """Where the copy of what it replaced is."""
    revocations_kept: bool


def restore(path: Path, progress: Progress) -> Restored:
    with workspace(settings.DATA_DIR) as work:
        backup = _unpack(path, work, stage(progress, 1, 3))
        replaced = _keep_the_present(stage(progress, 2, 3))
        revocations = _present_revocations()
        epoch = new_epoch()
        if backup.secret_key:
            (work / _KEY).write_text(backup.secret_key, "utf-8")
            put_in_place(work / _KEY, settings.DATA_DIR / f"{_WAITING_KEY}{epoch}")
        renewing = [f"UPDATE campaigns_campaign SET epoch = '{epoch}'", "DELETE FROM campaigns_owedbackup"]
        statements = [*renewing * (_HAS_EPOCHS in backup.migrations), *carrying.statements(revocations or [])]
        engine.replace_with(backup.database, statements, stage(progress, 3, 3))
        if backup.secret_key:
            put_in_place(settings.DATA_DIR / f"{_WAITING_KEY}{epoch}", settings.DATA_DIR / _KEY)
    if not schema.is_behind():
        carrying.take_in()
    return Restored(backup, replaced, revocations_kept=revocations is not None)


def finish_if_interrupted() -> None:
    for waiting in settings.DATA_DIR.glob(f"{_WAITING_KEY}*"):
        epoch = waiting.name.removeprefix(_WAITING_KEY)
        if _HAS_EPOCHS in schema.applied() and Campaign.with_arriving.filter(epoch=epoch).exists():
            put_in_place(waiting, settings.DATA_DIR / _KEY)
        else:
            waiting.unlink()
    if not os.environ.get("DOOMTABLE_SECRET_KEY"):
        # The settings may have been read before a restore that this process then waited for.
        settings.SECRET_KEY = (settings.DATA_DIR / _KEY).read_text("utf-8").strip()


def _unpack(path: Path, work: Path, progress: Progress) -> Backup:
    if not path.is_file():
        raise Refusal("cannot_read", f"{path} is not a file.")
    if sqlite.is_database(path):
        _require_engine(path, "sqlite")
        database = sqlite.copy_as_it_lies(path, work)
        return Backup(database, _inspected(path, database, progress))
    manifest, database = container.manifest_of(path), work / "database"
    _require_engine(path, manifest.engine)
    with database.open("wb") as file:
        file.writelines(container.database_of(path, progress))
    _require_known(path, manifest.migrations)
    migrations = _inspected(path, database, progress) if ON_SQLITE else manifest.migrations
    return Backup(database, migrations, container.secret_key_of(path), manifest.made_at)


def _inspected(path: Path, database: Path, progress: Progress) -> list[Migration]:
    try:
        migrations = sqlite.inspect(database, progress)
    except (sqlite3.Error, Refusal) as error:
        if sqlite.is_damage(error):
            raise Refusal("damaged_backup", f"{path} is truncated or damaged.") from None
        if getattr(error, "sqlite_errorcode", None) != sqlite3.SQLITE_ERROR:
            raise
        migrations = []
    _require_known(path, migrations)
    return migrations


def _require_engine(path: Path, its: str) -> None:
    if its != connection.vendor:
        problem = f"{path} is a backup of {_ENGINES[its]}, and this installation uses {_ENGINES[connection.vendor]}."
        raise Refusal("other_engine", f"{problem} Restore it on {_ENGINES[its]}, then export and import each campaign.")


def _require_known(path: Path, migrations: list[Migration]) -> None:
    if ("campaigns", "0001_initial") not in migrations:
        raise Refusal("not_a_backup", f"{path} is not a Doomtable backup.")
    if schema.from_a_newer_release(migrations):
        raise Refusal("newer_backup", f"{path} was made by a newer release. Upgrade Doomtable to restore it.")


def _keep_the_present(progress: Progress) -> Path | None:
    if not ON_SQLITE:
        postgresql.require_unicode()
        postgresql.require_own_database()
    try:
        if engine.exists():
            finish_if_interrupted()
            if schema.applied():
                return back_up_before("restore", progress)
    except (sqlite3.Error, DatabaseError, Refusal) as error:
        if not (ON_SQLITE and sqlite.is_damage(error)):
            raise
    return _keep_the_wreck() if ON_SQLITE and sqlite.left_behind() else None


def _present_revocations() -> list[carrying.Row] | None:
    try:
        return carrying.read() if engine.exists() else None
    except DatabaseError as error:
        if not sqlite.is_damage(error):
            raise
        return None


def _keep_the_wreck() -> Path:
    connection.close()
    folder = free_name("before-restore-damaged", "")
    folder.mkdir(mode=0o700)
    sqlite.copy_as_it_lies(sqlite.path(), folder)
    (folder / _KEY).write_text(settings.SECRET_KEY, "utf-8")
    for file in folder.iterdir():
        put_in_place(file, file)
    return folder
