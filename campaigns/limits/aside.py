"""Long computation goes to another process. Python runs one thread at a time, so on a thread it would slow every call.

Only the server has other callers to spare, so anywhere else the work is done in place. What is sent must pickle.
"""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from typing import Any, TypeVar

import django

from campaigns.refusals import TooMany, Unavailable

R = TypeVar("R")

NICENESS = 5
MAX_IN_HAND = 8

serving = threading.Event()
_starting = threading.Lock()
# Each holds one of the threads that also answer calls.
_in_hand = threading.BoundedSemaphore(MAX_IN_HAND)


def in_the_worker(function: Callable[..., R], *arguments: Any) -> R:
    """Calls take turns in one small process, which starts on first use and has no database."""
    if not serving.is_set():
        return function(*arguments)
    if not _in_hand.acquire(blocking=False):
        raise TooMany("too_many_open", f"The limit is {MAX_IN_HAND} odds or huge rolls in hand at once.", 1)
    try:
        with _starting:
            worker = _worker()
        return worker.submit(function, *arguments).result()
    except BrokenProcessPool:
        _worker.cache_clear()
        raise _stopped() from None
    finally:
        _in_hand.release()


def in_a_new_process(function: Callable[..., R], *arguments: Any) -> R:
    """For long work on the database. The process takes most of a second to start, and gives its memory back."""
    if not serving.is_set():
        return function(*arguments)
    with _process() as process:
        try:
            process.submit(django.setup).result()
            return process.submit(function, *arguments).result()
        except BrokenProcessPool:
            raise _stopped() from None


def _process() -> ProcessPoolExecutor:
    # A fork would copy the server's sockets, database connections and held locks.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)


_worker = cache(_process)


def _stopped() -> Unavailable:
    return Unavailable("worker_stopped", "The process that was working on this was stopped.", "Try again.")


def _settle_in() -> None:
    os.nice(NICENESS)
    # Ctrl+C reaches this process too. It goes when the server does, even if the server is killed.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_the_server, daemon=True).start()


def _leave_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
