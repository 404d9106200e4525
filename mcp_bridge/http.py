"""MCP over Streamable HTTP, as an ASGI application. The bearer token selects the campaign and the role."""

from functools import cache

from django.conf import settings
from mcp.server.transport_security import TransportSecuritySettings
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

from campaigns.access import caller_from_token
from campaigns.database import REQUEST_THREADS, on_threads
from campaigns.refusals import Unauthenticated, refusal_body
from mcp_bridge.server import CALLER, server
from mcp_bridge.streamable import answer_statelessly, security_for

_caller_from_token = on_threads(REQUEST_THREADS, caller_from_token)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    try:
        caller = await _caller_from_token(Headers(scope=scope).get("authorization", ""))
    except Unauthenticated as refusal:
        await JSONResponse(refusal_body(refusal), 401, {"WWW-Authenticate": "Bearer"})(scope, receive, send)
        return
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
    await answer_statelessly(server, _security(), limit, {**scope, CALLER: caller}, receive, send)


@cache
def _security() -> TransportSecuritySettings:
    return security_for(settings.ALLOWED_HOSTS)
