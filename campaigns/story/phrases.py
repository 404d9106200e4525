"""What facts and hooks share: a call names them by quoting them."""

import difflib
from collections.abc import Sequence
from typing import Any, TypeVar

from django.db.models import Q, QuerySet

from campaigns.audiences.listing import CUT
from campaigns.calls.call import Call
from campaigns.models import Fact, StoryHook
from campaigns.storage.compiled_values import CompiledValues
from rules_engine.refusal import BadArgument

P = TypeVar("P", Fact, StoryHook)

SUGGESTIONS_SEARCHED = 60
COMPARED_LENGTH = 200


def standing(call: Call, model: type[P], text: str) -> QuerySet[P]:
    return model.objects.filter(campaign=call.campaign, key=model.key_for(text), current=True)


def quoted(call: Call, model: type[P], text: str) -> QuerySet[P]:
    """Like `standing`, but a text that a digest cut short also names the only phrase that begins so."""
    if text.endswith(CUT) and (opening := text.removesuffix(CUT)):
        alike = model.objects.filter(campaign=call.campaign, current=True, text__istartswith=opening)
        if len(keys := alike.values_list("key", flat=True).distinct()[:2]) == 1:
            return alike.filter(key=keys[0])
    return standing(call, model, text)


def add(call: Call, model: type[P], text: str, **columns: Any) -> None:
    number = call.campaign.session_number
    call.changes.create(
        model(campaign=call.campaign, text=text, key=model.key_for(text), session_number=number, **columns)
    )


@CompiledValues
def _recent(model: type[P], campaign_id: int, condition: Q) -> QuerySet[P, tuple[str]]:
    phrases = model.objects.filter(condition, campaign=campaign_id, current=True)
    return phrases.order_by("-pk").values_list("text")[:SUGGESTIONS_SEARCHED]


def resembling(call: Call, model: type[P], text: str, *, likeness: float, **among: Any) -> list[str]:
    recent = [each for (each,) in _recent(model, call.campaign.pk, Q(**among))]
    by_opening: dict[Sequence[str], str] = {tuple(each[:COMPARED_LENGTH].casefold().split()): each for each in recent}
    words = tuple(text[:COMPARED_LENGTH].casefold().split())
    return [by_opening[each] for each in difflib.get_close_matches(words, by_opening, n=2, cutoff=likeness)]


def misquoted(call: Call, model: type[P], kind: str, text: str) -> BadArgument:
    nearest = resembling(call, model, text, likeness=0.3)
    return BadArgument(
        f"unknown_{kind}",
        f"No current {kind} reads {text!r}.",
        *(f"Did you mean: {each}" for each in nearest),
        "Quote it as campaign_status or recall gives it.",
    )
