import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone


def back_up(label: str) -> Path:
    """Copy the whole database as of one moment, while play goes on."""
    folder = Path(settings.BACKUP_DIR)
    folder.mkdir(mode=0o700, exist_ok=True)
    target = folder / f"{timezone.now():%Y%m%d-%H%M%S}-{label}.sqlite3"
    partial = target.with_suffix(".partial")
    connection.ensure_connection()
    try:
        with closing(sqlite3.connect(partial)) as copy:
            connection.connection.backup(copy)
        return partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
