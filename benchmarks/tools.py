"""Every tool through REST and MCP, in a young campaign and in one ten times its size."""

import json
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import Any

from benchmarks.bench import Aged, Bench
from benchmarks.clients import STATELESS_ERA, McpHttp, Refused, Rest
from benchmarks.timing import Timing
from benchmarks.tour import Step, closing, tour
from campaigns.roles import Role
from campaigns.tools import TOOLS
from tests.servers import until

Clients = dict[str, Rest | McpHttp]

_TRANSPORTS: dict[str, Callable[[Aged, str], Rest | McpHttp]] = {
    "REST": lambda aged, token: Rest(aged.site, aged.slug, token),
    "MCP": lambda aged, token: McpHttp(aged.site, token, STATELESS_ERA),
}


def run(bench: Bench) -> None:
    samples: defaultdict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    tried = set()
    for aged in bench.ages:
        aged.site.run("link", aged.slug, "--character", "ysolde")  # Only a seated player can be asked to roll.
    for script, rounds in ((tour, bench.share(0.04)), (closing, bench.share(0.02))):
        for number in range(1 + rounds):
            for transport, connect in _TRANSPORTS.items():
                tables = [{role: connect(aged, token) for role, token in aged.tokens.items()} for aged in bench.ages]
                plays, results = [script() for _ in tables], [None, None]
                with suppress(StopIteration):
                    while True:
                        for age in (number % 2, 1 - number % 2):
                            step = plays[age].send(results[age])
                            with _backup_finished(bench.ages[age]) if script is closing else nullcontext():
                                results[age], taken = _time(tables[age], step)
                            tried.add(step.tool)
                            if number and step.timed:
                                samples[f"{step.label or step.tool}, {transport}"][age].append(taken)
                for clients in tables:
                    _undo_it_all(clients["gm"])
    assert tried == TOOLS.keys(), f"Add these to benchmarks/tour.py: {TOOLS.keys() - tried}"
    bench.report_ageing("Tools", {name: (Timing(young), Timing(old)) for name, (young, old) in sorted(samples.items())})


def _time(clients: Clients, step: Step) -> tuple[dict[str, Any], float]:
    """As the narrator, whose calls are checked the most, unless only the GM may make this one."""
    for_narrator = Role.NARRATOR in TOOLS[step.tool].roles and "faces" not in step.arguments
    client = clients["narrator" if for_narrator else "gm"]
    start = time.perf_counter()
    reply = client.call(step.tool, step.arguments)
    taken, result = (time.perf_counter() - start) * 1000, json.loads(reply)
    return json.loads(result["result"]["content"][0]["text"]) if isinstance(client, McpHttp) else result, taken


@contextmanager
def _backup_finished(aged: Aged) -> Iterator[None]:
    """Closing a session starts one, which would weigh on whatever was timed next."""
    folder = aged.site.data_dir / "backups"
    earlier = set(folder.glob("*.backup"))
    yield
    until(lambda: set(folder.glob("*.backup")) - earlier and not any(folder.glob(".*")))


def _undo_it_all(gm: Rest | McpHttp) -> None:
    try:
        while True:
            gm.call("undo", {})
    except Refused as refusal:
        if "cannot_undo" not in str(refusal):
            raise
