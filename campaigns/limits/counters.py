"""Counts that start afresh in each window of time. They are kept in Django's cache, which all workers share."""

import math
import time
from contextlib import suppress
from hashlib import blake2b

from django.core.cache import cache


def window(seconds: int) -> int:
    """The number of the present stretch of that length, on which all workers agree."""
    return int(time.time() // seconds)


def seconds_left(seconds: int) -> int:
    return math.ceil(seconds - time.time() % seconds)


def add(name: str, amount: int = 1, *, seconds: int, in_window: int | None = None) -> int:
    """Add to a count and return it. The name may be any text."""
    number = window(seconds) if in_window is None else in_window
    key = f"count:{blake2b(name.encode(errors='replace'), digest_size=16).hexdigest()}:{number}"
    while True:
        with suppress(ValueError):  # Nobody has begun this count.
            return cache.incr(key, amount)
        if cache.add(key, amount, 2 * seconds):
            return amount
