from pathlib import Path

import pytest

from mcp_bridge.dice.config import Config, read_config
from rules_engine.refusal import Refusal


@pytest.fixture(autouse=True)
def _nothing_set(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in ("TRANSPORT", "HOST", "PORT", "CONFIG"):
        monkeypatch.delenv(f"DICE_MCP_{name}", raising=False)


def read(file=None, **options):
    return read_config(dict.fromkeys(("transport", "host", "port")) | options, file)


def test_the_default_is_stdio_and_loopback_and_a_missing_file_is_fine():
    assert read() == read("absent.json5") == Config("stdio", "127.0.0.1", 3777)


def test_an_option_beats_the_environment_which_beats_the_file(monkeypatch):
    Path("config.json5").write_text("{transport: 'sse', host: 'localhost', port: 1}")
    monkeypatch.setenv("DICE_MCP_TRANSPORT", "")
    monkeypatch.setenv("DICE_MCP_HOST", "[::1]")
    monkeypatch.setenv("DICE_MCP_PORT", "2")

    assert read(port="3") == Config("sse", "::1", 3)


def test_the_file_is_named_by_an_option_or_the_environment(monkeypatch):
    for port, name in enumerate(("config.json5", "named", "given"), 1):
        Path(name).write_text(f"{{port: {port}}}")
    monkeypatch.setenv("DICE_MCP_CONFIG", "named")

    assert (read().port, read("given").port) == (2, 3)


def test_a_file_is_read_as_people_save_it(caplog):
    text = "\ufeff// Würfel\r\n{\r\n  /* ours */ port: '4000',\r\n  \"transport\": 'http',\r\n  prot: 1,\r\n}\r\n"
    Path("config.json5").write_bytes(text.encode())

    assert read() == Config("http", "127.0.0.1", 4000)
    assert "'prot' is not a setting" in caplog.text


@pytest.mark.parametrize(
    "content",
    [
        *(f"{{port: {port}}}".encode() for port in ("0", "65536", "1.5", "true", "null", "'http'")),
        *(f"{{host: {host}}}".encode() for host in ("''", "5", r"'a\0'", "'http://localhost'")),
        b"{transport: 'ws'}",
        b"{port: ",
        b"[]",
        b"[" * 5000,
        "{}".encode("utf-16"),
    ],
    ids=lambda content: content[:30],
)
def test_a_bad_file_is_refused_by_name(content):
    Path("config.json5").write_bytes(content)

    with pytest.raises(Refusal, match=r"config\.json5"):
        read()


@pytest.mark.parametrize(("name", "value"), [("PORT", "80x"), ("TRANSPORT", "tcp"), ("HOST", " ")])
def test_a_bad_variable_is_refused_by_name(monkeypatch, name, value):
    monkeypatch.setenv(f"DICE_MCP_{name}", value)

    with pytest.raises(Refusal, match=f"DICE_MCP_{name}"):
        read()
