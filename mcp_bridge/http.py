"""MCP over Streamable HTTP, as an ASGI application. The bearer token selects the campaign and the role."""

from functools import cache

from django.conf import settings
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

from campaigns.access import caller_from_token
from campaigns.database import REQUEST_THREADS, on_threads
from campaigns.refusals import Refused, Unauthenticated
from mcp_bridge.server import CALLER, server

_caller_from_token = on_threads(REQUEST_THREADS, caller_from_token)


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    try:
        caller = await _caller_from_token(Headers(scope=scope).get("authorization", ""))
    except Unauthenticated as refusal:
        await JSONResponse(Refused.of(refusal).model_dump(), 401, {"WWW-Authenticate": "Bearer"})(scope, receive, send)
        return
    # Daphne sends no lifespan events, so there is no start-up in which to run one manager for all requests.
    manager = StreamableHTTPSessionManager(
        server,
        stateless=True,
        json_response=True,
        security_settings=_security(),
        max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
    )
    async with manager.run():
        await manager.handle_request({**scope, CALLER: caller}, receive, send)


@cache
def _security() -> TransportSecuritySettings:
    hosts = [host + port for host in settings.ALLOWED_HOSTS for port in ("", ":*")]
    return TransportSecuritySettings(
        allowed_hosts=hosts, allowed_origins=[f"{scheme}://{host}" for scheme in ("http", "https") for host in hosts]
    )
