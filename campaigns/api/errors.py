from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from rest_framework.exceptions import APIException
from rest_framework.response import Response

from campaigns.refusals import NotFound, Unauthenticated, refusal_body
from rules_engine.refusal import BadArgument, Forbidden, Refusal

_STATUS: dict[type[Refusal], int] = {BadArgument: 400, Unauthenticated: 401, Forbidden: 403, NotFound: 404}
RULE_STATUS = 409


def answer_with_refusal(error: Exception, context: dict[str, Any]) -> Response | None:
    """Whatever turns a request away, the caller reads the same shape."""
    if isinstance(error, Refusal):
        refusal, status = error, next((code for kind, code in _STATUS.items() if isinstance(error, kind)), RULE_STATUS)
    elif isinstance(error, RequestDataTooBig):
        limit = f"A request is at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes."
        refusal, status = Refusal("too_large", limit, "Split it into several calls."), 413
    elif isinstance(error, APIException):
        refusal, status = Refusal(error.default_code, str(error.detail), "See /api/docs/."), error.status_code
    else:
        return None
    headers = {"WWW-Authenticate": "Bearer"} if status == 401 else None
    return Response(refusal_body(refusal, context["kwargs"].get("name")), status, headers=headers)
