from pathlib import Path

from campaigns.archive.exporting import save_export
from campaigns.archive.importing import open_export
from campaigns.founding import host_account
from doomtable.commands.accounts import find_account
from doomtable.commands.lookup import find_campaign
from doomtable.progress import progress


def export(slug: str, file: str) -> None:
    campaign = find_campaign(slug)
    with progress("Exporting") as report:
        save_export(campaign.pk, Path(file).expanduser(), report)


def import_file(file: str, gm: str | None) -> None:
    named = None if gm is None else find_account(gm)
    with progress("Importing") as report:
        campaign = open_export(Path(file).expanduser(), lambda: named or host_account(), report)
    print(campaign.slug)
