"""Two workers on one PostgreSQL and one Redis. WORKER_TABLES=20 makes the full proof, with 100 sockets."""

import json
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from uuid import uuid4

import pytest
import redis
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from campaigns.feed.hints import Hints
from doomtable import storage
from tests.installation import Installation, bearer
from tests.load import another_worker, audit, balanced, client, found_tables, playing, rows
from tests.servers import Redis, postgres_only, until

TABLES = int(os.environ.get("WORKER_TABLES", "3"))
LISTENERS = ("gm", "narrator", "player", "player", "player")

pytestmark = postgres_only


@pytest.fixture(scope="module")
def hints():
    with Redis() as server:
        yield server


@pytest.fixture(scope="module")
def workers(tmp_path_factory, hints):
    first = Installation(tmp_path_factory.mktemp("workers"), REDIS_URL=hints.url)
    found_tables(first, 1)
    with started_together(first) as pair:
        yield pair


@contextmanager
def started_together(first):
    pair = first, another_worker(first, "second")
    try:
        with ThreadPoolExecutor() as threads:
            list(threads.map(Installation.start, pair))
        yield pair
    finally:
        for worker in pair:
            worker.kill()


class Listener(threading.Thread):
    """Reconnects as a page does, asking for what follows the last entry that it has."""

    def __init__(self, port, table, role):
        super().__init__(daemon=True)
        self.url, self.table, self.role = f"ws://localhost:{port}/ws/campaigns/{table.slug}/feed/", table, role
        self.seqs, self.connections, self.done = [], 0, threading.Event()
        self.start()

    def run(self):
        headers = bearer(self.table.tokens[self.role])
        while not self.done.wait(0.1):
            url = f"{self.url}?since={self.seqs[-1] if self.seqs else self.table.head}"
            with suppress(OSError, WebSocketException), connect(url, additional_headers=headers, proxy=None) as socket:
                self.connections += 1
                while not self.done.is_set():
                    with suppress(TimeoutError):
                        self.seqs.append(json.loads(socket.recv(timeout=1))["seq"])

    def due(self):
        """A hidden NPC's making is the one entry here that is not for players."""
        calls = self.table.acknowledged.values()
        return sorted(reply["seq"] for tool, reply in calls if self.role != "player" or tool != "npc_create")


def subscribers(hints):
    with redis.Redis.from_url(hints.url) as server:
        return sum(count for _, count in server.pubsub_numsub(*server.pubsub_channels("*__group__logs")))


def test_workers_that_start_together_migrate_once_and_make_one_starter(installation):
    with started_together(installation):
        assert rows(installation, "SELECT count(*) FROM campaigns_campaign") == [(1,)]
        assert rows(installation, "SELECT name FROM django_migrations GROUP BY app, name HAVING count(*) > 1") == []


def test_one_key_sent_to_both_workers_at_once_acts_once(workers):
    [table], coin = found_tables(workers[0], 1), {"character_id": "ysolde", "coins_delta": 1}
    with client(workers[0].url) as first, client(workers[1].url) as second, ThreadPoolExecutor() as threads:
        for key in (uuid4().hex for _ in range(10)):
            sent = [threads.submit(table.send, http, "inventory_update", coin, key) for http in (first, second) * 2]

            [reply] = {each.result().text for each in sent}
            table.acknowledged[key] = "inventory_update", json.loads(reply)

    audit(workers[0], table)


def test_a_read_waiting_on_one_worker_hears_a_player_on_the_other(workers, hints):
    [table] = found_tables(workers[0], 1)
    with client(workers[0].url) as first, client(workers[1].url) as second, ThreadPoolExecutor() as threads:
        wait = {"since": table.head, "wait_seconds": 50}
        waiting = threads.submit(table.send, first, "table_read", wait, role="narrator")
        until(lambda: subscribers(hints))

        table.send(second, "table_post", {"text": "I ring the bell."}, role="player")

        assert "I ring the bell." in waiting.result().text


def test_a_redis_that_hangs_stops_no_call_and_no_feed(workers, hints):
    [table] = found_tables(workers[0], 1)
    listener = Listener(workers[0].port, table, "gm")
    hints.process.send_signal(signal.SIGSTOP)
    try:
        with client(workers[1].url) as http:
            assert [table.write(http, "table_post") for _ in range(20)] == [0] * 20
        until(lambda: listener.seqs == listener.due())
    finally:
        hints.process.send_signal(signal.SIGCONT)
        listener.done.set()


def test_every_socket_gets_its_entries_once_and_in_order_through_a_crash_and_a_redis_restart(workers, hints):
    tables = found_tables(workers[0], TABLES)
    with balanced(workers) as nginx:
        listeners = [Listener(nginx.port, table, role) for table in tables for role in LISTENERS]
        until(lambda: all(each.connections for each in listeners))
        with playing(f"http://localhost:{nginx.port}", tables, writers=4, pause=0.02) as calls:
            for event in (workers[0].kill, workers[0].start, hints.stop, hints.start, lambda: None):
                enough = len(calls) + 10 * TABLES
                until(lambda: len(calls) >= enough)  # noqa: B023
                event()
            until(lambda: subscribers(hints) == len(workers))
        until(lambda: all(len(each.seqs) >= len(each.due()) for each in listeners))
        for each in listeners:
            each.done.set()

    assert [each.seqs for each in listeners] == [each.due() for each in listeners]
    for table in tables:
        audit(workers[0], table)
    reconnected = sum(each.connections > 1 for each in listeners)
    assert 0 < reconnected < len(listeners)
    assert not any("Traceback" in worker.log for worker in workers)
    frames = sum(len(each.seqs) for each in listeners)
    print(f"\n{len(calls)} calls, {frames} frames, {len(listeners)} sockets, of which {reconnected} reconnected")


def test_hints_flow_again_once_redis_is_back(monkeypatch, settings):
    with Redis() as server:
        monkeypatch.setenv("REDIS_URL", server.url)
        settings.CHANNEL_LAYERS = storage.channel_layers(settings.SECRET_KEY)
        heard, echoed = set(), set()
        sender, _ = Hints(echoed.add), Hints(heard.add)
        until(lambda: sender.send(1) or 1 in heard)

        server.stop()
        sender.send(2)
        server.start()

        until(lambda: sender.send(3) or 3 in heard)
    assert not echoed
