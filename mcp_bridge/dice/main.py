import logging
import os
import signal
import sys

from mcp_bridge.dice import over_stdio
from mcp_bridge.dice.config import read_config


def run(transport: str | None, host: str | None, port: str | None, config: str | None) -> None:
    # uvicorn takes these over while it serves, and passes them on once it has closed its connections.
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: sys.exit(0))
    logging.basicConfig(stream=sys.stderr, format="%(message)s", level=logging.WARNING)
    logging.getLogger(__package__).setLevel(logging.DEBUG if os.environ.get("DICE_MCP_DEBUG") else logging.INFO)
    settings = read_config({"transport": transport, "host": host, "port": port}, config)
    logging.getLogger(__name__).debug("%s", settings)
    if settings.transport == "stdio":
        over_stdio.serve()
    else:
        from mcp_bridge.dice import over_http  # The SDK is slow to import, and stdio does not need it.

        over_http.serve(settings)
