"""Streamable HTTP and the older event-stream transport, on the MCP SDK."""

import asyncio
import logging
import socket
from contextlib import suppress
from functools import partial
from typing import Any

import uvicorn
from anyio import to_thread
from mcp import types
from mcp.server import Server
from mcp.server.sse import SseServerTransport
from mcp.server.transport_security import TransportSecuritySettings
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from mcp_bridge.dice import service
from mcp_bridge.dice.config import Config
from mcp_bridge.event_stream import hold_session
from mcp_bridge.screening import well_formed
from mcp_bridge.streamable import Stateless, security_for
from rules_engine.refusal import Refusal

MAX_REQUEST_BYTES = 1024 * 1024
GRACE_SECONDS = 2

logger = logging.getLogger(__name__)


async def _list_tools(context: object, params: object) -> types.ListToolsResult:
    return types.ListToolsResult.model_validate({"tools": service.list_tools()})


async def _call_tool(context: object, params: types.CallToolRequestParams) -> types.CallToolResult:
    # On a thread, so that hard odds do not hold up other clients' rolls.
    text, failed = await to_thread.run_sync(service.call_tool, params.name, params.arguments)
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=failed)


def serve(config: Config) -> None:
    server: Server[Any] = Server(
        service.NAME,
        version=service.server_version(),
        instructions=service.INSTRUCTIONS,
        get_tool_input_schema=lambda name: None,
        on_list_tools=_list_tools,
        on_call_tool=_call_tool,
    )
    name = f"[{config.host}]" if ":" in config.host else config.host
    security = security_for(["localhost", "127.0.0.1", "[::1]", name])
    # On every interface its names cannot be known. A web page still cannot reach it, because Origin is checked.
    security.validate_host = config.host not in ("0.0.0.0", "::")
    routes = _sse_routes(server, security) if config.transport == "sse" else _http_routes(server, security)

    async def application(scope: Scope, receive: Receive, send: Send) -> None:
        missing = PlainTextResponse(f"Not found. This server speaks {config.transport} at /.", 404)
        with suppress(asyncio.CancelledError):  # How uvicorn ends a request that outlasts the grace.
            await routes.get(scope["path"].rstrip("/"), missing)(scope, receive, send)

    try:
        family = socket.AF_INET6 if ":" in config.host else socket.AF_INET
        listener = socket.create_server((config.host, config.port), family=family)
    except (OSError, UnicodeError) as error:
        raise Refusal("cannot_listen", f"Cannot listen on {name}:{config.port}: {error}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    logger.info("%s is serving %s at http://%s:%d/", service.NAME, config.transport, name, config.port)
    options = uvicorn.Config(
        application,
        lifespan="off",
        ws="none",
        log_config=None,
        access_log=False,
        timeout_graceful_shutdown=GRACE_SECONDS,
    )
    uvicorn.Server(options).run([listener])


def _http_routes(server: Server[Any], security: TransportSecuritySettings) -> dict[str, ASGIApp]:
    return dict.fromkeys(("", "/mcp"), Stateless(server, security, MAX_REQUEST_BYTES))


def _sse_routes(server: Server[Any], security: TransportSecuritySettings) -> dict[str, ASGIApp]:
    transport = SseServerTransport("/messages", security, MAX_REQUEST_BYTES)
    stream = partial(hold_session, server, transport)
    return {"": stream, "/sse": stream, "/messages": well_formed(transport.handle_post_message, MAX_REQUEST_BYTES)}
