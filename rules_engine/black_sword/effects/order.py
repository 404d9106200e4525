"""Where effects on one hook must run in turn."""

from enum import IntEnum, auto


class Attributes(IntEnum):
    """Which attribute a test uses."""

    FINESSE = auto()
    SUBSTITUTION = auto()
    SETTLED = auto()


class Dealing(IntEnum):
    """The damage die, then whatever replaces it."""

    DIE = auto()
    COPY = auto()
    GROW = auto()
    NAMED_WEAPON = auto()
    RUNIC = auto()
    AMBUSH = auto()
    CRITICAL = auto()


class Adding(IntEnum):
    RAGE = auto()
    FIRST_ARROW = auto()
    BRUTAL = auto()
    POISON = auto()
    COLD_IRON = auto()
    LAST = auto()


class Taking(IntEnum):
    """After armour."""

    SUBTRACT = auto()
    WARD = auto()
    RAGE = auto()
    CANCEL = auto()
