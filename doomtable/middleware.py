from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from campaigns.limits.slowness import log_if_slow
from doomtable.logs import route_of

Responder = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: Responder) -> Responder:
    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response["Content-Security-Policy"] = settings.CONTENT_SECURITY_POLICY
        return response

    return respond


def slow_requests(get_response: Responder) -> Responder:
    def respond(request: HttpRequest) -> HttpResponse:
        with log_if_slow(lambda: route_of(request)):
            return get_response(request)

    return respond
