"""Where an installation keeps things: SQLite and memory, or what DATABASE_URL and REDIS_URL name.

No message here quotes an address, since it may hold a password.
"""

import hmac
import os
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ

from doomtable.installation import command_to_install
from rules_engine.refusal import BadArgument

LOCK_WAIT_SECONDS = 30
CACHE_WAIT_SECONDS = 0.25

_POSTGRESQL_OPTIONS = {
    "application_name": "doomtable",
    "connect_timeout": 5,
    # Each end notices within a minute that the other's machine is gone, so no call hangs and no lock is left held.
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "tcp_user_timeout": 30_000,
}
_POSTGRESQL_SETTINGS = {
    # A writer must see what was committed while it waited for its lock. Django leaves this to the server's default.
    "default_transaction_isolation": r"read\ committed",
    "lock_timeout": f"{LOCK_WAIT_SECONDS}s",
    "tcp_keepalives_idle": "10s",
    "tcp_keepalives_interval": "5s",
    "tcp_user_timeout": "30s",
}
_SQLITE_PRAGMAS = {
    "journal_mode": "WAL",
    "synchronous": "FULL",
    "fullfsync": "ON",  # On macOS a plain fsync leaves the data in the drive's cache.
    "journal_size_limit": 16 * 2**20,  # The WAL grows during an import or a long read, and would never shrink again.
}


def databases(data_dir: Path) -> dict[str, dict[str, Any]]:
    url = _address("DATABASE_URL", ("postgres", "postgresql"), "postgres://user:password@host:5432/name", "psycopg")
    # The server's threads live as long as it does, and each keeps its connection.
    return {"default": (_postgresql(url) if url else _sqlite(data_dir)) | {"CONN_MAX_AGE": None}}


def caches(secret_key: str) -> dict[str, dict[str, Any]]:
    if url := _redis_url():
        waits = {"socket_timeout": CACHE_WAIT_SECONDS, "socket_connect_timeout": CACHE_WAIT_SECONDS}
        shared = {"BACKEND": "doomtable.cache.SharedCache", "LOCATION": url, "KEY_PREFIX": _redis_prefix(secret_key)}
        return {"default": shared | {"OPTIONS": waits}, "local": _LOCAL_CACHE}
    return {"default": _LOCAL_CACHE}


# A cache that is full forgets counts, and Django's own size is only 300.
_LOCAL_CACHE = {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 100_000}}


def channel_layers(secret_key: str) -> dict[str, dict[str, Any]]:
    """None is the default, which every socket would join, and so fail while Redis is away."""
    if url := _redis_url():
        host = {"address": url, "socket_timeout": 5, "socket_connect_timeout": 5, "health_check_interval": 10}
        config = {"hosts": [host], "prefix": _redis_prefix(secret_key)}
        return {"hints": {"BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer", "CONFIG": config}}
    return {}


def _sqlite(data_dir: Path) -> dict[str, Any]:
    return {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": data_dir / "doomtable.sqlite3",
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "init_command": ";".join(f"PRAGMA {name}={value}" for name, value in _SQLITE_PRAGMAS.items()),
            "timeout": LOCK_WAIT_SECONDS,
        },
    }


def _postgresql(url: str) -> dict[str, Any]:
    given: dict[str, Any] = environ.Env.db_url_config(url)
    if not given["NAME"]:
        raise BadArgument("invalid_setting", "DATABASE_URL names no database. End it with one, such as /doomtable")
    options = _POSTGRESQL_OPTIONS | given.get("OPTIONS", {})
    settings = [*(f"-c {name}={value}" for name, value in _POSTGRESQL_SETTINGS.items()), options.get("options", "")]
    return given | {"CONN_HEALTH_CHECKS": True, "OPTIONS": options | {"options": " ".join(settings)}}


def _redis_prefix(secret_key: str) -> str:
    """Keeps installations apart. A database number would not, since Redis publishes across them all."""
    return f"doomtable-{hmac.new(secret_key.encode(errors='replace'), b'redis', 'sha256').hexdigest()[:12]}"


def _redis_url() -> str | None:
    return _address("REDIS_URL", ("redis", "rediss", "unix"), "redis://host:6379/0", "channels_redis")


def _address(variable: str, schemes: tuple[str, ...], example: str, driver: str) -> str | None:
    if not (url := os.environ.get(variable, "").strip()):
        return None
    try:
        parts = urlsplit(url)
        valid = url.startswith(tuple(f"{scheme}://" for scheme in schemes)) and parts.port != 0
    except ValueError:
        valid = False
    if not valid:
        advice = f"It should look like {example}, with any punctuation in a password percent-encoded."
        raise BadArgument("invalid_setting", f"{variable} is malformed. {advice}")
    if find_spec(driver) is None:
        raise BadArgument("missing_extra", f"{variable} needs the postgres extra: {command_to_install('postgres')}")
    return url
