"""Answers while no server does.

Desktop clients start the proxy as they open, often before the server is up, and give up on one whose handshake fails.
So the proxy completes the handshake itself, and offers one tool with which to try again.
"""

from mcp_bridge.instructions import INSTRUCTIONS
from mcp_bridge.proxy import messages
from mcp_bridge.proxy.messages import Message

HANDSHAKE_VERSIONS = ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")

_HOW_TO_START = "Start it with 'doomtable serve', or 'make run' in its folder, then call campaign_status."


def agreed_version(initialize: Message) -> str:
    asked = messages.as_object(initialize.get("params")).get("protocolVersion")
    return asked if asked in HANDSHAKE_VERSIONS else HANDSHAKE_VERSIONS[-1]


def stand_in(request: Message, cause: str) -> bytes:
    if request["method"] == "initialize":
        handshake = {
            "protocolVersion": agreed_version(request),
            "capabilities": {"tools": {"listChanged": True}},
            "serverInfo": {"name": "doomtable", "version": ""},
            "instructions": INSTRUCTIONS,
        }
        return messages.result(request, handshake)
    if request["method"] == "tools/list":
        description = f"{cause} {_HOW_TO_START} The other tools will then appear."
        retry = {"name": "campaign_status", "description": description, "inputSchema": {"type": "object"}}
        return messages.result(request, {"tools": [retry], "ttlMs": 0, "cacheScope": "private"})
    if request["method"] == "ping":
        return messages.result(request, {})
    return messages.refusal(request, "server_unreachable", cause, _HOW_TO_START)
