"""Who is using the installation. Every server and command shares it; a restore or an upgrade needs it alone.

A process takes its share, or the whole, only while it holds the door, so those that start together come in by turns.
"""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from typing import Any

from django.db import Error, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

from campaigns.backups import sqlite
from campaigns.backups.locks import AdvisoryLock, FileLock
from campaigns.storage.vendor import ON_SQLITE
from rules_engine.refusal import Refusal

_HEARTBEAT_SECONDS = 1
_SECONDS_TO_RECONNECT = 3

_door, _in_use = (FileLock(name) if ON_SQLITE else AdvisoryLock(name) for name in ("door", "in-use"))


def at_the_door() -> AbstractContextManager[None]:
    return _door.held(lambda: print("Waiting for a restore or an upgrade to finish.", file=sys.stderr, flush=True))


def enter() -> None:
    _in_use.take(shared=True)
    if not ON_SQLITE:
        connection_created.connect(_share)


def leave() -> None:
    """For a process that runs on, but has done with the database."""
    connection_created.disconnect(_share)
    _in_use.release()
    connection.close()


def stay() -> None:
    """On PostgreSQL a share ends with its connection, so an idle server must take it again when that is lost."""
    if not ON_SQLITE:
        threading.Thread(target=_keep_connected, name="occupancy", daemon=True).start()


@contextmanager
def alone(otherwise: str) -> Iterator[None]:
    if not ON_SQLITE:
        with connection.cursor() as cursor:
            wait = "SELECT pg_sleep_until(pg_postmaster_start_time() + %s * interval '1 second')"
            cursor.execute(wait, [_SECONDS_TO_RECONNECT * bool(connection.introspection.table_names())])
    if not _in_use.take(patience=1):
        raise Refusal("in_use", otherwise)
    try:
        if ON_SQLITE and sqlite.open_elsewhere():
            raise Refusal("in_use", otherwise)
        yield
    finally:
        _in_use.release()


def _share(connection: BaseDatabaseWrapper, **signal: Any) -> None:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_lock_shared(%s)", [AdvisoryLock("in-use").key])
    except Error:
        connection.close()  # After a wait that timed out, Django would go on using it without its share.
        raise


def _keep_connected() -> None:
    while True:
        try:
            with connection.cursor() as cursor:
                cursor.execute("SELECT 1")
        except Error:
            with suppress(Error):
                connection.close()
        time.sleep(_HEARTBEAT_SECONDS)
