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
from campaigns.refusals import NotFound, Refused
from campaigns.roles import Role
from campaigns.tools import TOOLS, tools_for
from mcp_bridge.instructions import INSTRUCTIONS
from rules_engine.refusal import Refusal

CALLER = "doomtable.caller"

_call_tool = on_threads(REQUEST_THREADS, call_tool)


@cache
def _listing(role: Role) -> list[types.Tool]:
    return [
        types.Tool(
            name=tool.name,
            description=tool.description,
            input_schema=tool.schema(role),
            annotations=None if tool.writes else types.ToolAnnotations(read_only_hint=True),
        )
        for tool in tools_for(role)
    ]


async def _list_tools(context: ServerRequestContext[Any], params: object) -> types.ListToolsResult:
    return types.ListToolsResult(tools=_listing(_caller(context).role))


async def _call(context: ServerRequestContext[Any], params: types.CallToolRequestParams) -> types.CallToolResult:
    key = _request(context).headers.get("idempotency-key")
    try:
        body = await _call_tool(_caller(context), params.name, params.arguments, idempotency_key=key)
    except NotFound as refusal:
        raise MCPError(types.INVALID_PARAMS, refusal.message, Refused.of(refusal).model_dump()) from None
    except Refusal as refusal:
        body = Refused.of(refusal).model_dump()
    text = types.TextContent(text=to_json(body).decode())
    return types.CallToolResult(content=[text], structured_content=body, is_error=not body["ok"])


def _request(context: ServerRequestContext[Any]) -> Any:
    return context.request


def _caller(context: ServerRequestContext[Any]) -> Caller:
    caller: Caller = _request(context).scope[CALLER]
    return caller


def _input_schema(name: str) -> dict[str, Any] | None:
    """Without this, the SDK lists every tool before each call to look for arguments that travel as headers."""
    return TOOLS[name].schema(Role.GM) if name in TOOLS else None


server: Server[Any] = Server(
    "doomtable",
    version=settings.VERSION,
    instructions=INSTRUCTIONS,
    get_tool_input_schema=_input_schema,
    on_list_tools=_list_tools,
    on_call_tool=_call,
)
