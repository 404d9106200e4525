"""What one installation keeps outside its database."""

import os
import secrets
import shlex
import stat
import sys
import tempfile
from contextlib import suppress
from pathlib import Path

import platformdirs

from rules_engine.refusal import Refusal

DEFAULT_ADDRESS = "http://localhost:8000"
SHORTEST_KEY = 32


def data_dir() -> Path:
    folder = Path(os.environ.get("DOOMTABLE_DATA_DIR") or platformdirs.user_data_dir("doomtable", appauthor=False))
    folder = folder.expanduser().resolve()
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        _make_private(folder)
    except OSError as error:
        raise _unfit(folder, error.strerror) from None
    return folder


def _make_private(folder: Path) -> None:
    mode = folder.stat().st_mode
    if mode & stat.S_ISVTX:
        raise _unfit(folder, "It is shared by every user")
    if mode & (stat.S_IRWXG | stat.S_IRWXO):
        folder.chmod(0o700)


def _unfit(folder: Path, why: str | None) -> Refusal:
    advice = "Set DOOMTABLE_DATA_DIR to a folder of your own."
    return Refusal("unfit_data_dir", f"{folder} cannot be a private data folder. {why}. {advice}")


def given_secret_key() -> str:
    """Sign-in links and the built-in narrator's tokens come from the key, so a short one would give them away."""
    key = os.environ.get("DOOMTABLE_SECRET_KEY", "")
    if 0 < len(key) < SHORTEST_KEY:
        advice = "Unset it, or copy it from the file secret-key in a worker's data folder."
        raise Refusal("weak_key", f"DOOMTABLE_SECRET_KEY has under {SHORTEST_KEY} characters. {advice}")
    return key


def secret_key() -> str:
    path = data_dir() / "secret-key"
    if not path.exists():
        # Workers that start together must agree on one key, and only the first link to a name succeeds.
        draft = _draft(secrets.token_urlsafe(50))
        with suppress(FileExistsError):
            path.hardlink_to(draft)
        draft.unlink()
    return path.read_text("utf-8").strip()


def address() -> str:
    """Where players reach the server, as of its latest start."""
    return _read("address") or DEFAULT_ADDRESS


def remember_address(url: str) -> None:
    _draft(url).replace(data_dir() / "address")


def _read(name: str) -> str | None:
    path = data_dir() / name
    return path.read_text("utf-8").strip() if path.exists() else None


def _draft(value: str) -> Path:
    # A temporary file is private to its user, and naming it only now leaves no half-written value behind.
    with tempfile.NamedTemporaryFile("w", encoding="utf-8", dir=data_dir(), delete=False) as file:
        file.write(value)
        file.flush()
        os.fsync(file.fileno())
    return Path(file.name)


def command_to_install(extra: str) -> str:
    """With this environment's own pip, which takes the extra from the copy that is installed."""
    return f"{shlex.quote(sys.executable)} -m pip install 'doomtable[{extra}]'"
