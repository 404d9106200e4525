import gc
import logging
import os
import signal
import sys
from collections.abc import Callable
from functools import partial

from mcp_bridge.dice.config import Config, read_config


def run(transport: str | None, host: str | None, port: str | None, config: str | None) -> None:
    # uvicorn takes these over while it serves, and passes them on once it has closed its connections.
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: sys.exit(0))
    logging.basicConfig(stream=sys.stderr, format="%(message)s", level=logging.WARNING)
    logging.getLogger(__package__).setLevel(logging.DEBUG if os.environ.get("DICE_MCP_DEBUG") else logging.INFO)
    settings = read_config({"transport": transport, "host": host, "port": port}, config)
    logging.getLogger(__name__).debug("%s", settings)
    # Imports make many objects and hardly any garbage, so collecting during them is wasted.
    gc.disable()
    serve = _load(settings)
    gc.freeze()
    gc.enable()
    serve()


def _load(settings: Config) -> Callable[[], None]:
    # pydantic would otherwise read every installed package's metadata in search of them.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    if settings.transport == "stdio":
        from mcp_bridge.dice import over_stdio

        return over_stdio.serve
    from mcp_bridge.dice import over_http  # The SDK is slow to import, and stdio does not need it.

    return partial(over_http.serve, settings)
