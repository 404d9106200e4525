"""Attacking and defending."""

from typing import Annotated, Literal

from pydantic import Field

from campaigns.audiences.shapes import NpcView
from campaigns.calls.call import Call
from campaigns.roles import EVERYONE
from campaigns.tools.arguments import Edged, Id, Name, RefereeFlag
from campaigns.tools.registry import tool
from campaigns.tools.results import CheckReport, Result, TurnReport
from rules_engine.black_sword.combat.allies import resolve_ally_attack
from rules_engine.black_sword.combat.attack import resolve_attack
from rules_engine.black_sword.combat.declaration import Attack
from rules_engine.black_sword.combat.defence import Defence, resolve_defence
from rules_engine.black_sword.combat.legality import find_weapon
from rules_engine.black_sword.grips import takes_both_hands
from rules_engine.black_sword.state import Character, Npc
from rules_engine.black_sword.terms import Outcome, Purpose, WeaponEffect
from rules_engine.calls.arguments import Rolling
from rules_engine.refusal import BadArgument

Damage = Annotated[int, Field(ge=0, le=9999)]

_HITS = {
    Outcome.CRITICAL_SUCCESS: "lands a critical hit on",
    Outcome.SUCCESS: "hits",
    Outcome.FAILURE: "misses",
    Outcome.CRITICAL_FAILURE: "badly misses",
}
_DEFENDS = {Purpose.PARRY: ("parries", "fails to parry"), Purpose.DODGE: ("dodges", "fails to dodge")}


class CombatAttackArguments(Rolling, Edged):
    attacker_id: Id
    target_id: Id
    attack_type: Literal["melee", "ranged"] = "melee"
    two_handed: bool = Field(False, description="Bows too. Damage has Advantage.")
    one_handed_blade: bool = Field(False, description="A Sword master then tests DEX.")
    unarmed: bool = False
    weapon: Id | None = Field(None, description="Only to use a marvel, or to spare a special weapon.")
    weapon_effect: WeaponEffect = Field(
        WeaponEffect.NONE,
        description="Any but none rolls Doom. disarm, pin_down, entangle and shove deal no damage; cleave and impale "
        "carry on to other foes. Rule any other effect in the fiction.",
    )
    runic: bool = False
    poisoned: bool = Field(False, description="Spends a Herbalist's dose.")
    call_on_doom: bool = False
    target_unaware: RefereeFlag = Field(False, description="For an Assassin's strike.")
    target_vulnerable: RefereeFlag = False
    target_resistant: RefereeFlag = False


class CombatAttackResult(TurnReport, CheckReport, Result):
    applied_damage: int
    target_npc: NpcView
    secondary_hits: list[NpcView] = []


@tool(roles=EVERYONE)
def combat_attack(call: Call, args: CombatAttackArguments) -> CombatAttackResult:
    """Whoever has the turn, a character or an allied NPC, attacks a foe, for one action. The test, the damage, every
    ability and any death are all resolved.

    Melee tests STR and needs close range. Ranged tests DEX and reaches far_away. A second attack in a turn rolls Doom.
    For a trip, a feint or a climb, use attribute_test. A seated player attacks from their phone: never repeat it.
    """
    attacker, target = call.combatant(args.attacker_id), call.npc(args.target_id)
    if isinstance(attacker, Npc):
        _require_plain(args)
        strike = resolve_ally_attack(call.game, attacker, target)
    else:
        strike = resolve_attack(call.game, _declare(call, attacker, target, args))
    return CombatAttackResult(
        summary=f"{attacker.known_as} {_HITS[strike.outcome]} {target.known_as}.",
        applied_damage=strike.damage,
        target_npc=call.audience.npc(call.live, target).in_brief(),
        secondary_hits=[call.audience.npc(call.live, foe).in_brief() for foe in strike.also_hit],
        **CheckReport.fields_of(strike.check, strike.doom) | {"outcome": strike.outcome},
        **TurnReport.fields_after(call),
    )


def _require_plain(args: CombatAttackArguments) -> None:
    if extras := args.model_dump(exclude_defaults=True, exclude={"attacker_id", "target_id", "attack_type", "faces"}):
        cause = f"Only a character's attack takes {', '.join(extras)}."
        raise BadArgument("conflicting_arguments", cause, "For an NPC, give just attacker_id and target_id.")


