"""Importing a module here puts its effects on their hooks."""

from rules_engine.black_sword.effects import (  # noqa: F401
    backgrounds,
    backlash,
    conditions,
    demons,
    gifts,
    helpless,
    marvels,
    monsters,
    runic,
    spells,
    spirits,
    ties,
    weapon_effects,
)
