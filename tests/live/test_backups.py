"""`doomtable backup` and `restore`, as a host uses them."""

import json
import shutil
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from campaigns.backups import container
from campaigns.backups.files import unreported
from tests.installation import Installation, bearer
from tests.live.screens import LAPTOP, assert_same_as_reloaded, sign_in, sit_down
from tests.live.stage import make_party, open_fight
from tests.servers import ON_POSTGRES, Postgres, postgres_only, program, shared, sqlite_only

KILLED_AT = """
import importlib, os, sys
from doomtable import boot, cli
boot.start_django()
module, name, calls = importlib.import_module(sys.argv[1]), sys.argv[2], iter(range(int(sys.argv[3])))
real = getattr(module, name)
setattr(module, name, lambda *given: os.kill(os.getpid(), 9) if next(calls, None) is None else real(*given))
cli.main(sys.argv[4:])
"""


@pytest.fixture(scope="module")
def backup(tmp_path_factory):
    """Of another machine, which has one campaign."""
    origin = Installation(tmp_path_factory.mktemp("origin"))
    origin.run("campaign", "create", "The Crypt")
    origin.run("backup", "crypt.backup")
    return origin.folder / "crypt.backup"


def content(installation, slug):
    installation.run("export", slug, "now.zip")
    with zipfile.ZipFile(installation.folder / "now.zip") as export:
        return {name: export.read(name) for name in export.namelist() if name.endswith(".jsonl")}


def slugs(installation):
    return [line.split("\t")[0] for line in installation.run("campaign", "list").splitlines()]


def refusal(installation, *arguments):
    done = installation.attempt(*arguments)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    return done.stderr


def test_after_a_restore_the_state_is_the_backups_and_open_pages_show_it(installation, screen):
    slug = installation.run("campaign", "create", "The Crypt")
    installation.start()
    token = installation.token(slug, "gm")
    gm, phone, laptop = installation.rest(slug, token), screen(), screen(LAPTOP)
    make_party(gm)
    sit_down(phone, installation.run("link", slug), "Ysolde")
    sign_in(laptop, installation.run("link", slug, "--gm"))
    open_fight(gm)
    installation.run("backup", "friday.backup")
    backed_up, before = content(installation, slug), gm.http.get("events/").json()

    gm("character_update", character_id="ysolde", damage="4")
    lost = gm("table_post", text="This never happened.")
    for page in phone, laptop:
        expect(page.locator("#feed")).to_contain_text("This never happened.")
        page.context.set_offline(True)
    assert "is using this installation" in refusal(installation, "restore", "friday.backup")
    installation.kill()
    said = installation.run("restore", "friday.backup")

    assert content(installation, slug) == backed_up
    installation.start()
    while gm("table_post", text="Another evening.")["seq"] <= lost["seq"]:
        pass
    for page in phone, laptop:
        page.context.set_offline(False)
        expect(page.locator("#feed")).to_contain_text("Another evening.")
        expect(page.locator("#feed")).not_to_contain_text("This never happened.")
        assert_same_as_reloaded(page)
    expect(phone.locator("[data-character=ysolde] .hp")).to_have_text("11/11 HP")
    for page in phone, laptop:
        page.close()
    phone.errors[:] = [error for error in phone.errors if "net::ERR_" not in str(error)]

    assert gm.http.get("events/").json()["epoch"] != before["epoch"]
    stale = f"{installation.feed_url(slug, lost['seq'])}&epoch={before['epoch']}"
    with connect(stale, additional_headers=bearer(token), proxy=None) as socket, pytest.raises(ConnectionClosed) as end:
        socket.recv(15)
    assert end.value.rcvd.code == 4409

    installation.kill()
    installation.run("restore", said.splitlines()[1].removeprefix("What it replaced is kept in "))
    assert b"This never happened." in content(installation, slug)["log.jsonl"]


def test_a_new_machine_gets_the_campaigns_and_the_key_that_keeps_everyone_signed_in(installation, backup):
    assert "nothing to back up" in refusal(installation, "backup", "empty.backup")

    installation.run("restore", backup)

    assert slugs(installation) == ["the-crypt"]
    assert (installation.data_dir / "secret-key").read_text() == (backup.parent / "data/secret-key").read_text()
    assert backup.stat().st_mode & 0o777 == 0o600


