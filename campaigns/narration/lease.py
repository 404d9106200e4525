"""One narrator to a campaign, whichever machines they run on."""

from datetime import datetime, timedelta
from uuid import UUID

from django.utils import timezone
from pydantic import BaseModel, Field

from campaigns.access.callers import Caller
from campaigns.models import Campaign, NarratorLease, NarratorTurn
from campaigns.models.narration import MAX_TITLE_LENGTH
from campaigns.narration.notices import announce_arrival
from campaigns.storage.database import writing_to
from rules_engine.refusal import Refusal

MAX_SECONDS = 60


class Claim(BaseModel):
    holder: UUID
    title: str = Field(min_length=1, max_length=MAX_TITLE_LENGTH, pattern=r"^\P{C}+$")
    seconds: float = Field(ge=0, le=MAX_SECONDS, description="0 gives the lease up.")


class LastTurn(BaseModel):
    since: int
    attempt: int
    ending: str
    failed: bool


class Standing(BaseModel):
    held: bool
    title: str
    expires_at: datetime
    paused: bool
    last_seq: int
    epoch: str
    last_turn: LastTurn | None


def claim(caller: Caller, wish: Claim) -> Standing:
    """Take the lease, renew it or give it up, unless it is another's."""
    with writing_to(caller.campaign_id) as campaign:
        turns = NarratorTurn.objects.filter(campaign=campaign)
        lease = NarratorLease.objects.filter(campaign=campaign).first() or NarratorLease(campaign=campaign)
        vacant = lease.pk is None or not lease.live
        if vacant and lease.holder != wish.holder:
            lease.holder, lease.title, lease.thinking = wish.holder, wish.title, False
            turns.filter(ending="").update(ending=NarratorTurn.Ending.INTERRUPTED)
            if not campaign.paused:
                announce_arrival(caller)
                campaign.refresh_from_db(fields=["last_seq"])
        if held := lease.holder == wish.holder:
            lease.expires_at = timezone.now() + timedelta(seconds=wish.seconds)
            lease.save()
        last = turns.order_by("pk").last()
    return Standing(
        held=held,
        title=lease.title,
        expires_at=lease.expires_at,
        paused=campaign.paused,
        last_seq=campaign.last_seq,
        epoch=campaign.epoch,
        last_turn=last and LastTurn.model_validate(last, from_attributes=True),
    )


def require_lease(campaign: Campaign, holder: UUID) -> NarratorLease:
    """One that has lapsed still counts until another takes it, so that a restart of the server costs no turn."""
    lease = NarratorLease.objects.filter(campaign=campaign).first()
    if lease is None or lease.holder != holder:
        taker = lease.title if lease else "Nobody"
        raise Refusal("lease_lost", f"{taker} is now narrating {campaign.slug}.", "Stop narrating.")
    return lease
