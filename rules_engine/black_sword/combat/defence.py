from dataclasses import dataclass, field

from rules_engine.black_sword.checks import Check, roll_check
from rules_engine.black_sword.combat.movement import place, range_to
from rules_engine.black_sword.combat.turns import active_actor, require_in_fight, require_turn, settle, spend_action
from rules_engine.black_sword.doom import require_doom
from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.guards import require_active, require_standing
from rules_engine.black_sword.health import hurt
from rules_engine.black_sword.state import Character, Npc
from rules_engine.black_sword.terms import Action, Attribute, Band, Outcome, Purpose
from rules_engine.refusal import Refusal


@dataclass(frozen=True, slots=True, kw_only=True)
class Defence:
    defender: Character
    attacker: Npc | None = None
    damage: int | None = None
    """Replaces the attacker's own. With no attacker, this is a hazard and nobody's action."""
    parry: bool = False
    with_shield: bool = False
    improvised: str | None = None
    """Something other than a weapon or shield that the narrator allows a parry with."""
    ranged: bool = False
    more_victims: bool = False
    call_on_doom: bool = False
    edge: Edge = field(default_factory=Edge)


@dataclass(frozen=True, slots=True)
class Defended:
    check: Check
    attacker: Npc | None
    damage: int
    shield_broken: bool


def resolve_defence(game: Game, defence: Defence) -> Defended:
    defender = defence.defender
    require_standing(defender)
    attacker, incoming = _source(game, defence)
    _require_means(defence)
    fight = game.fight if attacker else None
    if fight and attacker:
        _bring_to_bear(game, attacker, defence)

    shielded = defence.parry and defender.shield
    check = roll_check(
        game,
        defender,
        Attribute.STR if defence.parry else Attribute.DEX,
        Edge([*defence.edge.advantage, *["shield"] * shielded], list(defence.edge.disadvantage)),
        purpose=Purpose.PARRY if defence.parry else Purpose.DODGE,
        opponent_level=attacker.level if attacker else 0,
        call_on_doom=defence.call_on_doom,
    )
    fumbled = check.outcome is Outcome.CRITICAL_FAILURE
    if shielded and fumbled:
        defender.shield = False
        game.tell(f"{defender.name}'s shield breaks.")
    damage = 0 if check.outcome.passed else hurt(game, defender, incoming, from_attack=True, ignores_armour=fumbled)

    if fight and not defence.more_victims:
        spend_action(game, Action.ATTACK)
    else:
        settle(game)
    return Defended(check, attacker, damage, shielded and fumbled)


def _source(game: Game, defence: Defence) -> tuple[Npc | None, int]:
    if defence.attacker is None and defence.damage is not None:
        return None, defence.damage
    attacker = defence.attacker or (active_actor(game) if game.fight else None)
    if not isinstance(attacker, Npc):
        raise Refusal(
            "no_attacker",
            "No NPC has the turn, and the call names neither an attacker nor any damage.",
            "For a trap or other hazard, pass incoming_damage.",
            "In a fight, wait for a foe's turn." if game.fight else "Name the NPC in attacker_id.",
        )
    require_active(attacker)
    return attacker, attacker.damage if defence.damage is None else defence.damage


def _require_means(defence: Defence) -> None:
    defender = defence.defender
    if defence.call_on_doom:
        require_doom(defender, "call on Doom")
    if not defence.parry:
        return
    if defence.ranged:
        raise Refusal("cannot_parry", "A ranged attack cannot be parried.", "Dodge instead.")
    if defence.with_shield and not defender.shield:
        raise Refusal("no_shield", f"{defender.name} has no shield.", "Leave shield out.")
    if not (defender.weapons or defender.shield or defence.improvised):
        raise Refusal(
            "cannot_parry",
            f"{defender.name} holds nothing to parry with.",
            "Dodge instead.",
            "Name an object that they hold in parry_with.",
        )


def _bring_to_bear(game: Game, attacker: Npc, defence: Defence) -> None:
    """Check that the attacker may strike now, and let it use its move to close."""
    fight = require_turn(game, attacker)
    require_in_fight(game, defence.defender)
    if defence.defender.id in fight.turn.victims:
        raise Refusal(
            "already_defended",
            f"{defence.defender.name} has already faced this attack.",
            "Resolve it for another victim, or finish with combat_end_turn.",
        )
    band = range_to(game, attacker)
    if band.moves_away > (Band.FAR_AWAY if defence.ranged else Band.NEARBY).moves_away:
        raise Refusal(
            "out_of_range",
            f"{attacker.known_as} is {band.label}: too far for a {'ranged' if defence.ranged else 'melee'} attack.",
            "Let it close in with combat_end_turn.",
        )
    if not defence.ranged:
        place(game, attacker, Band.CLOSE)
    fight.turn.victims.append(defence.defender.id)
