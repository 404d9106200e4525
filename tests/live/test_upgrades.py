"""Every release must open the sample databases of all earlier ones. Never remake a released sample."""

import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from campaigns.access.credentials import token_from
from campaigns.backups import container
from tests.installation import Installation
from tests.servers import postgres_only, sqlite_only

SAMPLES = Path(__file__).parents[1] / "samples"
SLUG = "the-salt-road"


def sql(installation, statement):
    with closing(sqlite3.connect(installation.data_dir / "doomtable.sqlite3")) as database, database:
        return database.execute(statement).fetchall()


def make_older(installation):
    back = [sys.executable, "-m", "django", "migrate", "campaigns", "0011", "--settings=doomtable.settings"]
    subprocess.run(back, env=installation.environment, check=True, capture_output=True)


@sqlite_only
@pytest.mark.parametrize("release", ["0.1.0"])
def test_a_sample_opens_whole_and_plays_on(installation, release):
    installation.run("restore", SAMPLES / f"database-{release}.backup")
    installation.start()
    gm, ysolde, bran = (installation.rest(SLUG, token_from(seed)) for seed in ("gm", "ysolde", "bran"))

    status, log = gm("campaign_status"), gm.http.get("events/").json()["results"]
    assert [entry["seq"] for entry in log] == list(range(1, 25))
    assert status["campaign"]["session"] == 2
    assert sorted(status["combat"]["order"]) == ["bandit", "wolf", "ysolde"]
    assert "Who cut the rope?" in status["open_hooks"]
    assert "An eel god sleeps under the ford." in status["scene"]["hidden_facts"]
    assert "eel god" in str(gm("recall", query="eel"))
    assert "eel god" not in str(ysolde("campaign_status")) + ysolde.http.get("events/").text
    assert "The marmot winks" in ysolde.http.get("events/").text
    assert "The marmot winks" not in bran.http.get("events/").text

    assert "a black lantern" in str(gm("character_sheet", character_id="ysolde")["sheet"])
    assert gm("undo")["seq"] == 25
    assert "a black lantern" not in str(gm("character_sheet", character_id="ysolde")["sheet"])
    gm("combat_defend", defender_id="ysolde", attacker_id="wolf", faces="18")
    # She began with 10, and a level 1 foe deals 4.
    assert gm("character_sheet", character_id="ysolde")["sheet"]["hp"] == 6
    assert "Traceback" not in installation.log


@sqlite_only
def test_a_revocation_holds_against_a_backup_from_before_they_were_recorded(installation):
    installation.run("restore", SAMPLES / "database-0.1.0.backup")
    installation.run("token", "revoke", token_from("gm"))
    seats = sql(installation, "SELECT key FROM campaigns_player")

    # The second finds a database that is not yet upgraded.
    for _ in range(2):
        installation.run("restore", SAMPLES / "database-0.1.0.backup")

    assert installation.run("token", "list").count("revoked") == 1
    assert sql(installation, "SELECT key FROM campaigns_player") == seats
    assert len(set(seats)) == len(seats) > 1


@sqlite_only
def test_an_upgrade_waits_for_older_programs_and_backs_up_once(installation):
    installation.run("campaign", "create", "The Crypt")
    make_older(installation)
    with closing(sqlite3.connect(installation.data_dir / "doomtable.sqlite3")) as older_server:
        older_server.execute("SELECT * FROM campaigns_campaign").fetchall()
        assert "Stop that first" in installation.attempt("serve", "--port", str(installation.port)).stderr

    with ThreadPoolExecutor() as starting:
        listed = list(starting.map(lambda _: installation.run("campaign", "list"), range(3)))

    assert listed == ["the-crypt\tThe Crypt"] * 3
    [backup] = (installation.data_dir / "backups").iterdir()
    assert ("campaigns", "0012_backups") not in container.manifest_of(backup).migrations
    installation.run("restore", backup)
    assert installation.run("campaign", "list") == listed[0]


@postgres_only
def test_an_upgrade_backs_up_postgresql_too(installation):
    installation.run("campaign", "create", "The Crypt")
    make_older(installation)

    assert installation.run("campaign", "list") == "the-crypt\tThe Crypt"

    [backup] = (installation.data_dir / "backups").iterdir()
    assert ("campaigns", "0012_backups") not in container.manifest_of(backup).migrations
    installation.run("restore", backup)
    assert installation.run("campaign", "list") == "the-crypt\tThe Crypt"


def test_workers_that_start_together_make_one_database(installation, tmp_path):
    shared = {name: installation.environment[name] for name in ("DOOMTABLE_DATA_DIR", "DATABASE_URL")}
    workers = [Installation(tmp_path / str(number), **shared) for number in range(2)]
    try:
        with ThreadPoolExecutor() as starting:
            list(starting.map(Installation.start, workers))
        assert len(installation.run("campaign", "list").splitlines()) == 1
    finally:
        for worker in workers:
            worker.kill()


@sqlite_only
def test_a_start_finishes_the_indexing_but_refuses_a_newer_database(installation):
    installation.run("restore", SAMPLES / "database-0.1.0.backup")
    sql(installation, "DELETE FROM campaigns_passage")

    installation.run("campaign", "list")
    assert sql(installation, "SELECT count(*) FROM campaigns_passage WHERE body LIKE '%eel god%'") == [(1,)]

    sql(installation, "INSERT INTO django_migrations VALUES (NULL, 'campaigns', '9999_later', '2040-01-01')")
    refused = installation.attempt("serve", "--port", str(installation.port))
    assert refused.returncode == 1
    assert "from a newer release" in refused.stderr
