from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import caller_from_session
from campaigns.refusals import NotFound, Unauthenticated


def seated(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Let in only those with a place at the table in the URL, and give the view their `Caller` for its slug."""

    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **parts: Any) -> HttpResponse:
        try:
            caller = caller_from_session(request.user, request.session, slug)
        except (Unauthenticated, NotFound) as refusal:
            problem = {"problem": "You have no seat at this table on this device."}
            return render(request, "campaigns/shut_out.html", problem, status=404 if type(refusal) is NotFound else 403)
        return view(request, caller, **parts)

    return guarded
