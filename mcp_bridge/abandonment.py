"""Ends a wait on Streamable HTTP when its client gives up, which the SDK cannot do for a server without sessions.

Left to run, the wait would hand the next declaration to nobody, and the narrator's next post would count as its answer.
"""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar

from django.core.exceptions import RequestAborted
from mcp import MCPError, types
from starlette.types import Receive

from campaigns.access.callers import Caller
from campaigns.hearing.waiting import unless_disconnected

T = TypeVar("T")

REQUEST_CANCELLED = -32800

_waits: dict[asyncio.Task[Any], tuple[Caller, types.RequestId | None]] = {}


async def unless_abandoned(
    caller: Caller, request_id: types.RequestId | None, receive: Receive, work: Coroutine[Any, Any, T]
) -> T:
    """Newer clients give up by hanging up. Older ones stay on the line, and send a notification on another."""
    wait = asyncio.create_task(unless_disconnected(receive, work))
    _waits[wait] = caller, request_id
    try:
        await asyncio.wait([wait])
        if wait.cancelled() or isinstance(wait.exception(), RequestAborted):
            raise MCPError(REQUEST_CANCELLED, "The request was cancelled.")
        return wait.result()
    finally:
        wait.cancel()
        del _waits[wait]


def abandon(caller: Caller, request_id: types.RequestId | None) -> None:
    for wait, owner in _waits.items():
        if owner == (caller, request_id):
            wait.cancel()
