"""MCP over Streamable HTTP and legacy SSE, as an ASGI application. The bearer token selects the campaign and role."""

import asyncio
from contextlib import suppress
from functools import cache, partial

from django.conf import settings
from mcp.server.auth.middleware.bearer_auth import AuthenticatedUser
from mcp.server.auth.provider import AccessToken
from mcp.server.sse import SseServerTransport
from mcp.server.transport_security import TransportSecuritySettings
from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import Receive, Scope, Send

from campaigns.access.callers import Caller, address_in, no_longer_admitted
from campaigns.access.throttling import admit_token
from campaigns.limits.allowances import STREAMS
from campaigns.refusals import Unavailable, headers_of, refusal_body, status_of
from campaigns.roles import Role
from campaigns.storage.database import FEED_THREADS, REQUEST_THREADS, on_threads
from mcp_bridge.event_stream import hold_session
from mcp_bridge.outage import answer_outage
from mcp_bridge.screening import well_formed
from mcp_bridge.server import CALLER, SESSIONLESS, server_for
from mcp_bridge.streamable import Stateless, security_for
from rules_engine.refusal import Refusal

SSE_MESSAGES_PATH = "/sse/messages"
TOKEN_CHECK_SECONDS = 1

_admit_token = on_threads(REQUEST_THREADS, admit_token)
_no_longer_admitted = on_threads(FEED_THREADS, no_longer_admitted)


def serves(path: str) -> bool:
    return path.removesuffix("/") in ROUTES


async def application(scope: Scope, receive: Receive, send: Send) -> None:
    try:
        caller = await _admit_token(Headers(scope=scope).get("authorization", ""), None, address_in(scope))
        await ROUTES[scope["path"].removesuffix("/")](caller, {**scope, CALLER: caller}, receive, send)
    except Unavailable as outage:
        await answer_outage(outage, scope, receive, send)
    except Refusal as refusal:
        await JSONResponse(refusal_body(refusal), status_of(refusal), headers_of(refusal))(scope, receive, send)


async def _streamable(caller: Caller, scope: Scope, receive: Receive, send: Send) -> None:
    await _stateless(caller.role)({**scope, SESSIONLESS: True}, receive, send)


async def _sse_stream(caller: Caller, scope: Scope, receive: Receive, send: Send) -> None:
    revoked = partial(_revocation, caller)
    async with STREAMS.held_by(caller):
        await hold_session(server_for(caller.role), _sse(), _owned_by(caller, scope), receive, send, until=revoked)


async def _sse_message(caller: Caller, scope: Scope, receive: Receive, send: Send) -> None:
    take = well_formed(_sse().handle_post_message, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
    await take(_owned_by(caller, scope), receive, send)


ROUTES = {"/mcp": _streamable, "/sse": _sse_stream, SSE_MESSAGES_PATH: _sse_message}


def _owned_by(caller: Caller, scope: Scope) -> Scope:
    """The SDK lets only the user who opened a session post to it, and knows users by this class alone."""
    return {**scope, "user": AuthenticatedUser(AccessToken(token="", client_id=caller.identity, scopes=[]))}


async def _revocation(caller: Caller) -> None:
    """Polls, because the command line revokes tokens from another process."""
    while True:
        with suppress(Unavailable):
            if await _no_longer_admitted([caller]):
                return
        await asyncio.sleep(TOKEN_CHECK_SECONDS)


@cache
def _security() -> TransportSecuritySettings:
    return security_for(settings.ALLOWED_HOSTS)


@cache
def _stateless(role: Role) -> Stateless:
    return Stateless(server_for(role), _security(), settings.DATA_UPLOAD_MAX_MEMORY_SIZE)


@cache
def _sse() -> SseServerTransport:
    return SseServerTransport(SSE_MESSAGES_PATH, _security(), settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
