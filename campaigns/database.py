"""Transactions, and the threads that run them."""

import threading
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync
from django.db import connection, transaction

P = ParamSpec("P")
R = TypeVar("R")

# These threads outlive their requests, so that each keeps one connection open.
REQUEST_THREADS = ThreadPoolExecutor(max_workers=16, thread_name_prefix="request")
# The feed has its own, so that a queue of writers never holds up the dice on their way to a phone.
FEED_THREADS = ThreadPoolExecutor(max_workers=2, thread_name_prefix="feed")

# SQLite's own wait for its write lock sleeps and retries, which starves some writers for seconds.
_writer = threading.RLock()


def on_threads(threads: ThreadPoolExecutor, function: Callable[P, R]) -> Callable[P, Awaitable[R]]:
    return DatabaseSyncToAsync(function, thread_sensitive=False, executor=threads)


@contextmanager
def writing() -> Iterator[None]:
    with _writer, transaction.atomic():
        yield


@contextmanager
def reading() -> Iterator[None]:
    """Several queries that see one moment, without taking the write lock as `atomic` would."""
    if connection.in_atomic_block:
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute("BEGIN")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
