"""The built-in narrator's tokens, on the machine that holds the database."""

from itertools import count

from django.utils.crypto import salted_hmac

from campaigns.access.credentials import digest, issue_token, token_from
from campaigns.models import Campaign, Revocation, Token
from campaigns.roles import Role
from campaigns.storage.database import writing
from doomtable import occupancy
from doomtable.commands.lookup import find_campaign

LABEL = "The built-in narrator"


def own_tokens(slug: str) -> tuple[str, str]:
    campaign = find_campaign(slug)
    with writing():
        tokens = _token(campaign, Role.NARRATOR), _token(campaign, Role.RUNTIME)
    occupancy.leave()
    return tokens


def _token(campaign: Campaign, role: Role) -> str:
    """Derived from the secret key, so that each start finds the same token until it is revoked, and none is stored."""
    for generation in count():
        seed = salted_hmac(__name__, f"{campaign.pk}:{role}:{generation}", algorithm="sha256").hexdigest()
        if not Revocation.objects.filter(digest=digest(token_from(seed))).exists():
            break
    if not Token.objects.filter(digest=digest(token_from(seed))).exists():
        issue_token(campaign, role, label=LABEL, seed=seed)
    return token_from(seed)
