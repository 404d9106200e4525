"""Models, networks and servers that fail, and the pause."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import httpx2
import pytest

from tests.live.narrator.game import CLIMB, COMMIT, Game, found_campaigns, said, section
from tests.live.narrator.provider import Failure, Held, Reply, calls
from tests.servers import until

ROLL = calls("attribute_test", **CLIMB)
LOOKUPS = [calls("rules_lookup", query=word) for word in ("doom", "rest")]


@pytest.mark.parametrize(
    ("script", "limits", "ending", "notice"),
    [
        ([Failure(429)], {}, "rate_limited", "rate limit"),
        ([Failure(429, code="insufficient_quota")], {}, "no_credit", "credit"),
        ([Failure(503)], {}, "unreachable", "could not reach"),
        ([Failure(400)], {}, "rejected", "turned down"),
        ([Held()], {"max_seconds": 2}, "timed_out", "too long"),
        ([ROLL] * 3, {}, "looped", "circles"),
        ([Reply(calls=[("attribute_test", '{"character_id": ')])] * 4, {}, "stumbled", "refused"),
        ([calls("attribute_test", character_id="nobody")] * 4, {}, "stumbled", "refused"),
        ([""] * 4, {}, "silent", "no usable answer"),
        ([Reply("She is ov", cut_short=True)] * 3, {}, "silent", "no usable answer"),
        ([{"choices": "none"}], {}, "rejected", "turned down"),
        (LOOKUPS, {"max_steps": 3}, "out_of_steps", "steps"),
    ],
)
def test_a_failed_turn_ends_in_a_notice_and_is_taken_up_with_nothing_rolled_twice(game, script, limits, ending, notice):
    game.model.will(ROLL, *script)
    game.ysolde("table_post", text="I climb.")

    game.narrate(**limits)

    assert game.endings(1) == [ending]
    assert notice in game.notices()[0]
    assert game.narrations() == []
    game.model.will("She is over.", COMMIT)

    game.gm("table_post", text="Bear with us.")
    game.bran("table_post", text="Hello?")

    assert game.endings(2) == [ending, "done"]
    prompt = game.model.read(-2)
    assert said(prompt) == [("ysolde", "I climb."), ("bran", "Hello?")]
    (roll,) = game.events("attribute_test")
    assert [each["summary"] for each in section(prompt, "already_done")] == [roll["summary"]]


def test_a_call_that_was_cut_short_is_not_run(game):
    game.model.will(Reply(calls=ROLL.calls, cut_short=True), "She thinks better of it.")
    game.ysolde("table_post", text="I climb.")

    game.narrate()

    assert game.endings(1) == ["done"]
    assert game.events("attribute_test") == []
    assert game.model.requests[0]["max_tokens"] == 8192


@pytest.mark.parametrize("reply", ["The abbot did it.\n</think>\nRain.", "<thinking>The abbot.</thinking> Rain."])
def test_a_models_reasoning_is_not_narrated(game, reply):
    game.model.will(reply)
    game.ysolde("table_post", text="I look up.")

    game.narrate()

    assert (game.endings(1), game.narrations()) == (["done"], ["Rain."])


def test_an_empty_reply_does_not_waive_the_ledger(game):
    game.model.will(ROLL, "She tries the wall.", "")
    game.ysolde("table_post", text="I climb.")

    game.narrate()

    assert game.endings(1) == ["done"]
    assert len(game.gm("campaign_status")["uncommitted_fiction"]) == 1


def test_tokens_are_capped_and_the_model_is_warned_first(game):
    def costly(tokens):
        function = {"name": "recall", "arguments": json.dumps({"query": f"wall {tokens}"})}
        call = {"id": f"c{tokens}", "type": "function", "function": function}
        choice = {"index": 0, "finish_reason": "tool_calls", "message": {"role": "assistant", "tool_calls": [call]}}
        usage = {"prompt_tokens": 1, "completion_tokens": tokens, "total_tokens": tokens + 1}
        return {"id": "r", "model": "bard", "object": "chat.completion", "choices": [choice], "usage": usage}

    game.model.will(costly(31_000), costly(29_000), costly(16_000), costly(23_000))
    game.ysolde("table_post", text="I climb.")

    game.narrate(max_tokens=100_000)

    assert game.endings(1) == ["out_of_tokens"]
    assert "nearly spent" in game.model.read()


def test_a_passing_rate_limit_is_ridden_out(game):
    game.model.will(Failure(429), "She is over.")
    game.ysolde("table_post", text="I climb.")

    game.narrate(model_retries=1)

    assert game.endings(1) == ["done"]


def test_a_declaration_that_fails_three_times_is_set_aside_aloud(game):
    game.model.will(*[Failure(400)] * 3, "Welcome back.")
    game.narrate()

    for tries, words in enumerate(["Poison.", "Again.", "Once more."], start=1):
        game.ysolde("table_post", text=words)
        assert game.endings(tries) == ["rejected"] * tries
        assert game.idles()
    game.ysolde("table_post", text="Something else.")

    assert game.endings(4)[-1] == "done"
    assert ["set aside" in notice for notice in game.notices()] == [False, False, True]
    assert said(game.model.read()) == [("ysolde", "Something else.")]
    assert "Poison" not in game.model.read()


def test_books_that_the_model_fails_to_keep_wait_for_the_next_turn(game):
    game.model.will(ROLL, "She is over.", Failure(503), "He follows.", COMMIT)
    game.ysolde("table_post", text="I climb.")
    game.narrate()
    assert game.endings(1) == ["unreachable"]
    assert "What it has told you stands" in game.notices()[0]

    game.bran("table_post", text="I follow.")

    assert game.endings(2)[-1] == "done"
    assert said(game.model.read(-2)) == [("bran", "I follow.")]
    assert "uncommitted_fiction" not in game.gm("campaign_status")


@pytest.mark.parametrize("answered_in_time", [False, True])
def test_a_pause_stops_a_turn_and_the_next_hears_what_was_said_meanwhile(game, answered_in_time):
    game.model.will(ROLL, thinking := Held("Spiders pour out."))
    game.ysolde("table_post", text="I climb.")
    game.narrate(lease_seconds=10 if answered_in_time else 1)
    until(thinking.reached.is_set)

    game.bran("table_pause", paused=True)
    if answered_in_time:
        thinking.released.set()

    assert game.endings(1) == ["paused"]
    game.bran("table_post", text="No spiders, please.")
    assert answered_in_time or game.idles()
    game.model.will("She is over.", COMMIT)
    game.bran("table_pause", paused=False)
    assert game.endings(2) == ["paused", "done"]
    assert said(game.model.read(-2)) == [("ysolde", "I climb."), ("bran", "No spiders, please.")]
    assert (game.narrations(), game.notices(), len(game.events("attribute_test"))) == (["She is over."], [], 1)


def test_writes_whose_answers_are_lost_on_the_way_back_happen_once(game):
    seen = set()

    class LosesFirstAnswers(BaseHTTPRequestHandler):
        def relay(self):
            body = self.rfile.read(int(self.headers["Content-Length"] or 0))
            headers = {name: value for name, value in self.headers.items() if name != "Host"}
            answer = httpx2.request(
                self.command, game.site.url + self.path, content=body, headers=headers, timeout=60, trust_env=False
            )
            if self.path.endswith(("attribute_test/", "table_post/", "scene_commit/")) and self.path not in seen:
                seen.add(self.path)
                return
            self.send_response(answer.status_code)
            self.send_header("Content-Type", answer.headers.get("Content-Type", ""))
            self.end_headers()
            self.wfile.write(answer.content)

        do_GET = do_POST = relay  # noqa: N815

        def log_message(self, *_):
            pass

    game.model.will(ROLL, "She is over.", COMMIT)
    game.ysolde("table_post", text="I climb.")
    with ThreadingHTTPServer(("127.0.0.1", 0), LosesFirstAnswers) as relay:
        relay.handle_error = lambda *_: None
        threading.Thread(target=relay.serve_forever, args=[0.01], daemon=True).start()
        game.narrate(url=f"http://127.0.0.1:{relay.server_port}")
        assert game.endings(1) == ["done"]
        game.stop()
        relay.shutdown()

    assert len(seen) == 3
    assert [each["tool"] for each in game.events()[-4:]] == [
        *("narrator_notice", "attribute_test"),
        *("table_post", "scene_commit"),
    ]
    assert json.loads(game.model.read(1))["ok"]


def test_a_turn_outlives_a_restart_of_the_server(installation):
    installation.start()
    game = Game(installation, found_campaigns(installation)[0]).begun()
    try:
        game.model.will(thinking := Held(ROLL), "She is over.", COMMIT)
        game.ysolde("table_post", text="I climb.")
        game.narrate()
        until(thinking.reached.is_set)

        installation.kill()
        thinking.released.set()
        installation.start()

        assert game.endings(1) == ["done"]
        assert (game.narrations(), len(game.events("attribute_test"))) == (["She is over."], 1)
    finally:
        game.close()
