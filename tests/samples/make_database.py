"""Writes this release's sample database, as a backup: python -m tests.samples.make_database"""

import os
import tempfile
from pathlib import Path

from doomtable.boot import boot

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DOOMTABLE_DATA_DIR=folder, DOOMTABLE_SECRET_KEY="sample" * 6, DATABASE_URL="", REDIS_URL="")
        boot()
        from django.conf import settings

        from campaigns.access.credentials import issue_token
        from campaigns.backups.files import unreported
        from campaigns.backups.making import back_up_to
        from campaigns.founding import host_account
        from campaigns.models import Character
        from campaigns.roles import Role
        from tests.campaigns.archive.evening import play_an_evening
        from tests.campaigns.table import Table

        table = Table(slug="the-salt-road", title="The Salt Road", owner=host_account(), invite_code="sample")
        play_an_evening(table)
        table.gm.inventory_update(character_id="ysolde", add_equipment=["a black lantern"])
        issue_token(table.campaign, Role.GM, seed="gm")
        for hero in Character.objects.filter(slug__in=["ysolde", "bran"]):
            issue_token(table.campaign, Role.PLAYER, hero, seed=hero.slug)
        back_up_to(Path(__file__).with_name(f"database-{settings.VERSION}.backup"), unreported)
