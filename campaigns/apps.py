from typing import Any

from django.apps import AppConfig
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns.access import revocations

        revocations.watch()
        post_migrate.connect(_index_campaigns, sender=self)


def _index_campaigns(**signal: Any) -> None:
    """Indexing needs today's models, so it waits for the last migration. One that deletes the passages renews them."""
    from campaigns.search.index import build_missing

    executor = MigrationExecutor(connection)
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        build_missing()
