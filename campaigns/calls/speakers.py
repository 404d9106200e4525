"""What the table calls whoever speaks or rolls. Players type their own names, so none may pass for another's."""

import unicodedata

from campaigns.roles import Role
from rules_engine.names import name_key

_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def referee_title(role: Role) -> str:
    return "the GM" if role is Role.GM else "the narrator"


def referee_name(role: Role) -> str:
    return referee_title(role).replace("the", "The", 1)


def referee_meant_by(name: str) -> str | None:
    """The title of the GM or the narrator, if the name is one of theirs."""
    key = name_key(name).removeprefix("the-")
    return referee_title(Role(key)) if key in (Role.GM, Role.NARRATOR) else None


def character_name(name: str) -> str:
    return f"{name} (a character)" if referee_meant_by(name) else name


def onlooker_name(typed: str) -> str:
    # Left in, a control could turn the mark after the name back to front.
    name = "".join(char for char in typed if unicodedata.bidirectional(char) not in _DIRECTION_CONTROLS)
    return f"{' '.join(name.split())} (watching)"
