from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request

from campaigns.access.callers import Caller, caller_from_session
from campaigns.access.throttling import admit_token


class CallerAuthentication(SessionAuthentication):
    """Puts the `Caller` in `request.auth`, from a bearer token or else a browser's session."""

    def authenticate(self, request: Request) -> tuple[None, Caller]:
        slug = request.parser_context["kwargs"]["slug"] if request.parser_context else ""
        if authorization := request.META.get("HTTP_AUTHORIZATION"):
            return None, admit_token(authorization, slug, request.META["REMOTE_ADDR"])
        caller = caller_from_session(request._request.user, request.session, slug)
        # The check looks for a form field. Left to itself it would use up the body, or have DRF parse it.
        request.body  # noqa: B018
        self.enforce_csrf(request._request)  # type: ignore[arg-type]
        return None, caller


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = CallerAuthentication
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: Any) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer"}
