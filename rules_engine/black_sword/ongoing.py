"""Fire, acid and poison: a Usage Die whose every roll is damage."""

from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.health import can_be_hurt, hurt, shrugs_off_poison
from rules_engine.black_sword.state import Character, Condition, Npc
from rules_engine.black_sword.terms import ConditionId, Die
from rules_engine.black_sword.usage import roll_usage
from rules_engine.refusal import Refusal


def inflict_ongoing(game: Game, victim: Character | Npc, die: Die, *, poison: bool = False) -> None:
    """Of two such dice, the victim keeps the larger. Someone who is already down suffers no more."""
    if not can_be_hurt(victim) or (poison and shrugs_off_poison(game, victim)):
        return
    held = victim.condition(ConditionId.ONGOING_DAMAGE)
    if held is None:
        victim.conditions.append(held := Condition(ConditionId.ONGOING_DAMAGE, die))
    held.die = max(die, held.die or die, key=lambda each: each.sides)
    game.tell(f"{victim.known_as} suffers ongoing damage ({held.die}).")


def suffer_ongoing(game: Game, victim: Character | Npc) -> None:
    condition, die = _ongoing(victim)
    roll = roll_usage(game, f"{victim.known_as}: ongoing damage", die, Edge())
    condition.die = roll.after
    if roll.after is Die.DEPLETED:
        end_ongoing(game, victim)
    hurt(game, victim, roll.face)


def end_ongoing(game: Game, victim: Character | Npc) -> None:
    victim.conditions.remove(_ongoing(victim)[0])
    game.tell(f"{victim.known_as} is free of the ongoing damage.")


def _ongoing(victim: Character | Npc) -> tuple[Condition, Die]:
    condition = victim.condition(ConditionId.ONGOING_DAMAGE)
    if condition is None or condition.die is None:
        raise Refusal(
            "no_ongoing_damage", f"{victim.known_as} has no ongoing damage.", "Start it by giving a die, such as d4."
        )
    return condition, condition.die
