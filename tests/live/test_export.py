"""The commands, between real installations."""

import threading

import pytest

from tests.campaigns.archive.files import content_of, exported, rows_of
from tests.campaigns.archive.test_sample import SAMPLE
from tests.campaigns.play import Play
from tests.installation import Installation
from tests.servers import postgres_only


@pytest.fixture
def home(tmp_path):
    installation = Installation(tmp_path / "home")
    yield installation
    installation.kill()


@postgres_only
def test_random_play_goes_from_postgresql_to_sqlite_and_back_unchanged(db, tmp_path):
    play = Play(23)
    while play.number < 400 or not play.fight:
        play.step()
        play.look()
    first = file = exported(play.table.campaign, tmp_path / "first.zip")

    for name, storage in (("sqlite", {"DATABASE_URL": "", "REDIS_URL": ""}), ("postgresql", {})):
        installation = Installation(tmp_path / name, **storage)
        slug, file = installation.run("import", str(file)), tmp_path / f"{name}.zip"
        installation.run("export", slug, str(file))

        assert file.read_bytes() == first.read_bytes()


def test_an_import_is_played_at_once_and_an_export_during_play_is_of_one_moment(home, tmp_path):
    home.start()
    done = home.attempt("import", str(SAMPLE))
    assert done.stdout == "the-salt-road\n"
    gm, stop = home.rest("the-salt-road", home.token("the-salt-road", "gm")), threading.Event()
    gm("roll_answer", request_id=gm("campaign_status")["requests"][0]["id"], faces="15")

    def earn():
        while not stop.is_set():
            gm("inventory_update", character_id="ysolde", coins_delta=1)

    earning, busy = threading.Thread(target=earn), tmp_path / "busy.zip"
    earning.start()
    try:
        assert home.run("export", "the-salt-road", str(busy)) == ""
        slug = home.run("import", str(busy))
    finally:
        stop.set()
        earning.join()

    earned = sum(entry["tool"] == "inventory_update" for entry in rows_of(busy, "log.jsonl"))
    [ysolde] = (row for row in rows_of(busy, "characters.jsonl") if row["slug"] == "ysolde")
    assert earned > 0
    assert (slug, ysolde["hp"], ysolde["coins"]) == ("the-salt-road-2", 6, 25 + earned)
    home.run("export", slug, str(again := tmp_path / "again.zip"))
    assert content_of(again) == content_of(busy)


def test_an_import_names_its_owner_or_says_why_it_cannot(home):
    home.run("gm", "create", "Morwen")
    refused = home.attempt("import", str(SAMPLE), "--gm", "Nobody")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert "Nobody" in refused.stderr

    home.run("import", str(SAMPLE), "--gm", "morwen")

    assert home.run("gm", "list") == "Morwen\tthe-salt-road"
