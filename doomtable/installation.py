"""What one installation keeps outside its database."""

import os
import secrets
import tempfile
from pathlib import Path

import platformdirs

DEFAULT_ADDRESS = "http://localhost:8000"


def data_dir() -> Path:
    folder = Path(os.environ.get("DOOMTABLE_DATA_DIR") or platformdirs.user_data_dir("doomtable", appauthor=False))
    folder = folder.expanduser().resolve()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def secret_key() -> str:
    return _read("secret-key") or _write("secret-key", secrets.token_urlsafe(50))


def address() -> str:
    """Where players reach the server, as of its latest start."""
    return _read("address") or DEFAULT_ADDRESS


def remember_address(url: str) -> None:
    _write("address", url)


def _read(name: str) -> str | None:
    path = data_dir() / name
    return path.read_text("utf-8").strip() if path.exists() else None


def _write(name: str, value: str) -> str:
    # A temporary file is private to its user, and the rename leaves no half-written value behind.
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=data_dir(), delete=False) as file:
        file.write(value)
    Path(file.name).replace(data_dir() / name)
    return value
