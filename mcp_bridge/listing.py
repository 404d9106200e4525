from typing import Any

from rules_engine.calls.signature import Signature


def listing(tool: Signature, role: str, *, read_only: bool) -> dict[str, Any]:
    """A tool's entry in `tools/list`."""
    entry = {"name": tool.name, "description": tool.description, "inputSchema": tool.schema(role)}
    return entry | {"annotations": {"readOnlyHint": True}} if read_only else entry
