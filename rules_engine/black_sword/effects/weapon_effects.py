from rules_engine.black_sword.combat.attack import wound
from rules_engine.black_sword.combat.movement import place, range_to
from rules_engine.black_sword.conditions import impose
from rules_engine.black_sword.effects.order import Adding
from rules_engine.black_sword.hooks import AfterAttack, AfterDamageRoll, effect
from rules_engine.black_sword.state import Condition, Npc
from rules_engine.black_sword.terms import ConditionId, NpcStatus, WeaponEffect

_FLAGS = {
    WeaponEffect.DISARM: ConditionId.DISARMED,
    WeaponEffect.PIN_DOWN: ConditionId.PINNED,
    WeaponEffect.ENTANGLE: ConditionId.ENTANGLED,
}


@effect(WeaponEffect.BRUTAL, on=AfterDamageRoll, order=Adding.BRUTAL)
def brutal(damage: AfterDamageRoll) -> None:
    damage.add("Brutal", damage.doom_face)


@effect(*_FLAGS, on=AfterAttack)
def flag(after: AfterAttack) -> None:
    if after.outcome.passed:
        impose(after.attack.target, Condition(_FLAGS[after.attack.effect]))
        _credit(after, "no damage")
        after.game.tell(f"{after.attack.target.known_as} is {_FLAGS[after.attack.effect]}.")


@effect(WeaponEffect.SHOVE, on=AfterAttack)
def shove(after: AfterAttack) -> None:
    if after.outcome.passed:
        _credit(after, "no damage")
        place(after.game, after.attack.target, range_to(after.game, after.attack.target).shifted(+1))


@effect(WeaponEffect.CLEAVE, on=AfterAttack)
def cleave(after: AfterAttack) -> None:
    if after.outcome.passed:
        for foe in after.bystanders:
            _carry_into(after, foe)


@effect(WeaponEffect.IMPALE, on=AfterAttack)
def impale(after: AfterAttack) -> None:
    if after.attack.target.status is NpcStatus.DEAD and after.bystanders:
        names = [foe.known_as for foe in after.bystanders]
        _carry_into(after, after.bystanders[after.game.draw("Who is impaled", names)])


def _carry_into(after: AfterAttack, foe: Npc) -> None:
    _credit(after, f"also strikes {foe.known_as}")
    wound(after.game, after.attack, foe, after.damage)
    after.also_hit.append(foe)


def _credit(after: AfterAttack, what: str) -> None:
    after.game.credit(f"{after.attack.effect.replace('_', ' ').capitalize()}: {what}")
