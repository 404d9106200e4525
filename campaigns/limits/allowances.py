"""How much one caller may ask of the server. docs/limits.md lists these with every other limit."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.core.exceptions import ImproperlyConfigured
from pydantic_core import to_json

from campaigns.limits import counters, holdings
from campaigns.refusals import TooMany
from campaigns.roles import Role

if TYPE_CHECKING:
    from campaigns.access.callers import Caller

MAX_LIVING_CHARACTERS = 200
"""Every call loads them all."""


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
        try:
            if await holdings.take(name) > most:
                raise TooMany("too_many_open", f"The limit is {most:,} {self.what} at once.", holdings.LEASE_SECONDS)
            yield
        finally:
            holdings.release(name)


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
