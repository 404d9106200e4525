from campaigns.access.credentials import invite_link, issue_sign_in_link
from doomtable.commands.lookup import find_campaign, find_character


def link(slug: str, gm: bool, character: str | None) -> None:
    campaign = find_campaign(slug)
    personal = gm or character is not None
    print(issue_sign_in_link(campaign, find_character(campaign, character)) if personal else invite_link(campaign))
