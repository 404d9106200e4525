"""Settings, each from the first that has it: the command line, the environment, the file, the defaults."""

import logging
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from rules_engine.refusal import BadArgument

DEFAULTS = {"transport": "stdio", "host": "127.0.0.1", "port": 3777}
DEFAULT_FILE = "config.json5"
TRANSPORTS = ("stdio", "http", "sse")

_HOST = re.compile(r"\s*\[?[\w.:%-]+\]?\s*")

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Config:
    transport: str
    host: str
    port: int


def read_config(options: Mapping[str, str | None], file: str | None) -> Config:
    path = Path(file or os.environ.get("DICE_MCP_CONFIG") or DEFAULT_FILE)
    settings: dict[str, tuple[object, str]] = {key: (value, "The default") for key, value in DEFAULTS.items()}
    settings |= {key: (value, f"{key} in {path}") for key, value in _read_file(path).items()}
    for key in DEFAULTS:
        if value := os.environ.get(variable := f"DICE_MCP_{key.upper()}"):
            settings[key] = value, variable
        if options[key] is not None:
            settings[key] = options[key], f"--{key}"

    def valid(key: str, allowed: bool, expected: str) -> str:
        value, source = settings[key]
        if not allowed:
            raise BadArgument("invalid_setting", f"{source} is {value!r}, but must be {expected}.")
        return str(value).strip()

    transport, host, port = (settings[key][0] for key in DEFAULTS)
    digits = str(port).strip()
    return Config(
        valid("transport", str(transport).strip() in TRANSPORTS, "stdio, http or sse"),
        valid("host", isinstance(host, str) and bool(_HOST.fullmatch(host)), "a host name or address").strip("[]"),
        int(valid("port", digits.isdecimal() and len(digits) < 6 and 0 < int(digits) < 2**16, "from 1 to 65535")),
    )


def _parsed(text: str) -> object:
    import json5  # Most starts have no file.

    return json5.loads(text)


def _read_file(path: Path) -> dict[str, object]:
    try:
        content = _parsed(path.expanduser().read_text("utf-8-sig"))
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, RuntimeError) as error:
        raise BadArgument("invalid_setting", f"{path} cannot be read as JSON5 in UTF-8: {error}") from None
    if not isinstance(content, dict):
        raise BadArgument("invalid_setting", f"{path} must hold one object, such as {{port: 3777}}.")
    for key in content.keys() - DEFAULTS.keys():
        logger.warning("%s: %r is not a setting. They are %s.", path, key, ", ".join(DEFAULTS))
    return content
