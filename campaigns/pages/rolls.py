"""The box in which anyone at the table types a roll. The result comes back through the feed, as for everyone else."""

import secrets
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns.access import Caller
from campaigns.commit import call_tool
from campaigns.pages.seats import seated
from campaigns.roles import REFEREES
from rules_engine.refusal import Refusal


def roll_box(caller: Caller) -> dict[str, Any]:
    """Each box carries a new key, so that a form which is sent again after a lost reply rolls once."""
    return {"roll_key": secrets.token_urlsafe(12), "may_roll_in_secret": caller.role in REFEREES}


@require_POST
@seated
def roll(request: HttpRequest, caller: Caller) -> HttpResponse:
    typed = {"expression": request.POST.get("expression", ""), "secret": request.POST.get("secret")}
    problem = None
    try:
        call_tool(caller, "dice_roll", typed, idempotency_key=request.POST.get("key"))
    except Refusal as refusal:
        resent = refusal.code == "idempotency_key_reused"
        problem = "Your last roll did reach the table. Press Roll again for this one." if resent else refusal.message
    return render(request, "campaigns/parts/roll_box.html", roll_box(caller) | {"problem": problem})
