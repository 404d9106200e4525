"""What waits for a player's answer. Like the fight, these are kept whole in the campaign's row."""

from typing import Any, Literal

from pydantic import BaseModel

from rules_engine.black_sword.trade import Purchase

MAX_OPEN = 20

Method = Literal["dodge", "parry"]


class Choice(BaseModel):
    """One way in which a request may be answered."""

    method: Method | None
    label: str
    chance: float
    chance_with_doom: float | None
    reasons: list[str]


class Request(BaseModel):
    id: str
    character_id: str
    defence: bool
    terms: dict[str, Any]
    """Arguments of combat_defend or attribute_test. They may hold secrets."""
    reason: str
    stakes: dict[str, str]
    sentence: str = ""
    choices: list[Choice] = []
    """Worked out afresh by every write, so that a read rehearses nothing."""


class Offer(BaseModel):
    id: str
    character_id: str
    purchase: Purchase
