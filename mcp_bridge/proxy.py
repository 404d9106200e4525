"""MCP on stdio, forwarded to a running server, so that there is one writer and one check of who may do what.

It uses the standard library alone: importing the MCP SDK would add most of a second to every start.
"""

import base64
import http.client
import json
import os
import re
import sys
from typing import Any
from urllib.parse import urlsplit

DEFAULT_URL = "http://localhost:8000"
TIMEOUT_SECONDS = 120
PARSE_ERROR, INVALID_REQUEST, SERVER_ERROR = -32700, -32600, -32000

_VERSION_IN_META = "io.modelcontextprotocol/protocolVersion"
_NAMED_BY = {"tools/call": "name", "prompts/get": "name", "resources/read": "uri"}
_PLAIN_HEADER = re.compile(r"(?!=\?base64\?)[!-~]([ -~]*[!-~])?")

Message = dict[str, Any]


class Proxy:
    def __init__(self, url: str, token: str) -> None:
        self._url = urlsplit(url)
        self._path = self._url.path.rstrip("/").removesuffix("/mcp") + "/mcp"
        self._token = token
        self._negotiated_version: str | None = None
        kind = http.client.HTTPSConnection if self._url.scheme == "https" else http.client.HTTPConnection
        self._connection = kind(self._url.netloc, timeout=TIMEOUT_SECONDS)

    def answer(self, line: bytes) -> bytes | None:
        """The reply to one line from the client. A notification has none."""
        try:
            message = json.loads(line)
        except (ValueError, RecursionError):
            return _error(None, PARSE_ERROR, "The line is not JSON.")
        if not isinstance(message, dict):
            return _error(None, INVALID_REQUEST, "Send one JSON-RPC message on each line.")
        wants_reply = "id" in message and "method" in message
        try:
            status, body = self._post(line, self._headers(message))
        except (OSError, http.client.HTTPException) as error:
            return self._unreachable(message, error) if wants_reply else None
        return self._reply(message, status, body) if wants_reply else None

    def _headers(self, message: Message) -> dict[str, str]:
        headers = {
            "Authorization": f"Bearer {self._token}",
            "Content-Type": "application/json",
            "Accept": "application/json, text/event-stream",
            "Idempotency-Key": os.urandom(16).hex(),
        }
        method, params = str(message.get("method")), _object(message.get("params"))
        version = _object(params.get("_meta")).get(_VERSION_IN_META)
        if version is not None:
            routing = {"MCP-Protocol-Version": version, "Mcp-Method": method}
            if method in _NAMED_BY:
                routing["Mcp-Name"] = params.get(_NAMED_BY[method])
            headers |= {name: _header_value(str(value)) for name, value in routing.items()}
        elif self._negotiated_version and method != "initialize":
            headers["MCP-Protocol-Version"] = self._negotiated_version
        return headers

    def _post(self, body: bytes, headers: dict[str, str]) -> tuple[int, bytes]:
        try:
            return self._post_once(body, headers)
        except (ConnectionError, http.client.HTTPException):
            # The server drops idle connections, and may have restarted. The key makes sending a write again safe.
            return self._post_once(body, headers)

    def _post_once(self, body: bytes, headers: dict[str, str]) -> tuple[int, bytes]:
        try:
            self._connection.request("POST", self._path, body, headers)
            response = self._connection.getresponse()
            return response.status, response.read()
        except BaseException:
            self._connection.close()
            raise

    def _reply(self, message: Message, status: int, body: bytes) -> bytes:
        try:
            reply = _object(json.loads(body))
        except ValueError:
            reply = {}
        if "jsonrpc" in reply and reply.get("id") == message["id"]:
            if message["method"] == "initialize" and "result" in reply:
                self._negotiated_version = reply["result"]["protocolVersion"]
            return body.strip()
        if "jsonrpc" in reply:
            return json.dumps(reply | {"id": message["id"]}).encode()
        if status == 401:
            return _refuse(
                message,
                "unauthenticated",
                "Doomtable does not accept the token in DOOMTABLE_TOKEN: it is unknown or revoked.",
                "Make one with 'doomtable token create SLUG --role narrator' and put it in the MCP config.",
            )
        cause = f"{self._url.geturl()} answered {status}: {body[:200].decode(errors='replace')}"
        return _refuse(
            message, "too_large" if status == 413 else "bad_gateway", cause, "Check the call and DOOMTABLE_URL."
        )

    def _unreachable(self, message: Message, error: Exception) -> bytes:
        return _refuse(
            message,
            "server_unreachable",
            f"No Doomtable server answers at {self._url.geturl()} ({error}).",
            "Start it with 'doomtable serve', or 'make run' in its folder, then read campaign_status before going on.",
        )


def _refuse(message: Message, code: str, cause: str, next_step: str) -> bytes:
    """A tool call gets a refusal that the model will read; anything else gets a protocol error."""
    if message["method"] != "tools/call":
        return _error(message["id"], SERVER_ERROR, f"{cause} {next_step}")
    text = json.dumps({"ok": False, "error": code, "message": cause, "allowed_next_steps": [next_step]})
    result = {"content": [{"type": "text", "text": text}], "isError": True, "resultType": "complete"}
    return json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": result}).encode()


def _error(request_id: object, code: int, text: str) -> bytes:
    return json.dumps({"jsonrpc": "2.0", "id": request_id, "error": {"code": code, "message": text}}).encode()


def _object(value: object) -> Message:
    return value if isinstance(value, dict) else {}


def _header_value(text: str) -> str:
    if _PLAIN_HEADER.fullmatch(text):
        return text
    return f"=?base64?{base64.b64encode(text.encode(errors='replace')).decode()}?="


def run() -> None:
    url = os.environ.get("DOOMTABLE_URL", "").strip() or DEFAULT_URL
    token = os.environ.get("DOOMTABLE_TOKEN", "").strip()
    if not re.fullmatch(r"[\w-]+", token, re.ASCII):
        sys.exit("Set DOOMTABLE_TOKEN to a token from 'doomtable token create SLUG --role narrator'.")
    if not re.match(r"https?://[^/]", url):
        sys.exit(f"DOOMTABLE_URL is {url!r}; it should look like {DEFAULT_URL}.")
    try:
        proxy = Proxy(url, token)
    except (ValueError, http.client.InvalidURL) as error:
        sys.exit(f"DOOMTABLE_URL is {url!r}, which is not an address: {error}.")
    # One at a time, so that calls which a model sends together are played in the order that it wrote them.
    for line in sys.stdin.buffer:
        if line.strip() and (reply := proxy.answer(line)):
            sys.stdout.buffer.write(reply + b"\n")
            sys.stdout.buffer.flush()
