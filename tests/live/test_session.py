import asyncio

import pytest

from tests.live.session import play_session
from tests.servers import until


@pytest.mark.parametrize("transport", ["http", "stdio"])
def test_an_mcp_client_plays_a_whole_session_through_a_crash(installation, transport):
    slug = installation.run("campaign", "create", "The Crypt")
    installation.start()

    asyncio.run(play_session(installation, slug, transport))

    until(lambda: any(installation.data_dir.glob("backups/*-the-crypt-session-1.backup")))
    assert installation.log == ""
