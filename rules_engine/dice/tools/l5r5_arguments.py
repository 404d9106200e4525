"""What l5r5_roll is asked. Callers count positions from 1, and these readers return them counted from 0."""

import re
from typing import Literal

from pydantic import Field

from rules_engine.calls.arguments import NUMBERS, VERBATIM, Part
from rules_engine.dice.refusals import bad_roll
from rules_engine.dice.ring_and_skill import RING, SKILL, Policy
from rules_engine.dice.tools.definition import DiceArguments, Label

BonusMode = Literal["auto_keep", "auto_drop", "manual"]

_CONVERSION = re.compile(r"\s*(\d+)\s*:\s*(ring|skill)\s*", re.IGNORECASE | re.ASCII)


class Assistants(Part):
    skilled: int = Field(0, ge=0, le=5)
    unskilled: int = Field(0, ge=0, le=5)


class L5r5Arguments(DiceArguments):
    ring: int = Field(ge=1, le=5)
    skill: int = Field(0, ge=0, le=5)
    tn: int | None = Field(None, ge=1, le=10)
    assistants: Assistants | None = Field(None, description="Each adds a die and a keep.")
    advantage: bool = Field(False, description="House rule: ring dice below 6 become skill dice.")
    disadvantage: bool = Field(False, description="House rule: the lowest skill die becomes a ring die.")
    conversions: str | None = Field(None, max_length=1_000, description='House rule: redraws, as "2:skill,4:ring".')
    kept: str | None = Field(
        None, max_length=200, description='Positions to keep, from 1: "1,3".', json_schema_extra=VERBATIM | NUMBERS
    )
    keep_count: int | None = Field(None, ge=1, le=15)
    policy: Policy = "success_first"
    bonus_dice: BonusMode | None = Field(None, description="auto_keep by default.")
    include_explosion_bonuses: bool | None = Field(None, description="Deprecated: use bonusDice.")
    composure: int | None = Field(None, ge=1, description="What is left of it.")
    label: Label = None

    @property
    def kinds(self) -> list[str]:
        """The base pool, in draw order."""
        helpers = self.assistants or Assistants()
        return [RING] * self.ring + [SKILL] * (self.skill + helpers.skilled) + [RING] * helpers.unskilled

    @property
    def keep_max(self) -> int:
        return len(self.kinds) - self.skill

    def bonus_mode(self) -> BonusMode:
        if self.include_explosion_bonuses is None:
            return self.bonus_dice or "auto_keep"
        if self.bonus_dice:
            raise bad_roll("Give bonusDice or includeExplosionBonuses, not both")
        return "auto_keep" if self.include_explosion_bonuses else "auto_drop"

    def chosen_positions(self) -> list[int] | None:
        if self.kept is None:
            return None
        positions = [self._position("kept", item.strip()) for item in self.kept.split(",")]
        if len(set(positions)) < len(positions):
            raise bad_roll("kept names a die twice")
        if len(positions) > self.keep_max:
            raise bad_roll(f"kept names {len(positions)} dice, but at most {self.keep_max} may be kept")
        return positions

    def chosen_conversions(self) -> list[tuple[int, str]]:
        changes = []
        for item in self.conversions.split(",") if self.conversions else ():
            if (match := _CONVERSION.fullmatch(item)) is None:
                raise bad_roll(f'conversions takes items like "2:skill" or "4:ring", and {item!r} is not one')
            changes.append((self._position("conversions", match[1]), match[2].lower()))
        return changes

    def _position(self, parameter: str, item: str) -> int:
        if not (item.isdecimal() and 1 <= int(item) <= len(self.kinds)):
            raise bad_roll(f"{parameter} takes positions from 1 to {len(self.kinds)}, and {item!r} is not one")
        return int(item) - 1
