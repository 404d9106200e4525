"""From a commit to the last of a table's sockets, against a stock Channels consumer that sends the same frame."""

import asyncio
import json
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager
from datetime import datetime
from types import SimpleNamespace

from django.db import transaction
from websockets.asyncio.client import ClientConnection, connect

from benchmarks.bench import Bench
from benchmarks.campaigns import grow
from benchmarks.clients import Http, Rest
from benchmarks.timing import Timing, print_table
from campaigns.access.credentials import issue_token
from campaigns.roles import Role
from tests.installation import bearer
from tests.servers import free_port

ROLL = {
    "character_id": "ysolde",
    "attribute": "STR",
    "reason": "A heavy door.",
    "stakes_success": "It opens.",
    "stakes_failure": "It holds.",
}
SHARE_OF_ROUNDS = {6: 0.2, 100: 0.1, 1_000: 0.03}
"""By the number of sockets."""
TARGET = 0.33


def run(bench: Bench) -> None:
    rows = []
    with _stock_server() as stock_port:
        for size, share in SHARE_OF_ROUNDS.items():
            campaign = grow(f"Feed {size}", bench.seed).campaign
            with transaction.atomic():
                tokens = [issue_token(campaign, Role.PLAYER if seat else Role.GM) for seat in range(size)]
            ours, stock = asyncio.run(_measure(bench, campaign.slug, tokens, stock_port, bench.share(share)))
            rows.append([size, ours, stock, f"{ours.median / stock.median:.2f}"])
    print_table("From a commit to the last socket (ms, median / p99)", ["Sockets", "Ours", "Stock", "Ratio"], rows)
    bench.compare(f"Commit to the last of {size:,} sockets, against stock Channels", ours, stock, TARGET)


@asynccontextmanager
async def sockets(url: str, tokens: list[str]) -> AsyncIterator[list[ClientConnection]]:
    opened = [await connect(url, additional_headers=bearer(token), proxy=None, ping_interval=None) for token in tokens]
    try:
        yield opened
    finally:
        await asyncio.gather(*(socket.close() for socket in opened))


@contextmanager
def _stock_server() -> Iterator[int]:
    port = free_port()
    command = [sys.executable, "-m", "daphne", "-p", str(port), "--access-log", "/dev/null"]
    with subprocess.Popen([*command, "benchmarks.stock_channels:application"], stderr=subprocess.PIPE) as server:
        try:
            assert any(b"Listening" in line for line in server.stderr), "Daphne did not start."
            yield port
        finally:
            server.kill()


async def _measure(bench: Bench, slug: str, tokens: list[str], stock_port: int, rounds: int) -> tuple[Timing, Timing]:
    ours, stock = [], []
    async with (
        sockets(bench.site.feed_url(slug, ""), tokens) as our_sockets,
        sockets(f"ws://127.0.0.1:{stock_port}/", tokens) as stock_sockets,
    ):
        gm, announcer = Rest(bench.site, slug, tokens[0]), Http(SimpleNamespace(port=stock_port), {})
        for _ in range(1 + rounds):
            frame, taken = await _until_the_last(our_sockets, gm.call, "attribute_test", ROLL)
            ours.append(taken)
            stock.append((await _until_the_last(stock_sockets, announcer.send, "/", frame))[1])
    return Timing(ours[1:]), Timing(stock[1:])


async def _until_the_last(
    listeners: list[ClientConnection], send: Callable[..., object], *arguments: object
) -> tuple[dict[str, object], float]:
    call = asyncio.get_running_loop().run_in_executor(None, send, *arguments)
    frames = [await socket.recv() for socket in listeners]
    arrived, frame = time.time(), json.loads(frames[-1])
    await call
    # An entry is stamped just before it is written, so this counts the commit itself too.
    return frame, (arrived - datetime.fromisoformat(frame["at"]).timestamp()) * 1000
