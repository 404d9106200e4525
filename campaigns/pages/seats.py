from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.gzip import gzip_page

from campaigns.access.callers import Caller, caller_from_session, keeping_seats
from campaigns.calls.call import Call
from campaigns.models import Campaign
from campaigns.refusals import NotFound, Unauthenticated
from campaigns.roles import Role
from campaigns.storage.database import reading
from rules_engine.dice.source import SecureDice

View = Callable[..., HttpResponse]


def seated(view: View) -> View:
    """Let in only those with a place at the table in the URL, and give the view their `Caller` for its slug.

    With `?as=player`, a GM reads the page as a player would.
    """

    @gzip_page
    @wraps(view)
    def guarded(request: HttpRequest, slug: str, **parts: Any) -> HttpResponse:
        try:
            caller = caller_from_session(request.user, request.session, slug)
        except (Unauthenticated, NotFound) as refusal:
            status = 404 if type(refusal) is NotFound else 403
            return shut_out(request, "You have no seat at this table on this device.", status=status)
        if caller.role is Role.GM and request.method == "GET" and request.GET.get("as") == "player":
            caller = caller.as_onlooker()
        return view(request, caller, **parts)

    return guarded


def gm_only(view: View) -> View:
    @never_cache
    @seated
    @wraps(view)
    def guarded(request: HttpRequest, caller: Caller, **parts: Any) -> HttpResponse:
        if caller.role is not Role.GM:
            return shut_out(request, "This page is the GM's.", status=403)
        return view(request, caller, **parts)

    return guarded


def keeps_seats(view: Callable[..., Any]) -> View:
    """For a view that signs a GM in or out. Only the GMs of this device's seats could give them back."""

    @wraps(view)
    def keeping(request: HttpRequest, **parts: Any) -> HttpResponse:
        with keeping_seats(request.session):
            response: HttpResponse = view(request, **parts)
        return response

    return keeping


@contextmanager
def looking(caller: Caller) -> Iterator[Call]:
    """The campaign as of one moment, to read and not to change."""
    with reading():
        yield Call(caller, Campaign.objects.get(pk=caller.campaign_id), SecureDice())


def shut_out(request: HttpRequest, problem: str, *, status: int) -> HttpResponse:
    """For a visitor whom a new link could help."""
    return render(request, "campaigns/shut_out.html", {"problem": problem}, status=status)


def turned_down(request: HttpRequest, problem: str, *, status: int) -> HttpResponse:
    return render(request, "campaigns/refused.html", {"problem": problem}, status=status)
