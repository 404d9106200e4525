"""How a database's migrations compare with this release's."""

from collections.abc import Iterable

from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

Migration = tuple[str, str]


def applied() -> list[Migration]:
    return sorted(MigrationRecorder(connection).applied_migrations())


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def from_a_newer_release(migrations: Iterable[Migration]) -> list[str]:
    loader = MigrationLoader(None)
    known = {*loader.disk_migrations, *(old for each in loader.disk_migrations.values() for old in each.replaces)}
    return [f"{app}.{name}" for app, name in migrations if app in loader.migrated_apps and (app, name) not in known]
