"""A `table_read` with nothing to report waits here, on the event loop, holding no thread, transaction or lock."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import aclosing
from dataclasses import dataclass
from typing import Any, TypeVar, cast

from django.core.exceptions import RequestAborted

from campaigns.access.callers import Caller
from campaigns.calls.commit import call_tool
from campaigns.feed.hub import stirrings
from campaigns.hearing.gathering import seconds_to_gather
from campaigns.limits.allowances import WAITING_READS
from campaigns.models import Campaign
from campaigns.refusals import Unauthenticated
from campaigns.roles import MACHINES
from campaigns.storage.database import REQUEST_THREADS, on_threads
from campaigns.tools import TOOLS
from campaigns.tools.hearing import TableReadArguments, table_read
from rules_engine.refusal import Refusal

T = TypeVar("T")
Reply = dict[str, Any]

# Readers wake together. On the request threads, a crowd of them would queue ahead of the next roll.
_READER = ThreadPoolExecutor(max_workers=1, thread_name_prefix="reader")
_read_again = on_threads(_READER, call_tool)
_seconds_to_gather = on_threads(_READER, seconds_to_gather)


@dataclass(frozen=True, slots=True)
class Wait:
    """A read that found nothing up to the entry `head`, or that holds back for `gathering` seconds."""

    caller: Caller
    arguments: TableReadArguments
    head: int
    reply: Reply
    gathering: float = 0

    async def outcome(self) -> Reply:
        """The first read that finds something, or else one made as time runs out."""
        now = asyncio.get_running_loop().time
        deadline = now() + min(self.arguments.wait_seconds, self.gathering or self.arguments.wait_seconds)
        async with WAITING_READS.held_by(self.caller), aclosing(stirrings(self.caller, head=self.head)) as news:
            while True:
                # Only the waiting is timed: a read that was dropped would still count as handed over.
                try:
                    async with asyncio.timeout_at(deadline):
                        await anext(news)
                except TimeoutError:
                    return await self._read()
                except StopAsyncIteration:
                    raise Unauthenticated from None
                if _gathers(self.caller, self.arguments) and (seconds := await _seconds_to_gather(self.caller)):
                    deadline = min(deadline, now() + seconds)
                elif "heard" in (reply := await self._read()):
                    return reply

    async def _read(self) -> Reply:
        # A `since` beyond the log's end would otherwise pass over what has just arrived.
        since = None if self.arguments.since is None else self.reply["cursor"]
        return await _read_again(self.caller, table_read.__name__, {"since": since})


def _gathers(caller: Caller, arguments: TableReadArguments) -> bool:
    """A reader who gives `since` is pacing the table itself."""
    return caller.role in MACHINES and arguments.since is None and arguments.wait_seconds > 0


def begin_call(caller: Caller, name: str, raw_arguments: object, *, idempotency_key: str | None = None) -> Reply | Wait:
    """As `call_tool`, but a `table_read` that should wait gives the means to."""
    if name != table_read.__name__:
        return call_tool(caller, name, raw_arguments, idempotency_key=idempotency_key)
    # Taken first, so that nothing can fall between the read and the wait.
    head = Campaign.objects.values_list("last_seq", flat=True).get(pk=caller.campaign_id)
    try:
        arguments = cast(TableReadArguments, TOOLS[name].read_arguments(raw_arguments, caller.role))
    except Refusal:
        # The one way in words the refusal, and keeps it for the GM.
        return call_tool(caller, name, raw_arguments)
    if _gathers(caller, arguments) and (seconds := seconds_to_gather(caller)):
        return Wait(caller, arguments, head, {}, gathering=seconds)
    reply = call_tool(caller, name, raw_arguments)
    return reply if "heard" in reply or not arguments.wait_seconds else Wait(caller, arguments, head, reply)


_begin_call = on_threads(REQUEST_THREADS, begin_call)


async def call_and_wait(
    caller: Caller, name: str, raw_arguments: object, *, idempotency_key: str | None = None
) -> Reply:
    """Any tool, for a transport on the event loop."""
    reply = await _begin_call(caller, name, raw_arguments, idempotency_key=idempotency_key)
    return await reply.outcome() if isinstance(reply, Wait) else reply


async def unless_disconnected(receive: Callable[[], Awaitable[Mapping[str, Any]]], work: Coroutine[Any, Any, T]) -> T:
    """Cancels the work and raises `RequestAborted` if the ASGI client hangs up. Read the request's body first."""

    async def hang_up() -> None:
        while (await receive())["type"] != "http.disconnect":
            pass

    working, listening = asyncio.create_task(work), asyncio.create_task(hang_up())
    try:
        await asyncio.wait([working, listening], return_when=asyncio.FIRST_COMPLETED)
        if not working.done():
            raise RequestAborted
        return working.result()
    finally:
        working.cancel()
        listening.cancel()
