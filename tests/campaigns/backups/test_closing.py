"""The backup that follows a session's close."""

import errno
import shutil
import threading
from datetime import UTC, datetime, timedelta
from unittest import mock

import pytest

from campaigns.backups import container, making, pruning
from campaigns.backups.files import unreported
from tests.campaigns.table import Table, finish_backups

CLOSE = {"session_title": "The bell", "public_summary": "It rang."}


@pytest.fixture
def backups(transactional_db, settings, tmp_path):
    settings.BACKUP_DIR = tmp_path / "backups"
    return settings.BACKUP_DIR


def close(table, **options):
    table.narrator.commits()
    result = table.narrator.session_close(**CLOSE, **options)
    finish_backups()
    return result


def screen_of(client, table):
    client.force_login(table.campaign.owner)
    return client.get(f"/c/{table.campaign.slug}/gm/").text


def test_the_backup_is_private_and_holds_the_close_itself(backups, table):
    assert "warnings" not in close(table)

    [backup] = backups.iterdir()
    assert b"The bell" in b"".join(container.database_of(backup, unreported))
    assert backup.stat().st_mode & 0o777 == 0o600


def test_a_failure_is_shown_to_its_own_gm_until_any_later_backup_succeeds(backups, table, client, caplog):
    other = Table()
    backups.write_text("A file where the folder should be.")

    [warning] = close(table, key="once")["warnings"]

    assert "its backup failed: the server cannot write to its backup folder" in warning
    assert table.narrator.status()["campaign"]["session"] == 2
    assert "its backup failed" in screen_of(client, table)
    assert str(backups) in caplog.text
    assert str(backups) not in warning + screen_of(client, table)
    assert "its backup failed" not in screen_of(client, other)
    assert table.narrator.session_close(**CLOSE, key="once")["warnings"] == [warning]

    backups.unlink()
    close(other)

    assert "its backup failed" not in screen_of(client, table)
    assert "warnings" not in table.narrator.session_close(**CLOSE, key="once")


def test_it_leaves_the_last_of_the_disk_to_play(backups, table, monkeypatch):
    monkeypatch.setattr(making, "SPARE_BYTES", 2**60)

    assert "disk is too full" in close(table)["warnings"][0]
    assert list(backups.iterdir()) == []


def test_a_slow_one_holds_up_neither_the_close_nor_other_calls(backups, table, monkeypatch):
    go_on, pack = threading.Event(), container.pack
    monkeypatch.setattr(container, "pack", lambda *given: go_on.wait(60) and pack(*given))
    table.narrator.commits()

    assert "warnings" not in table.narrator.session_close(**CLOSE)
    table.narrator.table_post(text="Good night.")
    assert list(backups.glob("*.backup")) == []

    go_on.set()
    finish_backups()
    assert len(list(backups.glob("*.backup"))) == 1


def test_one_that_fails_after_the_call_is_shown_to_the_gm_and_told_at_the_next_close(backups, table, client):
    with mock.patch.object(container, "pack", side_effect=OSError(errno.ENOSPC, "Full")):
        close(table)

    assert "its backup failed" in screen_of(client, table)
    assert close(table)["warnings"] == [
        "The backup of an earlier session failed: the server's disk is too full. Tell the host."
    ]
    assert "warnings" not in close(table)


def test_a_busy_campaign_evicts_only_its_own_backups(backups, table):
    close(Table(slug="quiet"))
    close(table)
    shutil.copy(next(backups.glob(f"*-{table.campaign.slug}-session-1.backup")), backups / "keep-me.backup")
    making.back_up_to(backups / "20200101-000000-mine-session-1.backup", unreported)
    (backups / "20200101-000000-notes-session-1.backup").write_text("Not a backup.")

    for _ in range(6):
        close(table)

    kept = sorted(path.stem.split("-", 2)[-1] for path in backups.iterdir())
    busy = [f"{table.campaign.slug}-session-{number}" for number in range(3, 8)]
    assert kept == sorted(["quiet-session-1", "me", "mine-session-1", "notes-session-1", *busy])


def test_years_of_closes_by_ever_new_campaigns_keep_a_bounded_spread():
    now = datetime(2030, 6, 30, 23, tzinfo=UTC)
    hourly = [
        container.Manifest.model_construct(name=str(age), made_at=now - timedelta(hours=age), campaigns=[age])
        for age in range(2 * 365 * 24)
    ]

    ages = sorted(int(name) for name in pruning.kept(hourly, "session"))

    assert ages[:23] == [*range(10), *(24 * day for day in range(1, 14))]
    assert [(now - timedelta(hours=age)).month for age in ages[23:]] == [5, 4, 3, 2, 1, 12, 11, 10, 9, 8, 7]
