"""What the server prints once it is listening."""

import shlex
import sys
from pathlib import Path

import segno
from django.conf import settings

from campaigns.access.client_config import stdio_config
from campaigns.access.credentials import invite_link, issue_sign_in_link, issue_token
from campaigns.founding import create_campaign, host_account
from campaigns.models import Campaign
from campaigns.roles import Role
from campaigns.starter import STARTER_TITLE, play_in_starter
from campaigns.storage.database import writing


def welcome(*, local_url: str, qr_code: bool) -> None:
    print(f"Doomtable is running at {settings.PUBLIC_URL}\nIts data is in {settings.DATA_DIR}\n")
    if (campaign := _first_run(local_url)) is None:
        campaign = Campaign.objects.latest("pk")
        _reminders()
    if qr_code:
        print(f"Players on this network can scan this to join {campaign.title}:")
        segno.make(invite_link(campaign)).terminal(compact=True, border=2)
    print("Press Ctrl+C to stop.", flush=True)


def _first_run(local_url: str) -> Campaign | None:
    with writing():
        if Campaign.objects.exists():
            return None
        campaign = create_campaign(STARTER_TITLE, host_account())
        play_in_starter(campaign)
        gm_link = issue_sign_in_link(campaign)
        token = issue_token(campaign, Role.NARRATOR, label="Printed at the first run")
    print(f"A starter campaign is ready: {campaign.title} ({campaign.slug})\n")
    print(f"The GM's link, which works once:\n  {gm_link}\n")
    print(f"The players' invite:\n  {invite_link(campaign)}\n")
    print("For an AI narrator, paste this into your MCP client's config. Its token is not shown again.")
    print(stdio_config(local_url, token), end="\n\n")
    return campaign


def _reminders() -> None:
    program = shlex.quote(str(Path(sys.executable).with_name("doomtable")))
    slugs = list(Campaign.objects.order_by("pk").values_list("slug", flat=True))
    slug = slugs[0] if len(slugs) == 1 else "SLUG"
    print(f"Campaigns: {', '.join(slugs)}\n")
    print(f"A new link for the GM:  {program} link {slug} --gm")
    print(f"The players' invite:    {program} link {slug}")
    print(f"A narrator's token:     {program} token create {slug} --role narrator\n")
