"""MCP's stdio framing and handshake, for the proxy and the dice server.

Both are started afresh by every client, and importing the MCP SDK takes several times as long as all else that they do
before their first answer. Neither keeps state or sends requests, so this much of the protocol is all that they need.
"""

import json
import logging
import os
import sys
import threading
from collections.abc import Callable, Iterable
from typing import Any

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
METHOD_NOT_FOUND = -32601
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
SERVER_ERROR = -32000
UNSUPPORTED_VERSION = -32022
HANDSHAKE_VERSIONS = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")
STATELESS_VERSIONS = ("2026-07-28",)
VERSION_IN_META = "io.modelcontextprotocol/protocolVersion"
SERVER_IN_META = "io.modelcontextprotocol/serverInfo"

Message = dict[str, Any]
Answer = Callable[[Message], Iterable[Message]]

_UNCACHED: Message = {"ttlMs": 0, "cacheScope": "private"}

logger = logging.getLogger(__name__)
_writing = threading.Lock()


def serve(answer: Answer, notice: Callable[[Message], None] = lambda notification: None) -> None:
    """Answer requests one at a time, so that calls which a model sends together are played in the order written."""
    for line in sys.stdin.buffer:
        if line.strip() and not send(_replies(line, answer, notice)):
            return


def send(messages: Iterable[Message]) -> bool:
    """Write from any thread, and say whether the client is still there."""
    with _writing:
        try:
            sys.stdout.buffer.writelines(encode(message) + b"\n" for message in messages)
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            # Python would otherwise fail again as it flushes stdout on the way out.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return False
    return True


def _replies(line: bytes, answer: Answer, notice: Callable[[Message], None]) -> list[Message]:
    try:
        message = json.loads(line)
    except (ValueError, RecursionError):
        return [error({}, PARSE_ERROR, "The line is not JSON.")]
    if not isinstance(message, dict):
        return [error({}, INVALID_REQUEST, "Send one JSON-RPC message on each line.")]
    if "method" not in message and ("result" in message or "error" in message):
        return []
    if "id" in message and type(message["id"]) not in (str, int):
        return [error({}, INVALID_REQUEST, "An id is text or a whole number.")]
    if not isinstance(message.get("method"), str):
        return [error(message, INVALID_REQUEST, "A request names its method, as text.")]
    if "id" not in message:
        notice(message)
        return []
    return replies_to(message, answer)


def replies_to(request: Message, answer: Answer) -> list[Message]:
    try:
        return list(answer(request))
    except Exception:
        # A client does not restart a server that dies, so one bad call must not cost it all the others.
        logger.exception("Could not answer a request.")
        return [error(request, INTERNAL_ERROR, "Internal error")]


def encode(message: Message) -> bytes:
    return json.dumps(message, ensure_ascii=False, separators=(",", ":")).encode(errors="backslashreplace")


def as_object(value: object) -> Message:
    return value if isinstance(value, dict) else {}


def params_of(request: Message) -> Message:
    return as_object(request.get("params"))


def agreed_version(initialize: Message) -> str:
    asked = params_of(initialize).get("protocolVersion")
    return asked if asked in HANDSHAKE_VERSIONS else HANDSHAKE_VERSIONS[-1]


def stateless_version(request: Message) -> object:
    """What a request names in place of a handshake, if anything."""
    return as_object(params_of(request).get("_meta")).get(VERSION_IN_META)


def result(request: Message, content: Message) -> Message:
    return {
        "jsonrpc": "2.0",
        "id": request["id"],
        "result": content | {"resultType": "complete"} if stateless_version(request) else content,
    }


def error(request: Message, code: int, text: str, **data: object) -> Message:
    fault = {"code": code, "message": text}
    return {"jsonrpc": "2.0", "id": request.get("id"), "error": fault | {"data": data} if data else fault}


def handshake(request: Message, *, name: str, version: str, instructions: str, list_changes: bool) -> Message:
    content = {
        "protocolVersion": agreed_version(request),
        "capabilities": {"tools": {"listChanged": list_changes}},
        "serverInfo": {"name": name, "version": version},
        "instructions": instructions,
    }
    return result(request, content)


def discovery(request: Message, *, instructions: str) -> Message:
    content = {"supportedVersions": STATELESS_VERSIONS, "capabilities": {"tools": {}}, "instructions": instructions}
    return result(request, content | _UNCACHED)


def tool_list(request: Message, tools: list[Message]) -> Message:
    return listed(request, "tools", tools)


def listed(request: Message, kind: str, items: list[Message]) -> Message:
    return result(request, {kind: items} | _UNCACHED)


def tool_result(request: Message, text: str, *, failed: bool) -> Message:
    return result(request, {"content": [{"type": "text", "text": text}], "isError": failed})
