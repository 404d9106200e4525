"""A scripted model on loopback, which speaks Chat Completions, OpenAI's Responses and Anthropic's Messages."""

import json
import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count

USAGE_IN, USAGE_OUT = 1000, 50

_ids = count(1)


@dataclass
class Reply:
    text: str = ""
    calls: list = field(default_factory=list)
    cut_short: bool = False


@dataclass
class Failure:
    status: int
    message: str = "No."
    code: str | None = None


@dataclass
class Held:
    """The request stays open until it is released, and then gets `reply`."""

    reply: object = "Too late."
    reached: threading.Event = field(default_factory=threading.Event)
    released: threading.Event = field(default_factory=threading.Event)


def calls(tool, /, **arguments):
    return Reply(calls=[(tool, json.dumps(arguments))])


class Provider:
    def __init__(self):
        self.script, self.requests, self.keys, self.unscripted, self._held = [], [], [], [], []
        self.at_start_up = "Ready."
        self.scripts_every_record = False
        """Otherwise the script is spared the question of what lasts from a turn in which nothing was rolled."""
        provider = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                provider.keys.append(self.headers["x-api-key"] or self.headers["Authorization"])
                status, body = provider._answer(self.path.partition("?")[0].rpartition("/")[2], request)
                self.send_response(status)
                self.send_header("Content-Type", "application/json")
                self.send_header("Retry-After-Ms", "1")
                self.end_headers()
                self.wfile.write(json.dumps(body).encode())

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self._server.handle_error = lambda *_: None  # A narrator that is paused or killed hangs up.
        self.root = f"http://127.0.0.1:{self._server.server_port}"
        self.url = f"{self.root}/v1"
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()

    def will(self, *steps):
        self.script += steps

    def close(self):
        for held in self._held:
            held.released.set()
        self._server.shutdown()
        self._server.server_close()

    def read(self, number=-1):
        """The last message of a request, in Chat Completions."""
        return self.requests[number]["messages"][-1]["content"]

    def offered(self, number=-1):
        return {tool["function"]["name"] for tool in self.requests[number].get("tools", ())}

    def _answer(self, protocol, request):
        if "Say: ready." in json.dumps(request):
            step = self.at_start_up
        elif not self.scripts_every_record and _asks_what_lasts_without_a_ledger(json.dumps(request)):
            step = "Nothing lasts."
        else:
            self.requests.append(request)
            if not self.script:
                self.unscripted.append(request)
            step = self.script.pop(0) if self.script else Failure(400, "The script has run out.")
        if isinstance(step, Held):
            self._held.append(step)
            step.reached.set()
            step.released.wait()
            step = step.reply
        if callable(step):
            step = step()
        if isinstance(step, Failure):
            return step.status, {"error": {"message": step.message, "type": "error", "code": step.code}}
        if isinstance(step, dict):
            return 200, step
        shape = {"completions": _chat, "responses": _responses, "messages": _messages}[protocol]
        head = {"id": f"reply-{next(_ids)}", "model": request["model"]}
        return 200, head | shape(Reply(step) if isinstance(step, str) else step)


def _asks_what_lasts_without_a_ledger(request):
    return "call scene_commit once" in request and "</ledger>" not in request


def _chat(reply):
    made = [
        {"id": f"call-{next(_ids)}", "type": "function", "function": {"name": name, "arguments": arguments}}
        for name, arguments in reply.calls
    ]
    message = {"role": "assistant", "content": reply.text, "tool_calls": made or None}
    finish = "tool_calls" if made else "stop"
    return {
        "object": "chat.completion",
        "created": 1,
        "choices": [{"index": 0, "message": message, "finish_reason": "length" if reply.cut_short else finish}],
        "usage": {"prompt_tokens": USAGE_IN, "completion_tokens": USAGE_OUT, "total_tokens": USAGE_IN + USAGE_OUT},
    }


def _responses(reply):
    made = [
        {"type": "function_call", "id": "fc", "call_id": f"call-{next(_ids)}", "name": name, "arguments": arguments}
        for name, arguments in reply.calls
    ]
    text = {"type": "output_text", "text": reply.text, "annotations": []}
    message = {"type": "message", "id": "msg", "role": "assistant", "status": "completed", "content": [text]}
    return {"object": "response", "created_at": 1, "status": "completed", "output": made or [message]}


def _messages(reply):
    made = [
        {"type": "tool_use", "id": f"call-{next(_ids)}", "name": name, "input": json.loads(arguments)}
        for name, arguments in reply.calls
    ]
    return {
        "type": "message",
        "role": "assistant",
        "content": made or [{"type": "text", "text": reply.text}],
        "stop_reason": "tool_use" if made else "end_turn",
        "usage": {"input_tokens": USAGE_IN, "output_tokens": USAGE_OUT},
    }
