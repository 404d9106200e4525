"""Many tables played at once against real servers, and an audit of what their database then holds.

Run as a module it founds the tables, which through the command line would take three processes each.
"""

import json
import random
import sqlite3
import subprocess
import sys
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

import httpx2
import psycopg

from tests.installation import Installation, bearer
from tests.servers import START_SECONDS, Nginx, free_port

# Each leaves one mark of its own beside its entry, which `audit` counts.
WRITES = {
    "inventory_update": lambda key: {"character_id": "ysolde", "coins_delta": 1, "reason": "A coin in the mud."},
    "scene_commit": lambda key: {"public_summary": "Rain.", "visible_changes": [f"Stone {key} is loose."]},
    "npc_create": lambda key: {"name": f"Ghoul {key}", "level": 1, "hidden": True},
    "table_post": lambda key: {"text": f"A bell tolls {key}."},
    "dice_roll": lambda key: {"expression": "3d6"},
}


@dataclass
class Table:
    pk: int
    slug: str
    tokens: dict
    coins: int
    head: int
    acknowledged: dict = field(default_factory=dict)
    """The tool and reply of each call, by its key."""

    def send(self, http, tool, arguments, key=None, role="gm"):
        headers = bearer(self.tokens[role]) | {"Idempotency-Key": key or uuid4().hex}
        return http.post(f"/api/campaigns/{self.slug}/tools/{tool}/", json=arguments, headers=headers)

    def write(self, http, tool):
        """Send a call until it is answered, always with one key. Returns how many tries failed."""
        key, failures, deadline = uuid4().hex, 0, time.monotonic() + 2 * START_SECONDS
        while time.monotonic() < deadline:
            try:
                response = self.send(http, tool, WRITES[tool](key), key)
                if response.status_code not in (502, 503):
                    assert response.status_code == 200, response.text
                    self.acknowledged[key] = tool, response.json()
                    return failures
            except httpx2.TransportError:
                pass
            failures += 1
            time.sleep(0.1)
        raise TimeoutError(f"{tool} was never answered.")


def client(url):
    return httpx2.Client(base_url=url, trust_env=False, timeout=60)


def found_tables(site, count):
    command, root = [sys.executable, "-m", "tests.load", str(count)], Path(__file__).parent.parent
    done = subprocess.run(command, env=site.environment, cwd=root, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return [Table(**each) for each in json.loads(done.stdout)]


def another_worker(site, name):
    return Installation(site.folder / name, **site.environment)


def balanced(workers):
    """nginx over plain HTTP, taking the workers in turn."""
    port, servers = free_port(), "".join(f"server 127.0.0.1:{worker.port} fail_timeout=1s;" for worker in workers)
    site = f"""
        upstream workers {{ {servers} keepalive 16; }}
        map $http_upgrade $upgrading {{ default upgrade; "" ""; }}
        server {{
            listen 127.0.0.1:{port};
            location / {{
                proxy_pass http://workers;
                proxy_http_version 1.1;
                proxy_set_header Host $http_host;
                proxy_set_header Upgrade $http_upgrade;
                proxy_set_header Connection $upgrading;
            }}
        }}"""
    return Nginx(site, port)


@contextmanager
def playing(url, tables, writers, pause=0.0):
    """Mixed writes to random tables while the block runs. Gives a list of each call's failed tries."""
    stop, failures = threading.Event(), []

    def play(seed):
        chance = random.Random(seed)
        with client(url) as http:
            while not stop.wait(pause):
                failures.append(chance.choice(tables).write(http, chance.choice(list(WRITES))))

    with ThreadPoolExecutor(writers) as threads:
        players = [threads.submit(play, seed) for seed in range(writers)]
        try:
            yield failures
        finally:
            stop.set()
            for player in players:
                player.result()


def rows(site, sql):
    url = site.environment["DATABASE_URL"]
    with closing(psycopg.connect(url) if url else sqlite3.connect(site.data_dir / "doomtable.sqlite3")) as database:
        return database.execute(sql).fetchall()


def audit(site, table):
    """Every acknowledged call is in the log once and took effect once, and nothing else did."""

    def of(name, columns, condition="true"):
        return rows(site, f"SELECT {columns} FROM campaigns_{name} WHERE campaign_id = {table.pk} AND {condition}")

    entries = sorted(of("logentry", "seq, idempotency_key, tool, result", f"seq > {table.head}"))
    [(last_seq,)] = rows(site, f"SELECT last_seq FROM campaigns_campaign WHERE id = {table.pk}")
    assert [seq for seq, *_ in entries] == list(range(table.head + 1, last_seq + 1))
    assert len(entries) == len(table.acknowledged)
    assert {key: (tool, json.loads(result)) for _, key, tool, result in entries} == table.acknowledged
    calls = Counter(tool for tool, _ in table.acknowledged.values())
    assert of("character", "coins") == [(table.coins + calls["inventory_update"],)]
    assert of("fact", "count(*)") == of("passage", "count(*)", "body LIKE 'stone %'") == [(calls["scene_commit"],)]
    assert of("npc", "count(*)") == [(calls["npc_create"],)]


def _found(count):
    from doomtable.boot import boot

    boot()
    from campaigns.access.callers import Caller
    from campaigns.access.credentials import issue_token
    from campaigns.calls.commit import call_tool
    from campaigns.founding import create_campaign, host_account
    from campaigns.roles import Role

    hero = {"name": "Ysolde", "origin": "barbarian", "backgrounds": ["hunter", "survivor", "wildling"]}
    for number in range(count):
        campaign = create_campaign(f"Table {number}", host_account())
        head = call_tool(Caller(campaign.pk, Role.GM), "character_create", hero)["seq"]
        ysolde = campaign.character_set.get()
        tokens = {role: issue_token(campaign, role) for role in (Role.GM, Role.NARRATOR)}
        tokens[Role.PLAYER] = issue_token(campaign, Role.PLAYER, ysolde)
        yield {"pk": campaign.pk, "slug": campaign.slug, "tokens": tokens, "coins": ysolde.coins, "head": head}


if __name__ == "__main__":
    print(json.dumps(list(_found(int(sys.argv[1])))))
