"""The limits on guessing, as they apply to pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.conf import settings
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse

from campaigns.access.credentials import digest
from campaigns.access.throttling import LINKS, PASSWORDS_BY_ACCOUNT, PASSWORDS_BY_ADDRESS, attempt, network_of
from campaigns.pages.seats import turned_down
from campaigns.refusals import TooMany

KNOWN_DEVICE_COOKIE = "doomtable_device"

View = Callable[..., HttpResponse]


def throttled_link(view: View) -> View:
    """For a view that answers 404 to a wrong link."""

    @wraps(view)
    def guarded(request: HttpRequest, **parts: Any) -> HttpResponse:
        address = request.META.get("REMOTE_ADDR", "")
        try:
            with attempt("link", address, (LINKS, network_of(address))) as tried:
                response = view(request, **parts)
                tried.right = response.status_code != 404
        except TooMany as refusal:
            return _too_many(request, refusal)
        return response

    return guarded


def throttled_login(view: Callable[..., Any]) -> View:
    """For a sign-in form, which redirects once the password is right."""

    @wraps(view)
    def guarded(request: HttpRequest) -> HttpResponse:
        if request.method not in ("POST", "PUT"):  # Django's form views treat a PUT as a POST.
            return cast(HttpResponse, view(request))
        address = request.META.get("REMOTE_ADDR", "")
        account = _account_key(request.POST.get("username", ""))
        # A device that has signed in before has a count of its own, which strangers cannot use up.
        known = request.get_signed_cookie(KNOWN_DEVICE_COOKIE, None) == account
        counts = (PASSWORDS_BY_ADDRESS, network_of(address)), (PASSWORDS_BY_ACCOUNT, f"{account}:{known}")
        try:
            with attempt("password", address, *counts) as tried:
                response = view(request)
                tried.right = response.status_code == 302
        except TooMany as refusal:
            return _too_many(request, refusal)
        return remember_device(request, response) if tried.right else response

    return guarded


def remember_device(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    response.set_signed_cookie(
        KNOWN_DEVICE_COOKIE,
        _account_key(request.user.get_username()),
        max_age=settings.SESSION_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _account_key(typed: str) -> str:
    """Every spelling that the form takes for one name. A longer one belongs to nobody."""
    return digest(User.normalize_username(typed.strip()[:150]))


def _too_many(request: HttpRequest, refusal: TooMany) -> HttpResponse:
    response = turned_down(request, f"{refusal.message} {refusal.next_steps[0]}", status=429)
    response["Retry-After"] = refusal.retry_after
    return response
