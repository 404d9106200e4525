"""Tokens, sign-in links and invites. Only a digest of a token or link is stored."""

import hashlib
import secrets

from django.conf import settings
from django.utils import timezone

from campaigns.models import Campaign, Character, Player, Revocation, SignInLink, Token
from campaigns.models.campaign import new_invite_code
from campaigns.roles import Role
from campaigns.storage.database import writing_to


def digest(secret: str) -> str:
    # A fast hash is enough: the secrets are random, so there is nothing to guess.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue_token(
    campaign: Campaign, role: Role, character: Character | None = None, *, label: str = "", seed: str = ""
) -> str:
    """A player's token with no character takes a new seat, from which to create one."""
    secret = token_from(seed or secrets.token_urlsafe(32))
    with writing_to(campaign.pk):
        player = _seat_for(campaign, character, label) if role is Role.PLAYER else None
        Token.objects.create(campaign=campaign, role=role, player=player, label=label, digest=digest(secret))
    return secret


def token_from(seed: str) -> str:
    return f"dt_{seed}"


def revoke_token(token: Token) -> None:
    with writing_to(token.campaign_id):
        Token.objects.filter(pk=token.pk, revoked_at=None).update(revoked_at=timezone.now())
        remember_revoked(Revocation.Kind.TOKEN, token.digest)


def issue_sign_in_link(campaign: Campaign, character: Character | None = None) -> str:
    """A link that works once: for the character's player, or with no character for the GM."""
    return issue_link_for(campaign, _seat_for(campaign, character) if character else None, secrets.token_urlsafe(24))


def issue_link_for(campaign: Campaign, player: Player | None, secret: str) -> str:
    SignInLink.objects.create(campaign=campaign, player=player, digest=digest(secret))
    return sign_in_link(secret)


def sign_in_link(secret: str) -> str:
    return link_to("sign-in", secret)


def invite_link(campaign: Campaign) -> str:
    return link_to("join", campaign.invite_code)


def link_to(*path: object) -> str:
    """Not by `reverse`, which would have a command import every view in order to print one link."""
    return "/".join(map(str, [settings.PUBLIC_URL, *path, ""]))


def change_invite(campaign: Campaign) -> None:
    with writing_to(campaign.pk) as stored:
        campaign.invite_code = new_invite_code()
        campaign.save(update_fields=["invite_code"])
        remember_replaced(Revocation.Kind.INVITE, stored.invite_code, campaign.invite_code)


def remember_revoked(kind: Revocation.Kind, its_digest: str, successor: str = "") -> None:
    Revocation.objects.bulk_create(
        [Revocation(kind=kind, digest=its_digest, successor=successor)], ignore_conflicts=True
    )


def remember_replaced(kind: Revocation.Kind, old: str, new: str) -> None:
    Revocation.objects.filter(kind=kind, successor=old).update(successor=new)
    remember_revoked(kind, digest(old), new)


def _seat_for(campaign: Campaign, character: Character | None, name: str = "") -> Player:
    if character is None:
        return Player.objects.create(campaign=campaign, name=name or "A player")
    name = name or f"{character.name[:100]}'s player"
    return Player.objects.get_or_create(campaign=campaign, character=character, defaults={"name": name})[0]
