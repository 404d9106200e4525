"""The live pages. Each renders whole, or for htmx just the part that follows the game."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.access import Caller
from campaigns.call import Call
from campaigns.credentials import invite_link
from campaigns.database import reading
from campaigns.models import Campaign, RefusedCall
from campaigns.pages.rolls import roll_box
from campaigns.pages.seats import seated
from campaigns.roles import Role
from rules_engine.dice.source import SecureDice
from rules_engine.refusal import Refusal

EVENTS_SHOWN = 40

Context = dict[str, Any]


@require_safe
@never_cache
@seated
def table(request: HttpRequest, caller: Caller) -> HttpResponse:
    def context(call: Call) -> Context:
        status = call.audience.status(call.live)
        shown: Context = {
            "status": status,
            "resting_party": [member for member in status.party if member.id not in status.combat.order],
            "bystanders": [npc for npc in status.npcs if npc.id not in status.combat.order],
        }
        if call.caller.role is Role.GM:
            shown["invite"] = invite_link(call.campaign)
            shown["refusals"] = list(RefusedCall.objects.filter(campaign=call.campaign).order_by("-pk"))
        return shown

    return _live_page(request, caller, "table", context)


@require_safe
@never_cache
@seated
def sheet(request: HttpRequest, caller: Caller, character_id: str) -> HttpResponse:
    def context(call: Call) -> Context:
        try:
            return {"sheet": call.audience.sheet(call.live, call.character(character_id))}
        except Refusal:
            raise Http404 from None

    return _live_page(request, caller, "sheet", context)


def _live_page(request: HttpRequest, caller: Caller, name: str, context_for: Callable[[Call], Context]) -> HttpResponse:
    part_only = bool(request.htmx)  # type: ignore[attr-defined]
    with reading():
        call = Call(caller, Campaign.objects.get(pk=caller.campaign_id), SecureDice())
        own = call.own_character()
        context = context_for(call) | {
            "slug": call.campaign.slug,
            "title": call.campaign.title,
            "own_id": own and own.id,
        }
        if not part_only:
            recent = call.audience.log(caller.campaign_id).order_by("-seq")[:EVENTS_SHOWN]
            context |= {"events": call.audience.events(recent), "since": call.campaign.last_seq, "kept": EVENTS_SHOWN}
            context |= roll_box(caller)
    return render(request, f"campaigns/parts/{name}.html" if part_only else f"campaigns/{name}.html", context)
