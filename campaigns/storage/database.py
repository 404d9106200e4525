"""Transactions, and the threads that run them.

SQLite has one writer at a time. On PostgreSQL writers wait only for the locks below, and take them in one order so
that none can deadlock: first the installation's, then campaigns' by rising key.
"""

import threading
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, nullcontext
from typing import ParamSpec, TypeVar

from channels.db import DatabaseSyncToAsync
from django.db import connection, transaction
from django.db.models import QuerySet

from campaigns.models import Campaign
from campaigns.storage.compiled import compiled
from campaigns.storage.outages import refusing_outages
from campaigns.storage.vendor import ON_SQLITE

P = ParamSpec("P")
R = TypeVar("R")

# These threads outlive their requests, so that each keeps one connection open.
REQUEST_THREADS = ThreadPoolExecutor(max_workers=16, thread_name_prefix="request")
# The feed has its own, so that a queue of writers never holds up the dice on their way to a phone.
FEED_THREADS = ThreadPoolExecutor(max_workers=2, thread_name_prefix="feed")

_INSTALLATION_LOCK = int.from_bytes(b"doomtabl")
# SQLite's own wait for its write lock sleeps and retries, which starves some writers for seconds.
_writer = threading.RLock() if ON_SQLITE else nullcontext()


def on_threads(threads: ThreadPoolExecutor, function: Callable[P, R]) -> Callable[P, Awaitable[R]]:
    return DatabaseSyncToAsync(refusing_outages()(function), thread_sensitive=False, executor=threads)


@contextmanager
def writing() -> Iterator[None]:
    """A transaction for what belongs to no campaign yet, such as founding one. These run one at a time."""
    with _writer, transaction.atomic():
        if not ON_SQLITE:
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_INSTALLATION_LOCK])
        yield


@contextmanager
def writing_to(campaign_id: int) -> Iterator[Campaign]:
    """A transaction that has one campaign to itself, and gives it as it now stands."""
    with _writer, transaction.atomic():
        if not (found := _locked_campaign(campaign_id)):
            raise Campaign.DoesNotExist
        yield found[0]


@contextmanager
def writing_to_each(campaigns: QuerySet[Campaign]) -> Iterator[list[Campaign]]:
    """As `writing_to`, for any number. One that has just been deleted is left out."""
    with _writer, transaction.atomic():
        yield list(_locked(campaigns).order_by("pk"))


@compiled
def _locked_campaign(campaign_id: int) -> QuerySet[Campaign]:
    return _locked(Campaign.objects.filter(pk=campaign_id))


def _locked(campaigns: QuerySet[Campaign]) -> QuerySet[Campaign]:
    # The weaker lock lets a row that only refers to the campaign, such as a sign-in link, be added meanwhile.
    return campaigns.select_for_update(no_key=True)


@contextmanager
def reading() -> Iterator[None]:
    """Several queries that see one moment, and hold up no writer."""
    if connection.in_atomic_block:
        yield
    elif ON_SQLITE:
        # Not `atomic`, which would take the write lock.
        with connection.cursor() as cursor:
            cursor.execute("BEGIN")
            try:
                yield
            finally:
                connection.connection.rollback()
    else:
        with transaction.atomic():
            with connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield
