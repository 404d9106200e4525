"""Serves a Django request in one visit to a long-lived thread.

Django's own ASGI handler starts a thread and a database connection for each request, and changes thread at every
middleware. For a short write, that costs several times as much as the write.
"""

import asyncio
from collections.abc import AsyncIterator
from typing import IO, Any

from django.core import signals
from django.core.exceptions import RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.http import FileResponse, HttpResponseBase

from campaigns.api.responses import WaitingResponse
from campaigns.hearing.waiting import unless_disconnected
from campaigns.storage.database import REQUEST_THREADS


class PooledHandler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
            response = await asyncio.get_running_loop().run_in_executor(REQUEST_THREADS, self._respond, scope, body)
            if isinstance(response, WaitingResponse):
                await unless_disconnected(receive, response.settle())
            if isinstance(response, FileResponse):
                await self._send_file(response, receive, send)
            else:
                await self.send_response(response, send)
        except RequestAborted:
            return

    def _respond(self, scope: Any, body: IO[bytes]) -> HttpResponseBase:
        signals.request_started.send(sender=type(self), scope=scope)
        with body:
            request, malformed = self.create_request(scope, body)
            response = self.get_response(request) if request else malformed
        assert response is not None
        if isinstance(response, FileResponse):
            signals.request_finished.send(sender=type(self))
        elif response.streaming:
            raise TypeError("Only a file can stream here, since the request's thread and connection are given up.")
        else:
            response.close()
        return response

    async def _send_file(self, response: FileResponse, receive: Any, send: Any) -> None:
        response.block_size = self.chunk_size
        blocks = iter(response)

        async def read_off_the_loop() -> AsyncIterator[bytes]:
            while (block := await asyncio.to_thread(next, blocks, None)) is not None:
                yield block

        response.streaming_content = read_off_the_loop()
        try:
            await unless_disconnected(receive, self.send_response(response, send))
        finally:
            await asyncio.to_thread(response.close)