def _declare(call: Call, attacker: Character, target: Npc, args: CombatAttackArguments) -> Attack:
    ranged, weapon = args.attack_type == "ranged", args.weapon and find_weapon(attacker, args.weapon)
    otherwise_armed = args.one_handed_blade or args.unarmed or args.runic
    return Attack(
        attacker=attacker,
        target=target,
        ranged=ranged,
        weapon=weapon,
        effect=args.weapon_effect,
        vulnerable=args.target_vulnerable,
        resistant=args.target_resistant,
        edge=args.edge,
        unarmed=args.unarmed,
        two_handed=args.two_handed or (not otherwise_armed and takes_both_hands(attacker, weapon, ranged=ranged)),
        one_handed_blade=args.one_handed_blade,
        runic=args.runic,
        poisoned=args.poisoned,
        target_unaware=args.target_unaware,
        call_on_doom=args.call_on_doom,
    )


class CombatDefendArguments(Rolling, Edged):
    defender_id: Id
    attacker_id: Id | None = Field(None, description="By default the NPC whose turn it is.")
    action: Name | None = Field(None, description="Which of a monster's attacks it makes.")
    method: Literal["dodge", "parry"] | None = Field(None, description="The player's choice; dodge by default.")
    incoming_damage: Damage | None = Field(
        None, description="With attacker_id, replaces its damage. Without, a trap: nobody's action."
    )
    ranged: bool = False
    ignores_armour: bool = False
    shield: bool = Field(False, description="Parry with the shield.")
    parry_with: Name | None = Field(None, description="An object held by someone with no weapon or shield.")
    more_victims: bool = Field(False, description="An area attack, with another victim still to roll.")
    call_on_doom: bool = False


class CombatDefendResult(TurnReport, CheckReport, Result):
    applied_damage: int
    taken_by: str | None = Field(None, description="Whoever stepped in.")
    hp: int = Field(description="Of the defender, or of whoever stepped in.")
    shield_broken: bool


@tool()
def combat_defend(call: Call, args: CombatDefendArguments) -> CombatDefendResult:
    """Resolve an NPC's attack: NPCs never roll, so the character defends. This is the NPC's action for its turn.

    For a seated player, use roll_request instead. Dodge tests DEX. Parry tests STR, needs something in hand and
    cannot stop a ranged attack; a shield gives Advantage. A melee attacker steps in from nearby by itself. Armour and
    abilities are applied for you.
    """
    return make_defence(call, declare_defence(call, args))


def declare_defence(call: Call, args: CombatDefendArguments) -> Defence:
    if args.attacker_id and args.incoming_damage == 0:
        call.game.warn("incoming_damage 0 made this attack harmless. Leave it out to use the NPC's own damage.")
    return Defence(
        defender=call.character(args.defender_id),
        attacker=call.npc(args.attacker_id) if args.attacker_id else None,
        action=args.action,
        damage=args.incoming_damage,
        parry=args.method == "parry" if args.method else not args.ranged and bool(args.shield or args.parry_with),
        with_shield=args.shield,
        improvised=args.parry_with,
        ranged=args.ranged,
        ignores_armour=args.ignores_armour,
        more_victims=args.more_victims,
        call_on_doom=args.call_on_doom,
        edge=args.edge,
    )


def make_defence(call: Call, defence: Defence) -> CombatDefendResult:
    if defence.attacker and defence.damage is not None:
        call.game.credit("Damage set by hand, in place of the attacker's own")
    defender, defended = defence.defender, resolve_defence(call.game, defence)
    verbs = _DEFENDS.get(defended.purpose) if defended.check else None
    verb = (verbs or ("withstands", "cannot withstand"))[not defended.outcome.passed]
    return CombatDefendResult(
        summary=f"{defender.name} {verb} {defended.attacker.known_as if defended.attacker else 'the danger'}.",
        applied_damage=defended.damage,
        taken_by=None if defended.taker is defender else defended.taker.id,
        hp=defended.taker.hp,
        shield_broken=defended.shield_broken,
        **CheckReport.fields_of(defended.check) | {"outcome": defended.outcome},
        **TurnReport.fields_after(call),
    )
