"""The JSON-RPC messages that the proxy writes itself."""

import json
from typing import Any

PARSE_ERROR, INVALID_REQUEST, SERVER_ERROR = -32700, -32600, -32000

Message = dict[str, Any]

TOOLS_CHANGED = json.dumps({"jsonrpc": "2.0", "method": "notifications/tools/list_changed"}).encode()


def as_object(value: object) -> Message:
    return value if isinstance(value, dict) else {}


def result(request: Message, content: Message) -> bytes:
    return json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": content | {"resultType": "complete"}}).encode()


def error(request_id: object, code: int, text: str) -> bytes:
    return json.dumps({"jsonrpc": "2.0", "id": request_id, "error": {"code": code, "message": text}}).encode()


def refusal(request: Message, code: str, cause: str, next_step: str) -> bytes:
    """A tool call gets a refusal that the model will read; anything else gets a protocol error."""
    if request["method"] != "tools/call":
        return error(request["id"], SERVER_ERROR, f"{cause} {next_step}")
    text = json.dumps({"ok": False, "error": code, "message": cause, "allowed_next_steps": [next_step]})
    return result(request, {"content": [{"type": "text", "text": text}], "isError": True})
