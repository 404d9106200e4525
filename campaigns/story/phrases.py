"""What facts and hooks share: a call names them by quoting them."""

import difflib
from typing import Any, TypeVar

from django.db.models import QuerySet

from campaigns.call import Call
from campaigns.models import Fact, StoryHook
from rules_engine.refusal import BadArgument

P = TypeVar("P", Fact, StoryHook)

SUGGESTIONS_SEARCHED = 60
COMPARED_LENGTH = 200


def standing(call: Call, model: type[P], text: str) -> QuerySet[P]:
    return model.objects.filter(campaign=call.campaign, key=model.key_for(text), current=True)


def add(call: Call, model: type[P], text: str, **columns: Any) -> None:
    number = call.campaign.session_number
    call.changes.create(
        model(campaign=call.campaign, text=text, key=model.key_for(text), session_number=number, **columns)
    )


def misquoted(call: Call, model: type[P], kind: str, text: str) -> BadArgument:
    recent = model.objects.filter(campaign=call.campaign, current=True).order_by("-pk")[:SUGGESTIONS_SEARCHED]
    by_opening = {phrase.text[:COMPARED_LENGTH]: phrase.text for phrase in recent}
    nearest = difflib.get_close_matches(text[:COMPARED_LENGTH], by_opening, n=2, cutoff=0.4)
    return BadArgument(
        f"unknown_{kind}",
        f"No current {kind} reads {text!r}.",
        *(f"Did you mean: {by_opening[opening]}" for opening in nearest),
        "Quote it as campaign_status gives it.",
    )
