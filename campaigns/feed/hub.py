"""Follows each watched campaign's log once, on behalf of all its sockets and waiting readers.

The log is the truth. A commit, here or in another worker, is only a hint to read it now; polling finds all the rest.
"""

import asyncio
import logging
import threading
from collections import Counter
from collections.abc import AsyncGenerator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import cache

from django.conf import settings

from campaigns.access.callers import Caller
from campaigns.audiences import audience_for
from campaigns.feed.frames import BATCH_SIZE, Batch, read_at_leisure, read_batch
from campaigns.feed.hints import LAYER, Hints
from campaigns.refusals import Unavailable
from campaigns.storage.database import FEED_THREADS, on_threads

_SHARED = LAYER in settings.CHANNEL_LAYERS

POLL_SECONDS = 1 if _SHARED else 0.25

logger = logging.getLogger(__name__)
_read_batch = on_threads(FEED_THREADS, read_batch)
# One thread for all who are far behind, however many they are.
_read_at_leisure = on_threads(ThreadPoolExecutor(max_workers=1, thread_name_prefix="replay"), read_at_leisure)


class _Room:
    def __init__(self, campaign_id: int, head: int) -> None:
        self.campaign_id = campaign_id
        self.listeners: Counter[Caller] = Counter()
        self.waiters: Counter[Caller] = Counter()
        self.latest = Batch(head, head)
        self.published = asyncio.Event()
        self.hinted = asyncio.Event()
        self.loop = asyncio.get_running_loop()
        self.reader = asyncio.create_task(self._read_for_ever())
        # An entry may have been announced between the reading of `head` and now.
        self.hinted.set()
        if _SHARED:
            _hints()

    async def _read_for_ever(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self.hinted.wait()
            self.hinted.clear()
            try:
                batch = await _read_batch(self.campaign_id, self.latest.upto, list(self.listeners), list(self.waiters))
            except Unavailable:
                continue
            except Exception:
                logger.exception("The feed could not read the log, and will try again")
                continue
            if batch.upto > batch.after or batch.barred:
                self.latest = batch
                self.published.set()
                self.published = asyncio.Event()
            if batch.full:
                self.hinted.set()


_rooms: dict[int, _Room] = {}
_starting = threading.Lock()


def announce(campaign_id: int) -> None:
    """Say, from any thread, that the campaign's log has grown."""
    _wake(campaign_id)
    if _SHARED:
        _hints().send(campaign_id)


def _wake(campaign_id: int) -> None:
    if room := _rooms.get(campaign_id):
        room.loop.call_soon_threadsafe(room.hinted.set)


def _hints() -> Hints:
    with _starting:
        return _start_hints()


@cache
def _start_hints() -> Hints:
    return Hints(_wake)


async def follow(caller: Caller, *, since: int, head: int) -> AsyncGenerator[str, None]:
    """Every frame after `since` that the caller may see, once and in order, until they lose their access.

    Nothing is queued for a listener: one who is new, or has fallen behind the room, reads the log for themselves.
    """
    audience = audience_for(caller.role)
    with _attending(caller, head, wants_frames=True) as room:
        while caller not in room.latest.barred:
            batch = room.latest
            if since >= max(batch.upto, head):
                await room.published.wait()
                continue
            if not batch.after <= since < batch.upto or audience not in batch.frames:
                if max(batch.upto, head) - since > BATCH_SIZE:
                    batch = await _read_at_leisure(caller, since)
                else:
                    batch = await _read_batch(caller.campaign_id, since, [caller])
                if batch.barred or batch.upto == since:
                    return
            for frame in batch.frames[audience]:
                if frame.seq > since and frame.reaches(caller):
                    yield frame.text
            since = batch.upto


async def stirrings(caller: Caller, *, head: int) -> AsyncGenerator[None, None]:
    """Yields whenever a player or the GM may have acted after `head`, until the caller loses their access."""
    with _attending(caller, head, wants_frames=False) as room:
        while caller not in room.latest.barred:
            batch = room.latest
            if batch.upto <= head:
                await room.published.wait()
                continue
            missed_a_batch = batch.after > head
            if missed_a_batch or batch.last_by_a_person > head:
                yield
            head = batch.upto


@contextmanager
def _attending(caller: Caller, head: int, *, wants_frames: bool) -> Iterator[_Room]:
    if caller.campaign_id not in _rooms:
        _rooms[caller.campaign_id] = _Room(caller.campaign_id, head)
    room = _rooms[caller.campaign_id]
    present = room.listeners if wants_frames else room.waiters
    present[caller] += 1
    try:
        yield room
    finally:
        present -= Counter([caller])
        if not room.listeners and not room.waiters:
            room.reader.cancel()
            del _rooms[caller.campaign_id]
