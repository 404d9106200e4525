"""Streamable HTTP on the MCP SDK, for a server that keeps no sessions."""

import asyncio
from collections.abc import Iterable
from typing import Any

import anyio
from mcp.server import Server
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings
from starlette.types import Receive, Scope, Send

from mcp_bridge.screening import well_formed


def security_for(host_names: Iterable[str]) -> TransportSecuritySettings:
    """Accept these names, on any port, as a request's Host and Origin."""
    hosts = [name + port for name in host_names for port in ("", ":*")]
    origins = [f"{scheme}://{host}" for scheme in ("http", "https") for host in hosts]
    return TransportSecuritySettings(allowed_hosts=hosts, allowed_origins=origins)


class Stateless:
    """An ASGI application. Daphne sends no lifespan events, so the SDK's manager is started by the first request."""

    def __init__(self, server: Server[Any], security: TransportSecuritySettings, max_bytes: int) -> None:
        self._server, self._security, self._max_bytes = server, security, max_bytes
        self._running: asyncio.Task[None] | None = None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # It ends with its event loop, or if one of the SDK's tasks fails.
        if self._running is None or self._running.done():
            self._started = asyncio.Event()
            self._running = asyncio.create_task(self._run())
        await self._started.wait()
        await self._answer(scope, receive, send)

    async def _run(self) -> None:
        manager = StreamableHTTPSessionManager(
            self._server,
            stateless=True,
            json_response=True,
            security_settings=self._security,
            max_request_body_size=self._max_bytes,
        )
        self._answer = well_formed(manager.handle_request, self._max_bytes)
        async with manager.run():
            self._started.set()
            await anyio.sleep_forever()
