import errno
import io
import logging

import pytest
from django.db import IntegrityError, OperationalError

from campaigns.limits import slowness
from doomtable.logs import DiscreetFormatter

SECRET = "xyzzy"


@pytest.fixture
def log():
    handler = logging.StreamHandler(io.StringIO())
    handler.setFormatter(DiscreetFormatter("%(name)s: %(message)s"))
    logging.root.addHandler(handler)
    yield handler.stream.getvalue
    logging.root.removeHandler(handler)


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (KeyError(SECRET), "KeyError"),
        (IntegrityError(f"Key (name)=({SECRET}) already exists"), "IntegrityError"),
        (OperationalError(f'syntax error near "{SECRET}"\nDETAIL: {SECRET}'), "syntax error near"),
        (OSError(errno.ENOSPC, "Full", f"{SECRET}.md"), "No space left on device"),
        (ExceptionGroup(SECRET, [ValueError(SECRET)]), "ValueError"),
    ],
)
def test_a_traceback_says_where_and_what_kind_but_quotes_no_data(log, error, said):
    def stumble():
        try:
            raise error
        except Exception as cause:
            raise RuntimeError(SECRET) from cause

    try:
        stumble()
    except RuntimeError:
        logging.getLogger("campaigns.anywhere").exception("It failed with %s", error)

    assert said in log()
    assert "in stumble" in log()
    assert SECRET not in log()


def test_a_library_is_not_quoted(log):
    logging.getLogger("daphne.server").warning("Application instance %r took too long", SECRET)
    logging.getLogger("mcp.server").error(f"Failed to validate {SECRET}")

    assert "took too long" in log()
    assert "mcp.server: A message (test_logs.py:" in log()
    assert SECRET not in log()


@pytest.mark.parametrize("slip", ["/join/{}/", "/sign-in/3/{}/", "dt_{}", "postgres://me:a@{}@db/x", "redis://:{}@db"])
def test_a_credential_is_hidden_even_in_our_own_words(log, slip):
    logging.getLogger("doomtable").warning("Could not use %s", slip.format(SECRET))

    assert "[hidden]" in log()
    assert SECRET not in log()


def test_a_slow_request_is_named_by_its_route_alone(log, db, client, monkeypatch):
    monkeypatch.setattr(slowness, "SLOW_SECONDS", 0)

    client.post(f"/c/{SECRET}/do/table_pause/")

    assert "Slow: POST /c/<str:slug>/do/<str:tool>/ took" in log()
    assert [word for word in (SECRET, "pause", "127.0.0.1") if word in log()] == []
