"""Migrating the database as a command starts."""

import sys

from django.conf import settings
from django.core.management import call_command

from campaigns.backups import carrying, postgresql, schema
from campaigns.backups.making import back_up_before
from campaigns.search.index import build_missing
from campaigns.storage.vendor import ON_SQLITE
from doomtable import occupancy
from doomtable.progress import progress
from rules_engine.refusal import Refusal

_IN_USE = "This release must upgrade the database, which an older server or command is using. Stop that first."


def bring_up_to_date() -> None:
    if not ON_SQLITE:
        postgresql.require_unicode()
    applied = schema.applied()
    if unknown := schema.from_a_newer_release(applied):
        raise Refusal(
            "newer_database",
            f"The database is from a newer release than this one, {settings.VERSION}: it has {unknown[-1]}. Upgrade "
            "Doomtable, or use 'doomtable restore FILE' with a backup from before that release.",
        )
    if schema.is_behind():
        with occupancy.alone(otherwise=_IN_USE):
            _migrate(has_data=("campaigns", "0001_initial") in applied)
    # These follow the last migration, and it or a restore may have been killed in between.
    build_missing()
    carrying.take_in()


def _migrate(*, has_data: bool) -> None:
    if has_data:
        with progress("Backing up before the upgrade") as report:
            copy = back_up_before("upgrade", report)
        print(f"Upgrading the database. It is backed up in {copy}", file=sys.stderr)
    call_command("migrate", interactive=False, verbosity=int(has_data), stdout=sys.stderr)
