from mcp_bridge import stdio
from mcp_bridge.dice import service
from mcp_bridge.stdio import Message


def serve() -> None:
    stdio.serve(lambda request: [_answer(request)])


def _answer(request: Message) -> Message:
    params = stdio.params_of(request)
    match request["method"]:
        case "tools/call":
            text, failed = service.call_tool(str(params.get("name")), params.get("arguments"))
            return stdio.tool_result(request, text, failed=failed)
        case "tools/list":
            return stdio.tool_list(request, service.list_tools())
        case "initialize":
            version = service.server_version()
            return stdio.handshake(
                request, name=service.NAME, version=version, instructions=service.INSTRUCTIONS, list_changes=False
            )
        case "ping":
            return stdio.result(request, {})
    # A client that probes with server/discover takes this as its cue to shake hands instead.
    return stdio.error(request, stdio.METHOD_NOT_FOUND, "Method not found")
