import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.live.session import play_session


@pytest.mark.parametrize("transport", ["http", "stdio"])
def test_an_mcp_client_plays_a_whole_session_through_a_crash(installation, transport):
    slug = installation.run("campaign", "create", "The Crypt")
    installation.start()

    asyncio.run(play_session(installation, slug, transport))

    [backup] = (installation.data_dir / "backups").iterdir()
    with closing(sqlite3.connect(backup)) as copy:
        assert copy.execute("select title from campaigns_gamesession").fetchall() == [("The Crypt",)]
    assert installation.log == ""
