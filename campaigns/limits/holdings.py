"""Counts of what is held open, such as sockets, across all workers."""

import asyncio
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from campaigns.limits import counters

LEASE_SECONDS = 30
"""A worker counts what it holds into this window and the next, so a killed worker's share is gone after two."""

# One thread owns the books below, and keeps the cache off the event loop.
_BOOKKEEPER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="limits")
_held: Counter[str] = Counter()
_reported: dict[str, dict[int, int]] = {}
"""This worker's share of each shared count, by window."""


async def take(name: str) -> int:
    """Add one and return the count. It must be released even if this is cancelled."""
    _start_renewing()
    return await asyncio.shield(asyncio.wrap_future(_BOOKKEEPER.submit(_take, name)))


def release(name: str) -> None:
    _BOOKKEEPER.submit(_release, name)


def _take(name: str) -> int:
    _held[name] += 1
    return max(_held[name], _report(name))


def _release(name: str) -> None:
    _held[name] -= 1
    _report(name)
    if not _held[name]:
        del _held[name], _reported[name]


def _renew() -> None:
    for name in _held:
        _report(name)


@cache
def _start_renewing() -> None:
    def renew_for_ever() -> None:
        while True:
            time.sleep(LEASE_SECONDS / 2)
            _BOOKKEEPER.submit(_renew)

    threading.Thread(target=renew_for_ever, name="leases", daemon=True).start()


def _report(name: str) -> int:
    """Bring this worker's share up to date. If it has changed, return the present count of all workers."""
    now, earlier, total = counters.window(LEASE_SECONDS), _reported.get(name, {}), 0
    for window in (now + 1, now):
        change = _held[name] - earlier.get(window, 0)
        total = counters.add(name, change, seconds=LEASE_SECONDS, in_window=window) if change else 0
    _reported[name] = dict.fromkeys((now, now + 1), _held[name])
    return total
