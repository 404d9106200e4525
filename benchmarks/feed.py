"""From a roll to the last of a table's sockets."""

import asyncio
import json
import time
from contextlib import AsyncExitStack
from datetime import datetime

from websockets.asyncio.client import connect

from benchmarks.campaigns import grow
from benchmarks.clients import Rest
from benchmarks.timing import Timing, print_table
from campaigns.credentials import issue_token
from campaigns.roles import Role
from tests.installation import Installation, bearer

ROLL = {"character_id": "ysolde", "attribute": "STR", "reason": "A heavy door.", "stakes_success": "It opens."}


def run(site: Installation, seed: int, rounds: int) -> None:
    rows = []
    for size in (6, 100):
        table = grow(f"Feed {size}", seed)
        tokens = [issue_token(table.campaign, Role.PLAYER if seat else Role.GM) for seat in range(size)]
        rows.append([size, *asyncio.run(_measure(site, table.campaign.slug, tokens, rounds // 3))])
    header = ["Sockets", "From the commit, ms, median / p99", "From sending the call"]
    print_table("A roll reaches the last socket", header, rows)


async def _measure(site: Installation, slug: str, tokens: list[str], rounds: int) -> list[Timing]:
    gm, from_commit, from_call = Rest(site, slug, tokens[0]), [], []
    async with AsyncExitStack() as stack:
        url = site.feed_url(slug, "")
        sockets = [
            await stack.enter_async_context(connect(url, additional_headers=bearer(token), proxy=None))
            for token in tokens
        ]
        for _ in range(rounds):
            sent = time.time()
            call = asyncio.get_running_loop().run_in_executor(None, gm.call, "attribute_test", ROLL)
            frames = [await socket.recv() for socket in sockets]
            arrived = time.time()
            await call
            # An entry is stamped just before it is written, so this counts the commit itself too.
            from_commit.append((arrived - datetime.fromisoformat(json.loads(frames[0])["at"]).timestamp()) * 1000)
            from_call.append((arrived - sent) * 1000)
    return [Timing(from_commit), Timing(from_call)]
