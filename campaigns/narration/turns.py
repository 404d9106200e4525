"""What each of the narrator's turns used, and how it ended."""

from typing import Annotated
from uuid import UUID

from pydantic import BaseModel, Field

from campaigns.access.callers import Caller
from campaigns.models import NarratorTurn
from campaigns.narration.lease import require_lease
from campaigns.narration.notices import announce_failure
from campaigns.storage.database import writing_to

Count = Annotated[int, Field(ge=0, lt=2**31)]

_RECORDED = {"since", "attempt", "steps", "calls", "input_tokens", "output_tokens", "seconds"}


class TurnProgress(BaseModel):
    holder: UUID
    key: UUID
    since: Count
    attempt: Count = 1
    steps: Count = 0
    calls: Count = 0
    input_tokens: Count = 0
    output_tokens: Count = 0
    seconds: float = Field(0, ge=0, allow_inf_nan=False)
    ending: NarratorTurn.Ending | None = None
    told: bool = Field(False, description="Its narration has been posted.")
    sets_aside: Count = Field(0, description="A table_read cursor, up to which a failed turn gives up answering.")


def record(caller: Caller, progress: TurnProgress) -> None:
    """Begin a turn, update it or end it. Once it has ended nothing more is recorded, so a report may be sent twice."""
    with writing_to(caller.campaign_id) as campaign:
        lease = require_lease(campaign, progress.holder)
        turns = NarratorTurn.objects.filter(campaign=campaign)
        if turns.filter(key=progress.key).exclude(ending="").exists():
            return
        fields = progress.model_dump(include=_RECORDED) | {"model": lease.title, "ending": progress.ending or ""}
        turn, begun = turns.update_or_create(campaign=campaign, key=progress.key, defaults=fields)
        if begun:
            turns.filter(pk__in=turns.order_by("-pk").values("pk")[NarratorTurn.KEPT :]).delete()
        lease.thinking = not (progress.ending or progress.told)
        lease.save(update_fields=["thinking"])
        if turn.failed:
            announce_failure(caller, turn, told=progress.told, sets_aside=progress.sets_aside)
