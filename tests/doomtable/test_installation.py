import stat
from concurrent.futures import ThreadPoolExecutor

import pytest

from doomtable import installation
from rules_engine.refusal import Refusal


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("DOOMTABLE_DATA_DIR", str(tmp_path))
    return tmp_path


def test_a_folder_that_was_open_to_others_is_closed(folder):
    folder.chmod(0o755)

    assert stat.S_IMODE(installation.data_dir().stat().st_mode) == 0o700


def test_a_folder_that_all_users_share_is_refused_and_left_alone(folder):
    folder.chmod(0o1777)

    with pytest.raises(Refusal, match="shared by every user"):
        installation.data_dir()
    assert stat.S_IMODE(folder.stat().st_mode) == 0o1777


def test_workers_that_start_together_agree_on_one_private_key(folder):
    with ThreadPoolExecutor(8) as workers:
        assert len(set(workers.map(lambda _: installation.secret_key(), range(8)))) == 1

    assert [(each.name, stat.S_IMODE(each.stat().st_mode)) for each in folder.iterdir()] == [("secret-key", 0o600)]


def test_a_key_short_enough_to_guess_is_refused(monkeypatch):
    monkeypatch.setenv("DOOMTABLE_SECRET_KEY", "changeme")

    with pytest.raises(Refusal, match="under 32 characters"):
        installation.given_secret_key()
