"""The one view through which any page calls a tool. What the call did comes back through the feed, as for everyone."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_POST

from campaigns import tools
from campaigns.access.callers import Caller
from campaigns.calls.commit import call_tool
from campaigns.pages.fields import LINES, arguments_from
from campaigns.pages.seats import seated
from campaigns.roles import Role
from rules_engine.black_sword.harm import read_amount
from rules_engine.calls.loose import require_short
from rules_engine.refusal import BadArgument, Refusal

_AMOUNTS = ("damage", "heal")
_IN_PLAIN_WORDS = {
    "idempotency_key_reused": "Your earlier try did reach the table. Press again to send this as well.",
}


@require_POST
@seated
def act(request: HttpRequest, caller: Caller, tool: str) -> HttpResponse:
    context: dict[str, Any]
    try:
        arguments = arguments_from(request.POST, tools.find(tool, caller.role).schema(caller.role))
        key, moment = map(request.headers.get, ("Idempotency-Key", "Doomtable-Moment"))
        send = partial(call_tool, caller, tool, moment=moment)
        if caller.role is Role.GM and (each := request.GET.get("each", "")) in arguments:
            result = _send_for_each(send, arguments, each, key)
        else:
            result = send(arguments, idempotency_key=key)
        context = {"result": result, "shown": "show" in request.GET}
    except Refusal as refusal:
        if field := _unreadable_amount(refusal, request.POST):
            context = {"problem": "Give a number or dice, such as 3 or 2d6.", "field": field}
        else:
            field = _field_at_fault(refusal, request.POST)
            context = {"problem": _for_people(refusal, field), "field": field}
    response = render(request, "campaigns/parts/outcome.html", context)
    response["Doomtable-Outcome"] = "refused" if "problem" in context else "done"
    return response


def _send_for_each(
    send: Callable[..., object], arguments: dict[str, Any], each: str, key: str | None
) -> dict[str, Any]:
    """One who cannot be asked does not hold up the rest, so it is a refusal only if all are refused."""
    ids = str(arguments[each]).split()
    require_short(ids, each)
    refusals = []
    for number, one in enumerate(ids):
        try:
            send(arguments | {each: one}, idempotency_key=key and f"{key}-{number}")
        except Refusal as refusal:
            refusals.append(refusal)
    if len(refusals) == len(ids):
        raise refusals[0]
    return {"warnings": [refusal.message for refusal in refusals]}


def _unreadable_amount(refusal: Refusal, form: QueryDict) -> str:
    """The dice parser speaks of positions in an expression, and does not know which field it was reading."""
    if isinstance(refusal, BadArgument) and not refusal.argument:
        for name in _AMOUNTS:
            try:
                read_amount(form.get(name, "").strip() or "0")
            except Refusal:
                return name
    return ""


def _field_at_fault(refusal: Refusal, form: QueryDict) -> str:
    """The field that the refusal names or quotes, or else the only one that could be at fault."""
    path = refusal.argument or ""
    if named := [name for name in form if f"{path}.".startswith(f"{name.removesuffix(LINES).lstrip('-')}.")]:
        return named[0]
    filled = {name: text.strip() for name, texts in form.lists() for text in texts if text.strip()}
    if quoted := [name for name, text in filled.items() if repr(text) in refusal.message]:
        return quoted[0]
    return next(iter(filled)) if len(filled) == 1 and isinstance(refusal, BadArgument) else ""


def _for_people(refusal: Refusal, field: str) -> str:
    if field and refusal.code == "missing_argument":
        return "Fill this in."
    message = _IN_PLAIN_WORDS.get(refusal.code, refusal.message)
    if field and refusal.argument:
        message = re.sub(rf"^{re.escape(refusal.argument)}: (.)", lambda found: found[1].upper(), message)
    return message
