from rules_engine.black_sword.combat.areas import foes_beside, party_side
from rules_engine.black_sword.combat.legality import weapon_marvels
from rules_engine.black_sword.doom import force_doom
from rules_engine.black_sword.hooks import (
    AtZeroHp,
    BeforeDamageRoll,
    BeforeMove,
    ComesIntoView,
    NpcStrikes,
    against,
    effect,
)
from rules_engine.black_sword.state import Character, Npc


@effect("dreadful", on=ComesIntoView)
def the_sight_of_it_tempts_doom(entry: ComesIntoView) -> None:
    if isinstance(horror := entry.creature, Npc) and not horror.hidden:
        for witness in party_side(entry.game):
            if isinstance(witness, Character) and witness.id not in horror.seen_by:
                horror.seen_by.append(witness.id)
                force_doom(entry.game, witness, "dread")


@effect("ghost", on=NpcStrikes)
def ghosts_reach_through_armour(strike: NpcStrikes) -> None:
    if not (strike.defended or strike.ignores_armour):
        strike.ignores_armour = True
        strike.game.credit("Its blow passes through armour")


@effect(against("ghost"), on=BeforeDamageRoll)
def only_the_narrator_knows_if_a_ghost_can_be_hurt(damage: BeforeDamageRoll) -> None:
    damage.game.warn(
        f"{damage.attack.target.id} is a ghost. If this blow was mundane or it cannot be harmed here, "
        "give the damage back with npc_update."
    )


@effect("relentless", on=AtZeroHp)
def the_relentless_may_rise(fall: AtZeroHp) -> None:
    if fall.game.measure(f"{fall.creature.known_as}: relentless", "d6") >= 5:
        fall.creature.hp = 1
        fall.game.tell(f"{fall.creature.known_as} falls, and rises again.")


@effect("lunging", on=BeforeMove)
def a_lunge_covers_two_bands(move: BeforeMove) -> None:
    if move.to_attack:
        move.bands, move.reason = 2, "It lunges two bands"


@effect(against("resists_blades"), on=BeforeDamageRoll)
def blades_skid_off(damage: BeforeDamageRoll) -> None:
    if damage.attack.one_handed_blade:
        damage.edge.disadvantage.append("it resists blades")
    elif not (damage.attack.ranged or damage.attack.bare_handed or damage.attack.resistant or damage.attack.runic):
        damage.game.warn(f"{damage.attack.target.id} resists blades: for one, pass target_resistant.")


@effect(against("resists_arrows"), on=BeforeDamageRoll)
def arrows_skid_off(damage: BeforeDamageRoll) -> None:
    if damage.attack.ranged and damage.attack.weapon not in weapon_marvels(damage.character):
        damage.edge.disadvantage.append("it resists arrows")


@effect(against("resists_mundane"), on=BeforeDamageRoll)
def plain_steel_skids_off(damage: BeforeDamageRoll) -> None:
    if damage.attack.weapon not in weapon_marvels(damage.character):
        damage.edge.disadvantage.append("it resists ordinary weapons")


def _led(troop: str) -> None:
    @effect(troop, on=NpcStrikes, order=2)
    def troops_press_home(strike: NpcStrikes) -> None:
        beside = foes_beside(strike.game, strike.creature) if isinstance(strike.creature, Npc) else []
        if strike.defended and any(f"leads_{troop}" in npc.traits for npc in beside):
            strike.amount, strike.ignores_armour = 1, True
            strike.game.credit("Its leader is near: 1 damage even so")


_led("legion")
_led("mercenary")
