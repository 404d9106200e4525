"""The arguments and result fields that harm or heal, for characters and NPCs alike."""

from pydantic import Field

from campaigns.calls.call import Call
from campaigns.tools.arguments import Id, Name
from campaigns.tools.results import Result, TurnReport
from rules_engine.black_sword.harm import HealthChange, OngoingChange, change_health, read_amount
from rules_engine.black_sword.state import Character, Npc
from rules_engine.calls.arguments import Rolling


class HealthArguments(Rolling):
    damage: Name | None = Field(None, description='A number or dice: "3", "2d6+1". Armour does not help.')
    heal: Name | None = Field(None, description="A number or dice.")
    ongoing_damage: OngoingChange | None = Field(
        None, description="A die starts it. A fight rolls it each turn; elsewhere pass roll."
    )
    remove_conditions: list[Id] = []

    def apply_to(self, call: Call, creature: Character | Npc, *, poison: bool = False) -> HealthChange:
        damage, healing = (read_amount(text) if text else None for text in (self.damage, self.heal))
        return change_health(
            call.game, creature, damage=damage, healing=healing, ongoing=self.ongoing_damage, poison=poison
        )


class HealthResult(TurnReport, Result):
    applied_damage: int | None = None
    healed: int | None = None
