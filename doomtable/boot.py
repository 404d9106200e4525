import atexit
import gc
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import django
from django.db import DatabaseError, connections

from rules_engine.refusal import Refusal


def start_django() -> None:
    # The database and its backups hold every secret, and their folder may be one that others can read.
    os.umask(0o077)
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "doomtable.settings")
    # What is imported lives to the end, so collecting it, as it loads and again at exit, would only slow a command.
    gc.disable()
    django.setup()
    gc.freeze()
    gc.enable()
    atexit.register(connections.close_all)


@cache
def boot() -> None:
    """Start Django and bring the database up to date, so that any command can be the first ever run."""
    start_django()
    from campaigns.backups.restoring import finish_if_interrupted
    from doomtable import occupancy
    from doomtable.upgrading import bring_up_to_date

    with explaining_storage(), occupancy.at_the_door():
        finish_if_interrupted()
        bring_up_to_date()
        occupancy.enter()


@contextmanager
def explaining_storage() -> Iterator[None]:
    """For the host at a terminal, who needs the cause and no traceback."""
    from campaigns.backups.sqlite import is_damage

    try:
        yield
    except OSError as error:
        raise Refusal("storage_failed", f"{error.strerror or error}: {error.filename or 'the write failed'}.") from None
    except (DatabaseError, sqlite3.Error) as error:
        advice = " Put a backup in its place with 'doomtable restore FILE'." * is_damage(error)
        cause = str(error).partition("\n")[0].rstrip(".")
        raise Refusal("storage_failed", f"The database cannot be used: {cause}.{advice}") from None
