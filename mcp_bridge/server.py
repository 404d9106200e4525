"""Tools, resources and prompts as an MCP server. The transport has already put the caller in the request's scope."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache, partial
from typing import Any

from django.conf import settings
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from pydantic_core import from_json

from campaigns.access.callers import Caller
from campaigns.hearing.waiting import call_and_wait
from campaigns.limits.slowness import log_if_slow
from campaigns.refusals import NotFound, Unavailable, refusal_body
from campaigns.roles import REFEREES, Role
from campaigns.storage.database import REQUEST_THREADS, on_threads
from campaigns.tools import TOOLS, tools_for
from campaigns.tools.hearing import table_read
from mcp_bridge.abandonment import abandon, unless_abandoned
from mcp_bridge.instructions import INSTRUCTIONS, PLAYER_INSTRUCTIONS
from mcp_bridge.listing import listing
from mcp_bridge.prompts import prompts_for
from mcp_bridge.resources import RESOURCES, STATUS_URI, Resource, complete, read
from rules_engine.calls.encoded import encoded_in, json_text
from rules_engine.refusal import Refusal

CALLER = "doomtable.caller"
SESSIONLESS = "doomtable.sessionless"
LONGEST_STRUCTURED_ROLL = 100_000
"""In characters. The SDK writes structured content on the event loop, where a longer one would hold up every call."""

logger = logging.getLogger(__name__)
_complete = on_threads(REQUEST_THREADS, complete)
_read = on_threads(REQUEST_THREADS, read)


@contextmanager
def _own_faults() -> Iterator[None]:
    """The SDK would send the caller an exception's text, secrets and all, or blame them for a ValidationError."""
    try:
        yield
    except (MCPError, Refusal):
        raise
    except Exception:
        logger.exception("An MCP request failed")
        raise MCPError(types.INTERNAL_ERROR, "The server failed. Its log says where.") from None


def _as_error(refusal: Refusal, **details: str) -> MCPError:
    code = types.INTERNAL_ERROR if isinstance(refusal, Unavailable) else types.INVALID_PARAMS
    return MCPError(code, refusal.message, refusal_body(refusal) | details)


@cache
def _listing(role: Role) -> list[types.Tool]:
    return [types.Tool.model_validate(listing(tool, role, read_only=not tool.writes)) for tool in tools_for(role)]


async def _list_tools(context: ServerRequestContext[Any], params: object) -> types.ListToolsResult:
    return types.ListToolsResult(tools=_listing(_caller(context).role))


async def _call(context: ServerRequestContext[Any], params: types.CallToolRequestParams) -> types.CallToolResult:
    caller, request = _caller(context), _request(context)
    work = call_and_wait(caller, params.name, params.arguments, idempotency_key=request.headers.get("idempotency-key"))
    if params.name == table_read.__name__ and request.scope.get(SESSIONLESS):
        work = unless_abandoned(caller, context.request_id, request.receive, work)
    try:
        # A read that waits is slow on purpose.
        timed = nullcontext() if params.name == table_read.__name__ else log_if_slow(partial(_named, params.name))
        with timed, _own_faults():
            body = await work
    except NotFound as refusal:
        raise _as_error(refusal) from None
    except Refusal as refusal:
        body = refusal_body(refusal, params.name)
    return _result(body)


def _result(body: dict[str, Any]) -> types.CallToolResult:
    text = json_text(body)
    structured: dict[str, Any] | None = body
    if encoded_in(body):
        structured = from_json(text) if len(text) <= LONGEST_STRUCTURED_ROLL else None
    return types.CallToolResult(
        content=[types.TextContent(text=text)], structured_content=structured, is_error=not body["ok"]
    )


def _named(tool: str) -> str:
    return f"MCP {tool if tool in TOOLS else '(no such tool)'}"


