"""Every hit point that is lost or regained passes through here."""

from rules_engine.black_sword.combat.morale import check_morale
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.guards import require_standing
from rules_engine.black_sword.hooks import TakingDamage, fire
from rules_engine.black_sword.state import Character, Npc
from rules_engine.black_sword.tables import PROTECTION
from rules_engine.black_sword.terms import CharacterStatus, ConditionId, NpcStatus
from rules_engine.refusal import Refusal


def require_hit_points(creature: Character | Npc) -> None:
    """At 0 HP nobody is hurt or healed: a character faces the Helpless table, and an NPC is dead."""
    if isinstance(creature, Character):
        require_standing(creature)
    elif creature.status is NpcStatus.DEAD:
        raise Refusal("npc_dead", f"{creature.known_as} is dead.", "If it rises, set its status with npc_update first.")


def hurt(
    game: Game, creature: Character | Npc, amount: int, *, from_attack: bool = False, ignores_armour: bool = False
) -> int:
    """Deal damage and return how much got through. Only a character's armour subtracts, and only from attacks."""
    require_hit_points(creature)
    if isinstance(creature, Character):
        if from_attack and not ignores_armour:
            amount -= PROTECTION[creature.armour]
        amount = max(0, fire(TakingDamage(game, creature, max(0, amount), from_attack)).amount)
    lose_hp(game, creature, amount)
    return amount


def lose_hp(game: Game, creature: Character | Npc, amount: int) -> None:
    creature.hp = max(0, creature.hp - amount)
    game.tell(f"{creature.known_as} takes {amount} damage{_hp_note(creature)}.")
    if creature.hp == 0:
        fall(game, creature)
    if isinstance(creature, Npc):
        check_morale(game, creature)


def fall(game: Game, creature: Character | Npc) -> None:
    creature.hp = 0
    creature.shed(ConditionId.ONGOING_DAMAGE)
    if isinstance(creature, Character):
        creature.status = CharacterStatus.HELPLESS
        game.tell(f"{creature.name} falls, Helpless.")
    else:
        creature.status = NpcStatus.DEAD
        game.tell(f"{creature.known_as} is dead.")


def heal(game: Game, creature: Character | Npc, amount: int) -> int:
    """Restore hit points up to the maximum, and return how many."""
    require_hit_points(creature)
    regained = min(amount, creature.hp_max - creature.hp)
    creature.hp += regained
    if regained:
        # A capped figure would tell players exactly how hurt a foe was.
        figure = f"{regained} HP" if isinstance(creature, Character) else "strength"
        game.tell(f"{creature.known_as} regains {figure}{_hp_note(creature)}.")
    return regained


def _hp_note(creature: Character | Npc) -> str:
    return f" ({creature.hp}/{creature.hp_max} HP)" if isinstance(creature, Character) else ""
