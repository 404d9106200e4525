"""The stdio framing is written without the SDK, so it is held to it here."""

import io
import json
import sys

import pytest
from mcp import types
from mcp_types.methods import serialize_server_result
from mcp_types.version import HANDSHAKE_PROTOCOL_VERSIONS, MODERN_PROTOCOL_VERSIONS

from mcp_bridge import stdio
from mcp_bridge.dice import over_stdio

ROLL = {"name": "dice_roll", "arguments": {"expression": "d6"}}


@pytest.fixture
def send(monkeypatch, capsys):
    def send(**message):
        line = json.dumps({"jsonrpc": "2.0", "id": 1} | message)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(line.encode())))
        over_stdio.serve()
        return json.loads(capsys.readouterr().out or "null")

    return send


def stateless(version):
    return {"_meta": {types.PROTOCOL_VERSION_META_KEY: version, types.CLIENT_CAPABILITIES_META_KEY: {}}}


def test_it_speaks_the_versions_that_the_sdk_does():
    assert stdio.HANDSHAKE_VERSIONS == HANDSHAKE_PROTOCOL_VERSIONS
    assert stdio.STATELESS_VERSIONS == MODERN_PROTOCOL_VERSIONS


@pytest.mark.parametrize("request_id", [True, None, 1.5, [1]])
def test_an_id_is_only_text_or_a_whole_number(send, request_id):
    assert send(id=request_id, method="ping")["error"]["code"] == types.INVALID_REQUEST


@pytest.mark.parametrize(
    ("message", "code"),
    [
        ({}, types.INVALID_REQUEST),
        ({"method": 7}, types.INVALID_REQUEST),
        ({"method": "tools/call"}, types.INVALID_PARAMS),
        ({"method": "tools/list", "params": stateless(2026)}, types.INVALID_PARAMS),
    ],
)
def test_a_malformed_request_is_answered_so_that_its_sender_does_not_wait(send, message, code):
    reply = types.JSONRPCError.model_validate(send(**message))

    assert (reply.id, reply.error.code) == (1, code)


def test_a_response_is_not_answered(send):
    assert send(result={}) is None


@pytest.mark.parametrize("version", MODERN_PROTOCOL_VERSIONS)
@pytest.mark.parametrize(("method", "params"), [("server/discover", {}), ("tools/list", {}), ("tools/call", ROLL)])
def test_with_no_handshake_each_result_is_as_the_sdk_would_send_it(send, version, method, params):
    result = send(method=method, params=params | stateless(version))["result"]

    assert serialize_server_result(method, version, result) == result
    assert result["_meta"][types.SERVER_INFO_META_KEY]["name"] == "dice-mcp-server"


def test_an_unknown_version_is_refused_with_those_that_are_spoken(send):
    error = send(method="tools/call", params=ROLL | stateless("2099-01-01"))["error"]

    assert error["code"] == types.UNSUPPORTED_PROTOCOL_VERSION
    assert error["data"] == {"supported": list(MODERN_PROTOCOL_VERSIONS), "requested": "2099-01-01"}
