from django.db.models import Q, QuerySet

from campaigns.access.credentials import digest, issue_token, revoke_token
from campaigns.models import Token
from campaigns.paging import whole_number
from campaigns.roles import Role
from doomtable.commands.lookup import find_campaign, find_character
from rules_engine.refusal import BadArgument


def create(slug: str, role: str, character: str | None) -> None:
    campaign = find_campaign(slug)
    if character and role != Role.PLAYER:
        raise BadArgument("conflicting_arguments", "Only a player's token is tied to a character.")
    print(issue_token(campaign, Role(role), find_character(campaign, character)))


def list_all(slug: str | None) -> None:
    for token in _tokens(slug).select_related("campaign", "player__character").order_by("pk"):
        character = token.player and token.player.character
        state = "revoked" if token.revoked_at else "active"
        made = f"{token.created_at:%Y-%m-%d}"
        plays = character.slug if character else "-"
        print(token.pk, token.campaign.slug, token.role, plays, made, state, token.label or "-", sep="\t")


def revoke(slug: str | None, token: str) -> None:
    which = Q(pk=number) if (number := whole_number(token)) else Q(digest=digest(token.strip()))
    found = _tokens(slug).filter(which).first()
    if found is None:
        raise BadArgument("unknown_token", "There is no such token. See 'doomtable token list'.")
    revoke_token(found)


def _tokens(slug: str | None) -> QuerySet[Token]:
    return Token.objects.filter(campaign=find_campaign(slug)) if slug else Token.objects.all()
