"""Everything that can be wrong with a declared attack."""

from rules_engine.black_sword.combat.declaration import Attack
from rules_engine.black_sword.combat.movement import range_to
from rules_engine.black_sword.doom import require_doom
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.state import Character, Npc
from rules_engine.black_sword.tables import MARVELS
from rules_engine.black_sword.terms import Band, WeaponEffect
from rules_engine.names import choose, slugify, unknown
from rules_engine.refusal import Refusal


def require_legal(game: Game, attack: Attack, *, repeated: bool) -> None:
    require_reach(game, attack.target, ranged=attack.ranged)
    attacker, effect = attack.attacker, attack.effect is not WeaponEffect.NONE
    if attack.bare_handed and (attack.ranged or attack.two_handed or attack.one_handed_blade or attack.poisoned):
        raise Refusal("no_weapon", "That attack needs a weapon in hand.", "Make a plain melee attack instead.")
    marvel = MARVELS[attack.weapon] if attack.weapon in weapon_marvels(attacker) and attack.weapon else None
    clashes = {
        "A one-handed blade is not two-handed.": attack.one_handed_blade and attack.two_handed,
        "An unarmed attack has no weapon.": attack.unarmed and (attack.runic or attack.weapon),
        "A runic strike takes no weapon effect, no poison and no other weapon.": attack.runic
        and (effect or attack.poisoned or attack.weapon),
        f"Poison needs a wound, and {attack.effect} makes none.": attack.poisoned and not attack.effect.damaging,
        f"That marvel is a {marvel and marvel.weapon} weapon.": marvel and (marvel.weapon == "ranged") != attack.ranged,
    }
    for cause, clash in clashes.items():
        if clash:
            raise Refusal("conflicting_arguments", cause, "Change the attack and call again.")
    if attack.runic and not attacker.runic_weapon:
        raise Refusal("no_runic_weapon", f"{attacker.name} has no runic weapon.", "Leave runic out.")
    if attack.poisoned and not attacker.doses.get("poison"):
        raise Refusal("no_dose", f"{attacker.name} has no dose of poison.", "Leave poisoned out.")
    deeds = {
        "use a weapon effect": effect,
        "repeat an action in one turn": repeated,
        "call on Doom": attack.call_on_doom,
    }
    for deed in filter(deeds.get, deeds):
        require_doom(attacker, deed)


def require_reach(game: Game, target: Npc, *, ranged: bool) -> None:
    band = range_to(game, target)
    if band is Band.DISTANT or (band is not Band.CLOSE and not ranged):
        raise Refusal(
            "out_of_range",
            f"{target.known_as} is {band.label}: too far for a {'ranged' if ranged else 'melee'} attack.",
            "Close in with combat_move.",
            *["Shoot or throw, with attack_type ranged."] * (band is not Band.DISTANT),
        )


def weapon_marvels(character: Character) -> list[str]:
    return [marvel.id for marvel in character.marvels if marvel.working and MARVELS[marvel.id].weapon]


def find_weapon(character: Character, reference: str) -> str:
    held = [*weapon_marvels(character), *character.weapons]
    if weapon := choose(reference.removeprefix("marvel:"), held):
        return weapon
    described = {weapon for weapon in held if f"-{slugify(reference)}-" in f"-{slugify(weapon)}-"}
    if len(described) == 1:
        return described.pop()
    raise unknown("item_not_held", "weapon", reference, held, "Name one that is held. For a runic weapon, pass runic.")
