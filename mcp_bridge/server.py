"""The registry's tools, as an MCP server. The transport has already put the caller in the request's scope."""

from functools import cache
from typing import Any

from django.conf import settings
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from pydantic_core import to_json

from campaigns.access import Caller
from campaigns.commit import call_tool
from campaigns.database import REQUEST_THREADS, on_threads
from campaigns.refusals import NotFound, refusal_body
from campaigns.roles import Role
from campaigns.tools import tools_for
from mcp_bridge.instructions import INSTRUCTIONS
from mcp_bridge.listing import listing
from rules_engine.black_sword import reference
from rules_engine.refusal import Refusal

CALLER = "doomtable.caller"
RULES_URI = "bsh://rules/"

_call_tool = on_threads(REQUEST_THREADS, call_tool)


@cache
def _listing(role: Role) -> list[types.Tool]:
    return [types.Tool.model_validate(listing(tool, role, read_only=not tool.writes)) for tool in tools_for(role)]


async def _list_tools(context: ServerRequestContext[Any], params: object) -> types.ListToolsResult:
    return types.ListToolsResult(tools=_listing(_caller(context).role))


async def _call(context: ServerRequestContext[Any], params: types.CallToolRequestParams) -> types.CallToolResult:
    key = _request(context).headers.get("idempotency-key")
    try:
        body = await _call_tool(_caller(context), params.name, params.arguments, idempotency_key=key)
    except NotFound as refusal:
        raise MCPError(types.INVALID_PARAMS, refusal.message, refusal_body(refusal)) from None
    except Refusal as refusal:
        body = refusal_body(refusal, params.name)
    text = types.TextContent(text=to_json(body).decode())
    return types.CallToolResult(content=[text], structured_content=body, is_error=not body["ok"])


async def _list_resources(context: object, params: object) -> types.ListResourcesResult:
    listed = [types.Resource(uri=RULES_URI + name, name=name, mime_type="text/markdown") for name in reference.pages()]
    return types.ListResourcesResult(resources=listed)


async def _read_resource(context: object, params: types.ReadResourceRequestParams) -> types.ReadResourceResult:
    pages = {RULES_URI + name: text for name, text in reference.pages().items()}
    if params.uri not in pages:
        raise MCPError(types.INVALID_PARAMS, f"No such resource. There are: {', '.join(pages)}.")
    page = types.TextResourceContents(uri=params.uri, mime_type="text/markdown", text=pages[params.uri])
    return types.ReadResourceResult(contents=[page])


def _request(context: ServerRequestContext[Any]) -> Any:
    return context.request


def _caller(context: ServerRequestContext[Any]) -> Caller:
    caller: Caller = _request(context).scope[CALLER]
    return caller


server: Server[Any] = Server(
    "doomtable",
    version=settings.VERSION,
    instructions=INSTRUCTIONS,
    # No argument travels as a header. Unless told so, the SDK lists every tool before each call to check.
    get_tool_input_schema=lambda name: None,
    on_list_tools=_list_tools,
    on_call_tool=_call,
    on_list_resources=_list_resources,
    on_read_resource=_read_resource,
)
