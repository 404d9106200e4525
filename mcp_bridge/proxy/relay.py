"""The stdio side of the proxy."""

import http.client
import json
import os
import re
import sys
from collections.abc import Iterator

from mcp_bridge import stdio
from mcp_bridge.proxy import offline
from mcp_bridge.proxy.upstream import Upstream
from mcp_bridge.stdio import Message

DEFAULT_URL = "http://localhost:8000"


class Relay:
    def __init__(self, upstream: Upstream) -> None:
        self._upstream = upstream
        self._listed_offline = False

    def answer(self, request: Message) -> Iterator[Message]:
        if request["method"] == "initialize":
            self._upstream.handshake_version = stdio.agreed_version(request)
        try:
            status, body = self._upstream.post(request)
        except (OSError, http.client.HTTPException) as error:
            self._listed_offline |= request["method"] == "tools/list"
            yield offline.stand_in(request, f"No Doomtable server answers at {self._upstream.url} ({error}).")
            return
        yield self._reply(request, status, body)
        if self._listed_offline:
            self._listed_offline = False
            yield {"jsonrpc": "2.0", "method": "notifications/tools/list_changed"}

    def _reply(self, request: Message, status: int, body: bytes) -> Message:
        try:
            reply = stdio.as_object(json.loads(body))
        except ValueError:
            reply = {}
        if "jsonrpc" in reply:
            if request["method"] == "initialize" and "result" in reply:
                # The server's list never changes, but the proxy's does if the server is away when it is asked for.
                reply["result"]["capabilities"]["tools"] = {"listChanged": True}
            return reply | {"id": request["id"]}
        if status == 401:
            return offline.refusal(
                request,
                "unauthenticated",
                "Doomtable does not accept the token in DOOMTABLE_TOKEN: it is unknown or revoked.",
                "Make one with 'doomtable token create SLUG --role narrator' and put it in the MCP config.",
            )
        cause = f"{self._upstream.url} answered {status}: {body[:200].decode(errors='replace')}"
        code = "too_large" if status == 413 else "bad_gateway"
        return offline.refusal(request, code, cause, "Check the call and DOOMTABLE_URL.")


def run() -> None:
    url = os.environ.get("DOOMTABLE_URL", "").strip() or DEFAULT_URL
    token = os.environ.get("DOOMTABLE_TOKEN", "").strip()
    if not re.fullmatch(r"[\w-]+", token, re.ASCII):
        sys.exit("Set DOOMTABLE_TOKEN to a token from 'doomtable token create SLUG --role narrator'.")
    try:
        relay = Relay(Upstream(url, token))
    except (ValueError, http.client.InvalidURL) as error:
        sys.exit(f"DOOMTABLE_URL should look like {DEFAULT_URL}, and {url!r} does not: {error}.")
    stdio.serve(relay.answer)
