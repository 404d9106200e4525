"""The stdio side of the proxy."""

import http.client
import json
import os
import re
import sys
from collections.abc import Iterator

from mcp_bridge.proxy import messages, offline
from mcp_bridge.proxy.messages import Message
from mcp_bridge.proxy.upstream import Upstream

DEFAULT_URL = "http://localhost:8000"


class Relay:
    def __init__(self, upstream: Upstream) -> None:
        self._upstream = upstream
        self._listed_offline = False

    def answer(self, line: bytes) -> Iterator[bytes]:
        """The lines to send back for one line from the client."""
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            yield messages.error(None, messages.PARSE_ERROR, "The line is not JSON.")
            return
        if not isinstance(message, dict):
            yield messages.error(None, messages.INVALID_REQUEST, "Send one JSON-RPC message on each line.")
        elif "id" in message and "method" in message:
            yield from self._forward(line, message)
        # Anything else is a notification, which a stateless server has no use for.

    def _forward(self, line: bytes, request: Message) -> Iterator[bytes]:
        if request["method"] == "initialize":
            self._upstream.handshake_version = offline.agreed_version(request)
        try:
            status, body = self._upstream.post(line, request)
        except (OSError, http.client.HTTPException) as error:
            self._listed_offline |= request["method"] == "tools/list"
            yield offline.stand_in(request, f"No Doomtable server answers at {self._upstream.url} ({error}).")
            return
        yield self._reply(request, status, body)
        if self._listed_offline:
            self._listed_offline = False
            yield messages.TOOLS_CHANGED

    def _reply(self, request: Message, status: int, body: bytes) -> bytes:
        try:
            reply = messages.as_object(json.loads(body))
        except ValueError:
            reply = {}
        if "jsonrpc" in reply:
            if request["method"] == "initialize" and "result" in reply:
                # The server's list never changes, but the proxy's does if the server is away when it is asked for.
                reply["result"]["capabilities"]["tools"] = {"listChanged": True}
            return json.dumps(reply | {"id": request["id"]}, ensure_ascii=False).encode(errors="backslashreplace")
        if status == 401:
            return messages.refusal(
                request,
                "unauthenticated",
                "Doomtable does not accept the token in DOOMTABLE_TOKEN: it is unknown or revoked.",
                "Make one with 'doomtable token create SLUG --role narrator' and put it in the MCP config.",
            )
        cause = f"{self._upstream.url} answered {status}: {body[:200].decode(errors='replace')}"
        code = "too_large" if status == 413 else "bad_gateway"
        return messages.refusal(request, code, cause, "Check the call and DOOMTABLE_URL.")


def run() -> None:
    url = os.environ.get("DOOMTABLE_URL", "").strip() or DEFAULT_URL
    token = os.environ.get("DOOMTABLE_TOKEN", "").strip()
    if not re.fullmatch(r"[\w-]+", token, re.ASCII):
        sys.exit("Set DOOMTABLE_TOKEN to a token from 'doomtable token create SLUG --role narrator'.")
    try:
        relay = Relay(Upstream(url, token))
    except (ValueError, http.client.InvalidURL) as error:
        sys.exit(f"DOOMTABLE_URL should look like {DEFAULT_URL}, and {url!r} does not: {error}.")
    # One at a time, so that calls which a model sends together are played in the order that it wrote them.
    for line in sys.stdin.buffer:
        if line.strip():
            sys.stdout.buffer.writelines(reply + b"\n" for reply in relay.answer(line))
            sys.stdout.buffer.flush()
