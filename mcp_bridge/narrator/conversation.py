"""Talking with the model, within one turn's allowance."""

import re
import time
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass, field

from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ModelRequestPart,
    ModelResponse,
    SystemPromptPart,
    ToolCallPart,
    ToolReturnPart,
    UserPromptPart,
)
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from mcp_bridge.narrator import wording
from mcp_bridge.narrator.endings import Ending, TurnOver
from mcp_bridge.narrator.limits import Limits
from mcp_bridge.narrator.models import FEWEST_REPLY_TOKENS, Storyteller
from mcp_bridge.narrator.table import Json

REPLY_TOKENS = 8_192
MAX_CUT_SHORT = 3
CHARACTERS_PER_TOKEN = 4
WRAP_UP_AT = 0.75
"""The share of an allowance after which the model is told to finish, which leaves the rest for the books."""

# Reasoning weighs secrets. The library leaves it in the text if the chat template wrote its opening tag, or the
# provider has a channel of its own for it.
_THOUGHT = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*", re.DOTALL)


@dataclass(frozen=True)
class Reply:
    text: str
    calls: list[ToolCallPart]


@dataclass
class Meter:
    limits: Limits
    steps: int = 0
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    began: float = field(default_factory=time.monotonic)

    @property
    def seconds(self) -> float:
        return time.monotonic() - self.began

    @property
    def tokens_left(self) -> int:
        return self.limits.max_tokens - self.input_tokens - self.output_tokens

    @property
    def nearly_spent(self) -> bool:
        limits = self.limits
        spent = self.steps / limits.max_steps, 1 - self.tokens_left / limits.max_tokens
        return max(*spent, self.seconds / limits.max_seconds) >= WRAP_UP_AT

    def reading(self) -> Json:
        names = ("steps", "calls", "input_tokens", "output_tokens", "seconds")
        return {name: getattr(self, name) for name in names}


class Conversation:
    """`after_step` runs between the model's answer and anything being done about it."""

    def __init__(
        self,
        teller: Storyteller,
        meter: Meter,
        after_step: Callable[[], Awaitable[None]],
        instructions: str,
        tools: Sequence[ToolDefinition],
    ) -> None:
        self._teller, self._meter, self._after_step, self._tools = teller, meter, after_step, tools
        self._messages: list[ModelMessage] = []
        self._unsent: list[ModelRequestPart] = [SystemPromptPart(instructions)]
        schemas = [(tool.description, tool.parameters_json_schema) for tool in tools]
        self._tokens = _estimate(instructions) + _estimate(wording.as_data(schemas))

    def say(self, text: str) -> None:
        self._unsent.append(UserPromptPart(text))
        self._tokens += _estimate(text)

    def answer(self, call: ToolCallPart, result: Json) -> None:
        text = wording.as_data(result)
        self._unsent.append(ToolReturnPart(call.tool_name, text, call.tool_call_id))
        self._tokens += _estimate(text)

    async def step(self) -> Reply:
        """The model's next whole reply. A call that was cut short may lack its `to` or `secret`, and is never run."""
        for _ in range(MAX_CUT_SHORT):
            response = await self._request()
            if response.finish_reason == "content_filter":
                raise TurnOver(Ending.REJECTED, "The provider's filter stopped the reply.")
            if response.finish_reason not in ("length", "error") and response.state == "complete":
                return Reply(_THOUGHT.sub("", response.text or "").strip(), response.tool_calls)
            for call in response.tool_calls:
                self.answer(call, {"ok": False})
            self.say(wording.CUT_SHORT)
        raise TurnOver(Ending.SILENT, "Its replies were cut short.")

    async def _request(self) -> ModelResponse:
        meter, limits = self._meter, self._meter.limits
        if meter.steps >= limits.max_steps:
            raise TurnOver(Ending.OUT_OF_STEPS, f"--max-steps is {limits.max_steps}.")
        room = meter.tokens_left - self._tokens
        if room < FEWEST_REPLY_TOKENS:
            raise TurnOver(Ending.OUT_OF_TOKENS, f"--max-tokens is {limits.max_tokens}.")
        self._messages.append(ModelRequest(self._unsent))
        self._unsent = []
        meter.steps += 1
        settings = ModelSettings(
            max_tokens=min(REPLY_TOKENS, room), timeout=limits.max_seconds, max_retries=limits.model_retries
        )
        response = await self._teller.ask(self._messages, self._tools, settings)
        self._messages.append(response)
        self._count(response)
        await self._after_step()
        return response

    def _count(self, response: ModelResponse) -> None:
        """Some endpoints report no usage, and the cap must hold for them too."""
        written = "".join([response.text or "", *(str(call.args) for call in response.tool_calls)])
        read, wrote = response.usage.input_tokens or self._tokens, response.usage.output_tokens or _estimate(written)
        self._meter.input_tokens += read
        self._meter.output_tokens += wrote
        self._tokens = read + wrote


def _estimate(text: str) -> int:
    return len(text) // CHARACTERS_PER_TOKEN
