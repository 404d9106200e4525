"""The pieces from which tools' results are built."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import Field

from campaigns.audiences.shapes import Shape
from campaigns.calls.call import Call
from rules_engine.black_sword.checks import Check, D20Roll
from rules_engine.black_sword.game import MarvelWear
from rules_engine.black_sword.rolled_tables import TableRoll
from rules_engine.black_sword.terms import Die, Outcome
from rules_engine.black_sword.usage import UsageRoll


class Result(Shape):
    """A handler gives the summary and its own fields; the commit path fills in the rest."""

    ok: Literal[True] = True
    summary: str
    seq: int | None = Field(None, description="The log entry, if the call wrote one.")
    narration_facts: list[str] = Field([], description="Safe to tell players.")
    secret_facts: list[str] = Field([], description="What a secret call did. Players have not seen it.")
    effects: list[str] = Field([], description="Why the figures came out as they did.")
    warnings: list[str] = []
    by_hand: bool | None = Field(None, description="Some dice came from `faces`.")
    unused_faces: list[int] = []
    undone: bool | None = Field(None, description="This repeats a call that the GM has since taken back.")
    next_step: str | None = None


class DoomReport(Shape):
    rolled: list[int] = []
    before: Die
    after: Die

    @classmethod
    def of(cls, rolls: Sequence[UsageRoll]) -> "DoomReport | None":
        return (
            cls(rolled=[roll.face for roll in rolls], before=rolls[0].before, after=rolls[-1].after) if rolls else None
        )


class CheckReport(Shape):
    outcome: Outcome | None = None
    roll: D20Roll | None = Field(None, description="Absent if no test was needed.")
    doom: DoomReport | None = None
    torn_veil: TableRoll | None = None

    @staticmethod
    def fields_of(check: Check | None, doom: Sequence[UsageRoll] = ()) -> dict[str, Any]:
        """`doom` is any that was rolled before the test."""
        if check is None:
            return {"doom": DoomReport.of(doom)}
        return {"outcome": check.outcome, "roll": check.roll, "doom": DoomReport.of([*doom, *check.doom])}


class MemberCheck(CheckReport):
    character_id: str
    effects: list[str] = []

    @classmethod
    def of(cls, check: Check, torn_veil: TableRoll | None = None) -> "MemberCheck":
        return cls(character_id=check.character.id, effects=check.effects, torn_veil=torn_veil, **cls.fields_of(check))


class TurnReport(Shape):
    """Where the call left the fight. All of it is absent if there was none."""

    turn_advanced: bool | None = None
    next_actor: str | None = None
    actions_left: int | None = None
    round: int | None = None
    combat_over: bool | None = None
    marvel_usage: list[MarvelWear] = []

    @staticmethod
    def fields_after(call: Call) -> dict[str, Any]:
        fight = call.game.fight
        if fight is None:
            ended = {"turn_advanced": False, "combat_over": True} if call.turn_at_start else {}
            return ended | {"marvel_usage": call.game.wear}
        return {
            "turn_advanced": call.turn != call.turn_at_start,
            "next_actor": call.audience.actor_id(call.live, fight.turn.actor),
            "actions_left": fight.turn.actions_left,
            "round": fight.round,
            "combat_over": False,
        }
