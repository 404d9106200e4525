"""How much one caller may ask of the server. docs/limits.md lists these with every other limit."""

import asyncio
import os
from collections import Counter
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.core.exceptions import ImproperlyConfigured
from pydantic_core import to_json

from campaigns.limits import counters
from campaigns.refusals import TooMany
from campaigns.roles import Role

if TYPE_CHECKING:
    from campaigns.access.callers import Caller

MAX_LIVING_CHARACTERS = 200
"""Every call loads them all."""

LEASE_SECONDS = 30
"""A worker counts what it holds into this window and the next, so a killed worker's share is gone after two."""


@dataclass(frozen=True, slots=True)
class Rate:
    what: str
    """As it reads after the figure: "calls a minute"."""
    most: int
    seconds: int = 60

    def spend(self, who: str, amount: int = 1) -> None:
        """Count against `who`, and refuse if that is too many."""
        if counters.add(f"{self.what}:{who}", amount, seconds=self.seconds) > self.most:
            wait = counters.seconds_left(self.seconds)
            raise TooMany("rate_limited", f"The limit is {self.most:,} {self.what}.", wait)

    def refund(self, who: str) -> None:
        """Take back an attempt that turned out not to count, such as a sign-in with the right password."""
        counters.add(f"{self.what}:{who}", -1, seconds=self.seconds)


@dataclass(frozen=True, slots=True)
class AtOnce:
    what: str
    per_token: int
    per_browser: int
    """For a seat or a GM's account, on all their devices."""

    @asynccontextmanager
    async def held_by(self, caller: "Caller") -> AsyncIterator[None]:
        """Take one for as long as the block runs, or refuse."""
        name, most = f"{self.what}:{caller.identity}", self.per_token if caller.token_id else self.per_browser
        taking = _BOOKKEEPER.submit(_take, name)
        renewing = asyncio.create_task(_keep_renewing(name))
        try:
            if await asyncio.shield(asyncio.wrap_future(taking)) > most:
                raise TooMany("too_many_open", f"The limit is {most:,} {self.what} at once.", LEASE_SECONDS)
            yield
        finally:
            renewing.cancel()
            _BOOKKEEPER.submit(_release, name)


def _from_environment(variable: str, default: int) -> int:
    text = os.environ.get(variable, "").strip() or str(default)
    if not text.isdecimal() or int(text) == 0:
        raise ImproperlyConfigured(f"{variable} is {text!r}; it should be a whole number from 1 up.")
    return int(text)


PLAYER_CALLS = Rate("calls a minute for a player", _from_environment("DOOMTABLE_PLAYER_CALLS_PER_MINUTE", 3_000))
REFEREE_CALLS = Rate("calls a minute", _from_environment("DOOMTABLE_CALLS_PER_MINUTE", 30_000))
PLAYER_LOG = Rate("bytes of log an hour for a player", 50_000_000, seconds=3_600)

SOCKETS = AtOnce("sockets", per_token=2_000, per_browser=200)
STREAMS = AtOnce("SSE streams", per_token=200, per_browser=0)
WAITING_READS = AtOnce("waiting reads", per_token=500, per_browser=500)


def counted(caller: "Caller") -> "Caller":
    """Count one request of theirs, whatever it is for."""
    (PLAYER_CALLS if caller.role is Role.PLAYER else REFEREE_CALLS).spend(caller.identity)
    return caller


def charge_for_entry(caller: "Caller", *stored: object) -> None:
    """The log is never pruned, and at the full rate of calls one player could fill a disk with it in a night."""
    if caller.role is Role.PLAYER:
        PLAYER_LOG.spend(caller.identity, len(to_json(stored)))


# One thread owns the books below, and keeps the cache off the event loop.
_BOOKKEEPER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="limits")
_held: Counter[str] = Counter()
_reported: dict[str, dict[int, int]] = {}
"""This worker's share of each shared count, by window."""


def _take(name: str) -> int:
    _held[name] += 1
    return max(_held[name], _report(name))


def _release(name: str) -> None:
    _held[name] -= 1
    _report(name)
    if not _held[name]:
        del _held[name], _reported[name]


async def _keep_renewing(name: str) -> None:
    while True:
        await asyncio.sleep(LEASE_SECONDS / 2)
        _BOOKKEEPER.submit(_report, name)


def _report(name: str) -> int:
    """Bring this worker's share up to date. If it has changed, return the present count of all workers."""
    now, earlier, total = counters.window(LEASE_SECONDS), _reported.get(name, {}), 0
    for window in (now + 1, now):
        change = _held[name] - earlier.get(window, 0)
        total = counters.add(name, change, seconds=LEASE_SECONDS, in_window=window) if change else 0
    _reported[name] = dict.fromkeys((now, now + 1), _held[name])
    return total
