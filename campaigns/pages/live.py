"""A page that follows the game. It is drawn by the same view and templates on first load and after every change."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from urllib.parse import quote, unquote

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.access.callers import Caller
from campaigns.calls.call import Call
from campaigns.narration.presence import presence_at
from campaigns.pages.frame import Context, frame_context
from campaigns.pages.seats import View, looking, seated

EVENTS_SHOWN = 30
DICE_IN_TRAY = (4, 6, 8, 10, 12, 20, 100)


def live_page(template: str, guard: Callable[[View], View] = seated) -> Callable[[Callable[..., Context]], View]:
    """Make a view of `context_for(request, call, **url_parts)`, which sees the campaign as of one moment."""

    def decorate(context_for: Callable[..., Context]) -> View:
        @require_safe
        @never_cache
        @guard
        @wraps(context_for)
        def view(request: HttpRequest, caller: Caller, **parts: Any) -> HttpResponse:
            with looking(caller) as call:
                context = frame_context(request, call) | _prompts(call)
                context["narrator"] = presence_at(campaign_id=caller.campaign_id)
                context |= _feed_context(request, call, previewing=context["previewing"])
                return render(request, template, context | context_for(request, call, **parts))

        return view

    return decorate


def is_refresh(request: HttpRequest) -> bool:
    return "Doomtable-Refresh" in request.headers


def opened_parts(request: HttpRequest) -> set[str]:
    """The ids of the dialogs and folds that the reader has open, or has left something in."""
    return set(unquote(request.headers.get("Doomtable-Opened", "")).split())


def _prompts(call: Call) -> Context:
    own = call.own_character()
    return {"paused": call.campaign.paused} | (
        {
            "my_requests": [each for each in call.audience.requests(call.live) if each.character_id == own.id],
            "my_offers": [each for each in call.audience.offers(call.live) if each.character_id == own.id],
            "purse": own.coins,
        }
        if own
        else {}
    )


def _feed_context(request: HttpRequest, call: Call, *, previewing: bool) -> Context:
    own = call.own_character()
    context = {
        "tray": DICE_IN_TRAY,
        "companions": [each for each in call.game.party.values() if each is not own and call.live.seat_of(each)],
        "has_history": call.campaign.last_seq > EVENTS_SHOWN,
    }
    if is_refresh(request):
        return context  # The socket has already brought this page its entries.
    query = f"epoch={call.campaign.epoch}{'&as=player' * previewing}"
    recent = call.audience.log(call.campaign.pk).order_by("-seq")[:EVENTS_SHOWN]
    return context | {
        "events": call.audience.events(recent),
        "since": call.campaign.last_seq,
        "kept": EVENTS_SHOWN,
        "socket": f"/ws/campaigns/{quote(call.campaign.slug)}/feed/?{query}",
    }
