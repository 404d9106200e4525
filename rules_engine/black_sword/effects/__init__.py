"""Importing a module here puts its effects on their hooks."""

from rules_engine.black_sword.effects import conditions as conditions
