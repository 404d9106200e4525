from typing import Any

from rest_framework.renderers import JSONRenderer
from rest_framework.response import Response

from campaigns.api.errors import answer_with_refusal
from campaigns.hearing.waiting import Wait
from rules_engine.calls.encoded import json_text
from rules_engine.refusal import Refusal


class ResultRenderer(JSONRenderer):
    def render(self, data: Any, accepted_media_type: str | None = None, renderer_context: object = None) -> bytes:
        return json_text(data).encode()


class WaitingResponse(Response):
    """Says that there is nothing to report, until the ASGI handler settles it away from the request's thread."""

    def __init__(self, wait: Wait) -> None:
        super().__init__(wait.reply)
        self._wait = wait

    async def settle(self) -> None:
        try:
            self.data = await self._wait.outcome()
        except Refusal as refusal:
            refused = answer_with_refusal(refusal, {"kwargs": {}})
            assert refused is not None
            self.data, self.status_code = refused.data, refused.status_code
            for name, value in refused.items():
                self.setdefault(name, value)
        self.content = self.rendered_content
        self["Content-Length"] = len(self.content)
