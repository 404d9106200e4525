"""Every tool. Importing a module here puts its tools in the registry, in this order."""

# isort: off
from campaigns.tools import status, characters, rolls, npcs, combat, upkeep, scenes, sessions, dice  # noqa: F401
from campaigns.tools.registry import TOOLS, find, tools_for

__all__ = ["TOOLS", "find", "tools_for"]
