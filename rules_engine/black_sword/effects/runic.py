from rules_engine.black_sword.combat.declaration import RUNIC
from rules_engine.black_sword.combat.morale import check_surprise
from rules_engine.black_sword.conditions import use_up
from rules_engine.black_sword.effects.order import Dealing
from rules_engine.black_sword.health import heal
from rules_engine.black_sword.hooks import AfterAttack, AtZeroHp, BeforeDamageRoll, GearChanged, effect
from rules_engine.black_sword.rolled_tables import Fate, roll_on, row
from rules_engine.black_sword.terms import ConditionId, NpcStatus


@effect(RUNIC, on=BeforeDamageRoll, order=Dealing.RUNIC)
def a_runic_weapon_deals_a_score(damage: BeforeDamageRoll) -> None:
    if weapon := damage.character.runic_weapon:
        damage.deal_score(weapon.name, weapon.personality.attribute)


@effect(RUNIC, on=AfterAttack)
def a_runic_weapon_feeds(after: AfterAttack) -> None:
    target = after.attack.target
    if target.status is NpcStatus.DEAD:
        roll_on("runic_kill", Fate(after.game, after.character), target=target.known_as)
    elif after.outcome.passed:
        check_surprise(after.game, target)


@row("runic_kill", "heal")
def stolen_life(fate: Fate) -> None:
    heal(fate.game, fate.character, fate.game.measure(f"Healing for {fate.character.name}", "d6"))


@effect(ConditionId.RUNIC_HUNGER, on=AtZeroHp)
def the_weapon_turns_on_its_wielder(fall: AtZeroHp) -> None:
    fall.dies = True
    fall.game.tell(f"As {fall.creature.name} falls, their runic weapon turns on them.")


@effect(ConditionId.RUNIC_HUNGER, on=GearChanged)
def the_threat_leaves_with_the_weapon(change: GearChanged) -> None:
    if change.character.runic_weapon is None:
        use_up(change.game, change.character, ConditionId.RUNIC_HUNGER)