async def _cancelled(context: ServerRequestContext[Any], params: types.CancelledNotificationParams) -> None:
    if _request(context).scope.get(SESSIONLESS):
        abandon(_caller(context), params.request_id)


async def _list_resources(context: object, params: object) -> types.ListResourcesResult:
    listed = [types.Resource(uri=each.uri, **_about(each)) for each in RESOURCES if not each.is_template]
    return types.ListResourcesResult(resources=listed)


async def _list_templates(context: object, params: object) -> types.ListResourceTemplatesResult:
    listed = [types.ResourceTemplate(uri_template=each.uri, **_about(each)) for each in RESOURCES if each.is_template]
    return types.ListResourceTemplatesResult(resource_templates=listed)


def _about(resource: Resource) -> dict[str, Any]:
    return {"name": resource.name, "description": resource.description, "mime_type": resource.mime_type}


async def _read_resource(
    context: ServerRequestContext[Any], params: types.ReadResourceRequestParams
) -> types.ReadResourceResult:
    return types.ReadResourceResult(contents=[await _contents(_caller(context), params.uri)])


async def _contents(caller: Caller, uri: str) -> types.TextResourceContents:
    try:
        with _own_faults():
            resource, text = await _read(caller, uri)
    except Refusal as refusal:
        raise _as_error(refusal, uri=uri) from None
    return types.TextResourceContents(uri=uri, mime_type=resource.mime_type, text=text)


async def _completion(context: ServerRequestContext[Any], params: types.CompleteRequestParams) -> types.CompleteResult:
    template = params.ref.uri if isinstance(params.ref, types.ResourceTemplateReference) else ""
    try:
        with _own_faults():
            ids = await _complete(_caller(context), template, params.argument.value)
    except Refusal as refusal:
        raise _as_error(refusal) from None
    return types.CompleteResult(completion=types.Completion(values=ids))


async def _list_prompts(context: ServerRequestContext[Any], params: object) -> types.ListPromptsResult:
    offered = prompts_for(_caller(context).role).values()
    return types.ListPromptsResult(
        prompts=[types.Prompt(name=each.name, title=each.title, description=each.description) for each in offered]
    )


async def _get_prompt(
    context: ServerRequestContext[Any], params: types.GetPromptRequestParams
) -> types.GetPromptResult:
    """The status comes as a resource and not within the text, since players wrote some of it."""
    caller = _caller(context)
    offered = prompts_for(caller.role)
    prompt = offered.get(params.name)
    if prompt is None:
        raise MCPError(types.INVALID_PARAMS, f"No such prompt. There are: {', '.join(offered)}.")
    parts = types.TextContent(text=prompt.text), types.EmbeddedResource(resource=await _contents(caller, STATUS_URI))
    messages = [types.PromptMessage(role="user", content=part) for part in parts]
    return types.GetPromptResult(description=prompt.description, messages=messages)


def _request(context: ServerRequestContext[Any]) -> Any:
    return context.request


def _caller(context: ServerRequestContext[Any]) -> Caller:
    caller: Caller = _request(context).scope[CALLER]
    return caller


@cache
def server_for(role: Role) -> Server[Any]:
    server: Server[Any] = Server(
        "doomtable",
        version=settings.VERSION,
        instructions=INSTRUCTIONS if role in REFEREES else PLAYER_INSTRUCTIONS,
        # No argument travels as a header. Unless told so, the SDK lists every tool before each call to check.
        get_tool_input_schema=lambda name: None,
        on_list_tools=_list_tools,
        on_call_tool=_call,
        on_list_resources=_list_resources,
        on_list_resource_templates=_list_templates,
        on_read_resource=_read_resource,
        on_completion=_completion,
        on_list_prompts=_list_prompts,
        on_get_prompt=_get_prompt,
    )
    server.add_notification_handler("notifications/cancelled", types.CancelledNotificationParams, _cancelled)
    server.middleware.clear()  # It only makes OpenTelemetry spans, which nothing here exports.
    return server
