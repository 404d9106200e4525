"""What `doomtable narrate` settles before it reaches any server."""

import pytest

from doomtable import narrate
from doomtable.cli import main
from mcp_bridge.narrator.models import choose_model
from rules_engine.refusal import Refusal

KEY = "sk-made-up-4f9a81c7d2e6b035"
LOCAL = "http://127.0.0.1:1/v1"


@pytest.mark.parametrize(
    ("spec", "base_url", "environment", "cause"),
    [
        ("anthropic:claude", None, {"OPENAI_API_KEY": KEY}, "Set ANTHROPIC_API_KEY"),
        ("openai:gpt", None, {"OPENAI_API_KEY": " "}, "Set OPENAI_API_KEY"),
        ("openai:gpt", None, {"OPENAI_API_KEY": f"{KEY}\N{HORIZONTAL ELLIPSIS}"}, "Copy it again"),
        ("antropic:claude", None, {}, "no provider 'antropic'"),
        ("llama3", None, {}, "names no provider"),
        ("openai:", None, {}, "names no model"),
        ("llama3", "localhost:11434", {}, "--base-url should look like"),
    ],
)
def test_a_model_that_cannot_be_used_is_named(spec, base_url, environment, cause):
    with pytest.raises(Refusal, match=cause) as raised:
        choose_model(spec, base_url, environment)

    assert KEY not in raised.value.message


def test_an_endpoints_model_may_have_a_colon_and_gets_no_providers_key():
    teller = choose_model("llama3:8b", LOCAL, {"OPENAI_API_KEY": KEY})

    assert (teller.name, teller.key) == ("llama3:8b", "")


@pytest.mark.parametrize(("spec", "sent"), [("llama3", False), ("openai:gpt", True)])
def test_only_an_endpoint_named_as_openais_gets_the_accounts_headers(monkeypatch, spec, sent):
    monkeypatch.setenv("OPENAI_ORG_ID", "made-up-org")
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway-Key: made-up-pass")

    headers = choose_model(spec, LOCAL, {}).model.client.default_headers.values()

    assert ("made-up-org" in headers, "made-up-pass" in headers) == (sent, sent)


@pytest.mark.parametrize("echo", [KEY, f"'Bearer {KEY}'", f"{KEY[:3]}****{KEY[-4:]}", f"{KEY[:10]}..."])
def test_a_key_is_redacted_whole_or_in_part(echo):
    teller = choose_model("openai:gpt", LOCAL, {"OPENAI_API_KEY": KEY})

    redacted = teller.redact(f"Wrong key {echo} given.")

    assert redacted in ("Wrong key [key] given.", "Wrong key 'Bearer [key]' given.")
    assert KEY not in repr(teller)


def test_a_missing_extra_is_named_with_the_command_that_installs_it(monkeypatch):
    monkeypatch.setattr(narrate, "find_spec", lambda name: None)

    with pytest.raises(SystemExit, match=r"pip install .*\[narrator\]"):
        main(["narrate", "table", "--model", "openai:gpt"])


def test_another_machine_needs_both_tokens(monkeypatch):
    monkeypatch.setenv("DOOMTABLE_URL", "http://127.0.0.1:1")
    monkeypatch.setenv("DOOMTABLE_TOKEN", "dt_narrator")
    monkeypatch.delenv("DOOMTABLE_RUNTIME_TOKEN", raising=False)

    with pytest.raises(SystemExit, match="DOOMTABLE_RUNTIME_TOKEN"):
        main(["narrate", "table", "--model", "bard", "--base-url", LOCAL])
