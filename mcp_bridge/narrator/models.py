"""The model that narrates: which it is, how it is asked, and what its failures mean."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from pydantic_ai import exceptions
from pydantic_ai.direct import model_request
from pydantic_ai.messages import ModelMessage, ModelResponse
from pydantic_ai.models import Model, ModelRequestParameters
from pydantic_ai.settings import ModelSettings
from pydantic_ai.tools import ToolDefinition

from mcp_bridge.narrator.endings import Ending, TurnOver
from rules_engine.refusal import BadArgument

KEY_VARIABLES = {"anthropic": "ANTHROPIC_API_KEY", "openai": "OPENAI_API_KEY"}
ENDPOINT_KEY_VARIABLE = "DOOMTABLE_MODEL_KEY"
FEWEST_REPLY_TOKENS = 16
"""OpenAI refuses a request that allows fewer."""

_ENDINGS: dict[type[Exception], Ending] = {
    exceptions.ModelTimeoutError: Ending.TIMED_OUT,
    exceptions.ModelQuotaExceededError: Ending.NO_CREDIT,
    exceptions.ModelRateLimitError: Ending.RATE_LIMITED,
    exceptions.ModelConnectionError: Ending.UNREACHABLE,
    exceptions.ModelUnavailableError: Ending.UNREACHABLE,
    exceptions.ModelServerError: Ending.UNREACHABLE,
    exceptions.ContentFilterError: Ending.REJECTED,
    exceptions.ModelInvalidResponseError: Ending.REJECTED,
    exceptions.UnexpectedModelBehavior: Ending.SILENT,
}
_WORD = re.compile(r"[\w*.+/=-]+")
_TELLING_RUN = 6


@dataclass(frozen=True)
class Storyteller:
    model: Model
    key_variable: str = ENDPOINT_KEY_VARIABLE
    key: str = field(default="", repr=False)

    @property
    def name(self) -> str:
        return self.model.model_name

    async def ask(
        self, messages: Sequence[ModelMessage], tools: Sequence[ToolDefinition], settings: ModelSettings
    ) -> ModelResponse:
        parameters = ModelRequestParameters(function_tools=list(tools))
        try:
            return await model_request(
                self.model, messages, model_settings=settings, model_request_parameters=parameters
            )
        except exceptions.AgentRunError as error:
            raise TurnOver(_ending_for(error), self._explain(error)) from None
        except Exception as error:
            # The library lets out whatever an answer of the wrong shape happens to raise.
            unread = f"The provider's answer could not be read: {type(error).__name__}: {error}"
            raise TurnOver(Ending.REJECTED, self.redact(unread)[:500]) from None

    def redact(self, text: str) -> str:
        """Providers echo keys, sometimes with the middle starred out, so any word that holds a part of it goes."""
        run = min(_TELLING_RUN, len(self.key))
        parts = {self.key[start : start + run] for start in range(len(self.key) - run + 1)} - {""}

        def hide(word: re.Match[str]) -> str:
            return "[key]" if "***" in word[0] or any(part in word[0] for part in parts) else word[0]

        return _WORD.sub(hide, text.replace(self.key, "[key]") if self.key else text)

    def _explain(self, error: exceptions.AgentRunError) -> str:
        status = error.status_code if isinstance(error, exceptions.ModelHTTPError) else None
        if status == 401 or isinstance(error, exceptions.ModelAuthenticationError):
            wrong = "did not accept the key in" if self.key else "wants a key. Set"
            return f"The provider {wrong} {self.key_variable}."
        said = self.redact(str(error))[:500]
        if status == 404 or isinstance(error, exceptions.ModelNotFoundError):
            return f"The provider knows no model {self.name!r} at that address. It said: {said}"
        if isinstance(error, exceptions.ModelContextWindowExceededError):
            return f"The model's context is too small: give it 32,000 tokens or more. It said: {said}"
        if isinstance(error, exceptions.ModelConnectionError):
            return f"Nothing answered at {urlsplit(self.model.base_url or '').netloc.rpartition('@')[2]}: {said}"
        return said


def _ending_for(error: exceptions.AgentRunError) -> Ending:
    if isinstance(error, exceptions.ModelConnectionError) and error.phase == "connect":
        return Ending.UNREACHABLE
    return next((ending for kind, ending in _ENDINGS.items() if isinstance(error, kind)), Ending.REJECTED)


def choose_model(spec: str, base_url: str | None, environment: Mapping[str, str]) -> Storyteller:
    """A provider's key goes only where its name is given, never to any endpoint that happens to speak its protocol."""
    provider, _, name = spec.partition(":")
    if provider not in KEY_VARIABLES:
        if not base_url:
            named = f"There is no provider {provider!r}." if name else f"{spec!r} names no provider."
            ways = "Give --model anthropic:NAME or openai:NAME, or --model NAME --base-url URL for any other endpoint."
            raise BadArgument("unknown_provider", f"{named} {ways}")
        provider, name = "", spec
    if not name.strip() or not name.isprintable():
        raise BadArgument("unknown_model", f"--model {spec!r} names no model.")
    base_url = base_url or environment.get(f"{provider.upper()}_BASE_URL")
    if base_url and not re.match(r"https?://[^/\s]", base_url):
        raise BadArgument("invalid_url", "--base-url should look like http://localhost:11434/v1")
    variable = KEY_VARIABLES.get(provider, ENDPOINT_KEY_VARIABLE)
    key = environment.get(variable, "").strip()
    if not key and (provider == "anthropic" or not base_url):
        raise BadArgument("missing_key", f"Set {variable} to narrate with {spec}.")
    if not (key.isascii() and key.isprintable()):
        raise BadArgument("invalid_key", f"{variable} holds characters that no key has. Copy it again.")
    if provider == "anthropic":
        return Storyteller(_anthropic(name, base_url, key), variable, key)
    model = _endpoint(name, base_url, key, serves_openai=bool(provider)) if base_url else _openai(name, key)
    return Storyteller(model, variable, key)


