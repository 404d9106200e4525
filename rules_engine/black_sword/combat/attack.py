from dataclasses import dataclass, field

from rules_engine.black_sword.checks import Check, roll_check
from rules_engine.black_sword.combat.movement import range_to
from rules_engine.black_sword.combat.turns import require_turn, spend_action
from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.health import hurt
from rules_engine.black_sword.hooks import AfterDamageRoll, BeforeDamageRoll, fire
from rules_engine.black_sword.state import Character, Npc
from rules_engine.black_sword.terms import Action, Attribute, Band, Die, Outcome, Purpose
from rules_engine.refusal import Refusal


@dataclass(frozen=True, slots=True, kw_only=True)
class Attack:
    attacker: Character
    target: Npc
    ranged: bool = False
    unarmed: bool = False
    two_handed: bool = False
    vulnerable: bool = False
    resistant: bool = False
    call_on_doom: bool = False
    edge: Edge = field(default_factory=Edge)

    @property
    def bare_handed(self) -> bool:
        return self.unarmed or not self.attacker.weapons


@dataclass(frozen=True, slots=True)
class Strike:
    check: Check
    damage: int


def resolve_attack(game: Game, attack: Attack) -> Strike:
    fight = require_turn(game, attack.attacker)
    _require_reach(attack, range_to(game, attack.target))
    _require_weapon(attack)
    check = roll_check(
        game,
        attack.attacker,
        Attribute.DEX if attack.ranged else Attribute.STR,
        attack.edge,
        purpose=Purpose.RANGED if attack.ranged else Purpose.MELEE,
        opponent_level=attack.target.level,
        call_on_doom=attack.call_on_doom,
        repeated=Action.ATTACK in fight.turn.actions,
    )
    if attack.bare_handed and not attack.unarmed:
        game.tell(f"{attack.attacker.name} has no weapon and strikes unarmed.")
    damage = 0
    if check.outcome.passed:
        rolled = _roll_damage(game, attack, critical=check.outcome is Outcome.CRITICAL_SUCCESS)
        damage = hurt(game, attack.target, rolled, from_attack=True)
    spend_action(game, Action.ATTACK)
    return Strike(check, damage)


def _require_reach(attack: Attack, band: Band) -> None:
    if band is Band.DISTANT or (band is not Band.CLOSE and not attack.ranged):
        raise Refusal(
            "out_of_range",
            f"{attack.target.known_as} is {band.label}: too far for a {'ranged' if attack.ranged else 'melee'} attack.",
            "Close in with combat_move.",
            *["Shoot or throw, with attack_type ranged."] * (band is not Band.DISTANT),
        )


def _require_weapon(attack: Attack) -> None:
    if attack.bare_handed and (attack.ranged or attack.two_handed):
        raise Refusal(
            "no_weapon",
            f"A {'ranged' if attack.ranged else 'two-handed'} attack needs a weapon in hand.",
            "Make a plain melee attack instead.",
        )


def _roll_damage(game: Game, attack: Attack, *, critical: bool) -> int:
    edge = Edge(
        ["two-handed"] * attack.two_handed + ["target is vulnerable"] * attack.vulnerable,
        ["target is resistant"] * attack.resistant,
    )
    die = Die.D4 if attack.bare_handed else Die.D6
    terms = fire(BeforeDamageRoll(game, attack.attacker, attack.target, attack.bare_handed, critical, die, edge))
    base = _roll_base(terms) if terms.fixed is None else terms.fixed
    additions = fire(AfterDamageRoll(game, attack.attacker, attack.target)).additions
    for source, extra in additions.items():
        game.tell(f"{source} adds {extra} damage.")
    return max(0, base + sum(additions.values()))


def _roll_base(terms: BeforeDamageRoll) -> int:
    """A critical hit is the die's top face plus one roll of it."""
    throw = terms.game.throw_with_edge(f"{terms.character.name}: damage", terms.die.sides, terms.edge)
    base = throw.total
    if terms.critical:
        base += terms.die.sides
        throw.effects.append(f"Critical hit +{terms.die.sides}")
    throw.verdict = f"{base} damage"
    return base
