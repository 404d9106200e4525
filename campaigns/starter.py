"""A small adventure to begin with, played in through the same tools as any other."""

import tomllib
from importlib.resources import files

from campaigns.access import Caller
from campaigns.commit import call_tool
from campaigns.models import Campaign
from campaigns.roles import Role

STARTER_TITLE = "The Drowned Bell"


def play_in_starter(campaign: Campaign) -> None:
    gm = Caller(campaign.pk, Role.GM, user_id=campaign.owner_id)
    for step in tomllib.loads((files("campaigns") / "starter.toml").read_text("utf-8"))["step"]:
        call_tool(gm, step.pop("tool"), step)
