import os

import django
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor


def boot() -> None:
    """Start Django and bring the database up to date, so that any command can be the first ever run."""
    # The database and its backups hold every secret, and their folder may be one that others can read.
    os.umask(0o077)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "doomtable.settings")
    django.setup()
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        call_command("migrate", interactive=False, verbosity=0)