# Each provider's client takes a second or more to import, so only the one in use is.
def _anthropic(name: str, base_url: str | None, key: str) -> Model:
    from pydantic_ai.models.anthropic import AnthropicModel
    from pydantic_ai.providers.anthropic import AnthropicProvider

    provider = AnthropicProvider(api_key=key, base_url=base_url)
    return AnthropicModel(name, provider=provider, settings=ModelSettings(cache=True))


def _openai(name: str, key: str) -> Model:
    """OpenAI's newer models cannot both reason and call tools through Chat Completions."""
    from pydantic_ai.models.openai import OpenAIResponsesModel, OpenAIResponsesModelSettings
    from pydantic_ai.providers.openai import OpenAIProvider

    # Responses are stored unless told otherwise, and they hold the players' whispers.
    settings = OpenAIResponsesModelSettings(cache=True, openai_store=False)
    return OpenAIResponsesModel(name, provider=OpenAIProvider(api_key=key), settings=settings)


def _endpoint(name: str, base_url: str, key: str, *, serves_openai: bool) -> Model:
    from pydantic_ai.models.openai import OpenAIChatModel
    from pydantic_ai.profiles.openai import OpenAIModelProfile
    from pydantic_ai.providers.openai_compatible import OpenAICompatibleProvider

    if not serves_openai:
        # OpenAI's client would send any endpoint the account's ids and gateway headers, and has no switch for that.
        for variable in ("OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_CUSTOM_HEADERS"):
            os.environ.pop(variable, None)
    # Ollama and others ignore OpenAI's newer name for max_tokens, which would leave their replies uncapped.
    profile = OpenAIModelProfile(openai_chat_supports_max_completion_tokens=serves_openai)
    provider = OpenAICompatibleProvider("endpoint", base_url=base_url, api_key=key, profile=profile)
    return OpenAIChatModel(name, provider=provider)
