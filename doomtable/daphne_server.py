"""Daphne, with a bound on what one connection can make it hold.

On its own it stores a body of any size before the application hears of the request, and queues whatever is sent to a
client however slowly that client reads.
"""

import asyncio
from typing import Any

from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from pydantic_core import to_json

from campaigns.refusals import TooLarge, refusal_body

MAX_SOCKET_MESSAGE_BYTES = 4_096
STALL_SECONDS = 60
LINGER_SECONDS = 5
"""How long a refused body is read and dropped. Many clients read no answer until they have sent it all."""

_TOO_LARGE = b"HTTP/1.1 413 Content Too Large\r\nConnection: close\r\nContent-Type: application/json\r\n"


class _Flow:
    """Twisted tells this when a connection's outgoing buffer fills and empties."""

    def __init__(self) -> None:
        self.room = asyncio.Event()
        self.room.set()
        self.pauseProducing = self.room.clear
        self.resumeProducing = self.stopProducing = self.room.set


class _Request(WebRequest):  # type: ignore[misc]
    _received = 0
    _hanging_up: asyncio.TimerHandle | None = None

    def __init__(self, channel: Any, queued: bool) -> None:
        # Django reads forms. Twisted would read them too, on the event loop.
        super().__init__(channel, queued, parsePOSTFormSubmission=False)
        if not hasattr(self.transport, "flow"):
            self.transport.flow = _Flow()
            channel.registerProducer(self.transport.flow, streaming=True)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(length)
        self._require_small(length or 0)

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        self._received += len(data)
        self._require_small(self._received)
        if not self._hanging_up:
            super().handleContentChunk(data)

    def process(self) -> None:
        if self._hanging_up:
            self._hanging_up.cancel()
            self.channel.loseConnection()
            return
        # Any client could send this, to move the site under a path of its choosing.
        self.requestHeaders.removeHeader(b"daphne-root-path")
        # The feed has no subprotocols, and Daphne fails on one that is not ASCII.
        self.requestHeaders.removeHeader(b"sec-websocket-protocol")
        super().process()
        if self.transport is None:
            # It has become a socket, which would keep this request and its headers for life.
            self.channel.requests.clear()

    def _require_small(self, size: int) -> None:
        if size > settings.DATA_UPLOAD_MAX_MEMORY_SIZE and not self._hanging_up:
            body = to_json(refusal_body(TooLarge()))
            self.requestHeaders.removeHeader(b"expect")
            self.transport.write(b"%bContent-Length: %d\r\n\r\n%b" % (_TOO_LARGE, len(body), body))
            self._hanging_up = asyncio.get_running_loop().call_later(LINGER_SECONDS, self.transport.abortConnection)


class _Socket(WebSocketProtocol):  # type: ignore[misc]
    def onMessage(self, payload: bytes, isBinary: bool) -> None:  # noqa: N802, N803
        """The feed takes nothing from a client, and Daphne would queue it without limit."""

    def sendMessage(self, *arguments: Any) -> None:  # noqa: N802
        """Autobahn has one limit for both directions, and an entry of any size must reach the table."""
        self.maxMessagePayloadSize = 0
        try:
            super().sendMessage(*arguments)
        finally:
            self.maxMessagePayloadSize = MAX_SOCKET_MESSAGE_BYTES

    def handle_reply(self, message: dict[str, Any]) -> None:
        if message.get("reason") and self.state == self.STATE_OPEN:
            self.sendClose(message["code"], message["reason"])  # Daphne would leave the reason out.
        else:
            super().handle_reply(message)


class _Factory(HTTPFactory):  # type: ignore[misc]
    def buildProtocol(self, address: Any) -> Any:  # noqa: N802
        protocol = super().buildProtocol(address)
        protocol.requestFactory = _Request
        self.server.ws_factory.protocol = _Socket
        return protocol


class BoundedServer(Server):  # type: ignore[misc]
    def __init__(self, *arguments: Any, **options: Any) -> None:
        sizes = dict.fromkeys(("websocket_max_message_size", "websocket_max_frame_size"), MAX_SOCKET_MESSAGE_BYTES)
        super().__init__(*arguments, **sizes, **options)
        self._factory = _Factory(self)

    @property
    def http_factory(self) -> _Factory:
        return self._factory

    @http_factory.setter
    def http_factory(self, daphnes_own: HTTPFactory) -> None:
        """`run` assigns one of its own, and has no option for another."""

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        transport = protocol.transport
        more_to_come = message.get("more_body") or message["type"] == "websocket.send"
        if more_to_come and transport and not transport.flow.room.is_set():
            try:
                await asyncio.wait_for(transport.flow.room.wait(), STALL_SECONDS)
            except TimeoutError:
                transport.abortConnection()
