from django.db.models import Q

from campaigns.credentials import digest, issue_token, revoke_token
from campaigns.models import Token
from campaigns.roles import Role
from doomtable.commands.lookup import find_campaign, find_character
from rules_engine.refusal import BadArgument


def create(slug: str, role: str, character: str | None) -> None:
    campaign = find_campaign(slug)
    if character and role != Role.PLAYER:
        raise BadArgument("conflicting_arguments", "Only a player's token is tied to a character.")
    print(issue_token(campaign, Role(role), find_character(campaign, character)))


def list_all(slug: str) -> None:
    for token in Token.objects.filter(campaign=find_campaign(slug)).select_related("player__character").order_by("pk"):
        character = token.player and token.player.character
        state = "revoked" if token.revoked_at else "active"
        print(f"{token.pk}\t{token.role}\t{character.slug if character else '-'}\t{token.created_at:%Y-%m-%d}\t{state}")


def revoke(slug: str, token: str) -> None:
    which = Q(pk=int(token)) if token.isdecimal() and len(token) < 18 else Q(digest=digest(token.strip()))
    found = Token.objects.filter(which, campaign=find_campaign(slug)).first()
    if found is None:
        raise BadArgument("unknown_token", f"That campaign has no such token. See 'doomtable token list {slug}'.")
    revoke_token(found)