def test_a_bad_file_is_refused_and_changes_nothing(installation, backup, tmp_path):
    installation.run("campaign", "create", "Mine")
    whole, manifest = backup.read_bytes(), container.manifest_of(backup)
    (tmp_path / "cut").write_bytes(whole[: len(whole) // 2])
    with zipfile.ZipFile(backup) as original, zipfile.ZipFile(tmp_path / "altered", "w") as altered:
        for name in original.namelist():
            altered.writestr(name, original.read(name).replace(b"The Crypt", b"The Crept"))
    for name, change in {
        "newer": {"migrations": [*manifest.migrations, ("campaigns", "9999_later")]},
        "other": {"engine": "sqlite" if ON_POSTGRES else "postgresql"},
    }.items():
        database = container.database_of(backup, unreported)
        container.pack(tmp_path / name, manifest.model_copy(update=change), "key", database)
    with zipfile.ZipFile(tmp_path / "foreign", "w") as foreign:
        foreign.writestr("manifest.json", json.dumps({}))

    for name, cause in {
        "cut": "truncated",
        "altered": "has been altered",
        "newer": "newer release",
        "other": "this installation uses",
        "foreign": "not a Doomtable backup",
    }.items():
        assert cause in refusal(installation, "restore", name)
    assert "is not a backup, so it was left" in refusal(installation, "backup", "foreign")
    assert refusal(installation, "backup", "unplugged/friday.backup").endswith("/unplugged.\n")

    assert slugs(installation) == ["mine"]
    assert not (installation.data_dir / "backups").exists()


@pytest.mark.parametrize(
    ("step", "restored"),
    [
        (("postgresql", "takewhile", "3") if ON_POSTGRES else ("sqlite", "put_in_place", "0"), False),
        (("restoring", "put_in_place", "1"), True),
    ],
    ids=["before the swap", "after the swap"],
)
def test_a_killed_restore_is_all_or_nothing(installation, backup, step, restored):
    installation.run("campaign", "create", "Mine")
    key = installation.data_dir / "secret-key"
    own_key = key.read_text()

    command = [sys.executable, "-c", KILLED_AT, f"campaigns.backups.{step[0]}", *step[1:], "restore", backup]
    assert subprocess.run(command, env=installation.environment).returncode == -9

    expected = (["the-crypt"], container.secret_key_of(backup)) if restored else (["mine"], own_key)
    assert (slugs(installation), key.read_text()) == expected


@sqlite_only
def test_a_ruined_database_is_kept_and_its_log_is_not_replayed(installation, backup):
    installation.start()
    installation.kill()
    database = installation.data_dir / "doomtable.sqlite3"
    assert database.with_name("doomtable.sqlite3-wal").stat().st_size
    shutil.copy(database.with_name("doomtable.sqlite3-wal"), installation.folder / "log")
    with closing(sqlite3.connect(database)) as folded:
        folded.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    database.write_bytes(b"ruin" * 5000)
    assert "doomtable restore" in refusal(installation, "campaign", "list")

    assert "No readable database was here to say who has been shut out" in installation.run("restore", backup)

    [wreck] = (installation.data_dir / "backups").iterdir()
    assert (wreck / database.name).read_bytes() == b"ruin" * 5000

    database.unlink()
    shutil.copy(installation.folder / "log", database.with_name("doomtable.sqlite3-wal"))
    installation.run("restore", backup)
    assert slugs(installation) == ["the-crypt"]


@postgres_only
def test_a_worker_on_another_machine_stops_a_restore(installation, backup, tmp_path):
    elsewhere = Installation(tmp_path / "elsewhere", DATABASE_URL=installation.environment["DATABASE_URL"])
    installation.start()

    assert "is using this installation" in refusal(elsewhere, "restore", backup)

    installation.kill()
    elsewhere.run("restore", backup)
    assert slugs(installation) == ["the-crypt"]


def repacked(backup, target, before):
    database = [before, *container.database_of(backup, unreported)]
    container.pack(target, container.manifest_of(backup), container.secret_key_of(backup), database)
    return target


@postgres_only
def test_a_dump_by_a_newer_pg_dump_is_restored_and_a_shell_command_is_not_run(installation, backup, tmp_path):
    installation.run("campaign", "create", "Mine")

    assert "syntax error" in refusal(installation, "restore", repacked(backup, tmp_path / "odd", b"\\! touch ran\n"))
    assert (slugs(installation), (installation.folder / "ran").exists()) == (["mine"], False)

    installation.run("restore", repacked(backup, tmp_path / "newer", b"SET transaction_timeout = 0;\n"))
    assert slugs(installation) == ["the-crypt"]


@postgres_only
def test_a_database_that_is_not_unicode_is_refused(backup, tmp_path):
    server, narrow = shared(Postgres), ["--template=template0", "--encoding=LATIN1", "--locale=C"]
    subprocess.run([program("createdb"), "--maintenance-db", server.url("postgres"), *narrow, "latin"], check=True)
    installation = Installation(tmp_path, DATABASE_URL=server.url("latin"))

    for command in (("campaign", "list"), ("restore", backup)):
        assert "The database is in LATIN1" in refusal(installation, *command)
