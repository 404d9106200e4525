from mcp_bridge import stdio
from mcp_bridge.dice import service
from mcp_bridge.stdio import Message


def serve() -> None:
    stdio.serve(lambda request: [_answer_in_its_version(request)])


def _answer_in_its_version(request: Message) -> Message:
    version = stdio.stateless_version(request)
    if version is None or request["method"] == "initialize":
        return _answer(request)
    if not isinstance(version, str):
        return stdio.error(request, stdio.INVALID_PARAMS, "A protocol version is text.")
    if version not in stdio.STATELESS_VERSIONS:
        versions = {"supported": stdio.STATELESS_VERSIONS, "requested": version}
        return stdio.error(request, stdio.UNSUPPORTED_VERSION, "Unsupported protocol version", **versions)
    reply = _answer(request)
    if "result" in reply:
        reply["result"]["_meta"] = {stdio.SERVER_IN_META: {"name": service.NAME, "version": service.server_version()}}
    return reply


def _answer(request: Message) -> Message:
    params = stdio.params_of(request)
    match request["method"]:
        case "tools/call" if not isinstance(params.get("name"), str):
            return stdio.error(request, stdio.INVALID_PARAMS, "A call names its tool, as text.")
        case "tools/call":
            text, failed = service.call_tool(params["name"], params.get("arguments"))
            return stdio.tool_result(request, text, failed=failed)
        case "tools/list":
            return stdio.tool_list(request, service.list_tools())
        case "initialize":
            version = service.server_version()
            return stdio.handshake(
                request, name=service.NAME, version=version, instructions=service.INSTRUCTIONS, list_changes=False
            )
        case "server/discover":
            return stdio.discovery(request, instructions=service.INSTRUCTIONS)
        case "ping":
            return stdio.result(request, {})
    return stdio.error(request, stdio.METHOD_NOT_FOUND, "Method not found")
