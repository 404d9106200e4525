import sqlite3
import sys
from contextlib import closing

import psycopg
import pytest

from doomtable import storage
from rules_engine.refusal import BadArgument
from tests.servers import Postgres, postgres_only, shared


def test_a_database_url_gives_its_parts_and_its_own_options_win(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres://gm:p%40ss@db.test:6543/doom?sslmode=require&connect_timeout=9")

    database = storage.databases(tmp_path)["default"]

    assert [database[part] for part in ("USER", "PASSWORD", "HOST", "PORT", "NAME")] == [
        *("gm", "p@ss", "db.test", 6543, "doom")
    ]
    assert (database["OPTIONS"]["sslmode"], database["OPTIONS"]["connect_timeout"]) == ("require", 9)


@pytest.mark.parametrize(
    ("variable", "url"),
    [
        ("DATABASE_URL", "mysql://gm:hunter2@db.test/doom"),
        ("DATABASE_URL", "gm:hunter2@db.test/doom"),
        ("DATABASE_URL", "postgres://gm:hunter2@db.test:port/doom"),
        ("DATABASE_URL", "postgres://gm:hunter2@[db.test/doom"),
        ("DATABASE_URL", "postgres://gm:hunter2@db.test/"),
        ("REDIS_URL", "http://:hunter2@cache.test"),
    ],
)
def test_a_malformed_address_is_named_but_not_quoted(monkeypatch, tmp_path, variable, url):
    monkeypatch.setenv(variable, url)

    with pytest.raises(BadArgument) as raised:
        storage.databases(tmp_path) if variable == "DATABASE_URL" else storage.caches("key")

    assert variable in raised.value.message
    assert "hunter2" not in raised.value.message


@postgres_only
def test_our_settings_outrank_the_servers_and_join_those_in_the_url(monkeypatch, tmp_path):
    url = shared(Postgres).new_database()
    with psycopg.connect(url) as setup:
        setup.execute(f"ALTER DATABASE {setup.info.dbname} SET default_transaction_isolation = serializable")
    monkeypatch.setenv("DATABASE_URL", f"{url}?options=-cwork_mem%3D9MB")

    with psycopg.connect(url, **storage.databases(tmp_path)["default"]["OPTIONS"]) as ours:
        shown = [ours.execute(f"SHOW {name}").fetchone()[0] for name in ("transaction_isolation", "work_mem")]

    assert shown == ["read committed", "9MB"]


def test_the_write_ahead_log_shrinks_again_after_a_large_write(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "")
    settings = storage.databases(tmp_path)["default"]
    with closing(sqlite3.connect(settings["NAME"], isolation_level=None)) as database:
        database.executescript(settings["OPTIONS"]["init_command"])
        database.execute("CREATE TABLE large AS SELECT zeroblob(30000000)")
        database.execute("CREATE TABLE small (one)")

        assert (tmp_path / "doomtable.sqlite3-wal").stat().st_size < 20_000_000


def test_installations_that_share_a_redis_share_no_count_and_no_hint(monkeypatch):
    monkeypatch.setenv("REDIS_URL", "redis://cache.test/0")

    assert storage.caches("one")["default"]["KEY_PREFIX"] != storage.caches("another")["default"]["KEY_PREFIX"]
    assert storage.channel_layers("one") != storage.channel_layers("another")


def test_a_missing_driver_names_the_extra(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgres:///doom")
    monkeypatch.setitem(sys.modules, "psycopg", None)

    with pytest.raises(BadArgument) as raised:
        storage.databases(tmp_path)

    assert "doomtable[postgres]" in raised.value.message
