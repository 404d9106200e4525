"""What to paste into an MCP client so that it plays with a token."""

import json
import sys
from typing import Any


def stdio_config(url: str, token: str) -> str:
    """For a client on the server's own machine, which starts the proxy itself."""
    environment = {"DOOMTABLE_URL": url, "DOOMTABLE_TOKEN": token}
    # Editors start it in the open project, whose modules would shadow Python's own without -P.
    return _config({"command": sys.executable, "args": ["-P", "-m", "doomtable", "mcp"], "env": environment})


def http_config(url: str, token: str) -> str:
    return _config({"type": "http", "url": f"{url}/mcp", "headers": {"Authorization": f"Bearer {token}"}})


def _config(server: dict[str, Any]) -> str:
    return json.dumps({"mcpServers": {"doomtable": server}}, indent=2)
