from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        from campaigns.access import revocations

        revocations.watch()
        post_migrate.connect(_after_the_last_migration, sender=self)


def _after_the_last_migration(**signal: Any) -> None:
    """Both need today's models. A migration that deletes the passages thereby renews them."""
    from campaigns.backups import carrying, schema
    from campaigns.search.index import build_missing

    if not schema.is_behind():
        build_missing()
        carrying.take_in()
