"""Backgrounds, Gifts and dark pacts in use."""

from typing import Annotated

from pydantic import Field

from campaigns.audiences.shapes import NpcView, RulingView
from campaigns.calls.call import Call
from campaigns.roles import EVERYONE, OVERSEERS
from campaigns.tools.arguments import Id, Line, Name
from campaigns.tools.registry import tool
from campaigns.tools.results import CheckReport, Result, TurnReport
from rules_engine.black_sword.abilities import using
from rules_engine.black_sword.abilities.behaviour import Use
from rules_engine.black_sword.abilities.catalogue import find_ability
from rules_engine.black_sword.pacts import runic
from rules_engine.black_sword.rolled_tables import TableRoll
from rules_engine.black_sword.rulings import decide, find_ruling
from rules_engine.black_sword.state import Npc, RunicWeapon
from rules_engine.black_sword.terms import ConditionId, Pact, Personality
from rules_engine.calls.arguments import UNHEARD, Rolling

_VERBS: dict[using.Mode, str] = {
    "deactivate": "ends",
    "bind": "takes up",
    "release": "gives up",
    "bargain": "bargains for",
    "sacrifice": "sacrifices",
    "build": "works on",
    "discard": "throws away",
    "learn": "studies",
}
_USES = {Pact.DEMON: "invokes", Pact.SPIRIT: "calls", Pact.SPELL: "casts"}
_BACKLASH = {Pact.DEMON: "demon_revenge", Pact.SPIRIT: "price", Pact.SPELL: "torn_veil"}


class UseAbilityArguments(Rolling):
    character_id: Id
    ability_id: Id
    target_id: Id | None = None
    mode: using.Mode = "use"
    choice: Line | None = Field(None, description="One of those that the sheet lists, such as a Herbalist's dose.")


class UseAbilityResult(TurnReport, CheckReport, Result):
    uses_left: int | None = None
    target_npc: NpcView | None = None
    demon_revenge: TableRoll | None = None
    price: TableRoll | None = None
    pending_ruling: RulingView | None = None
    further_rulings: list[RulingView] = []


@tool(roles=EVERYONE)
def use_ability(call: Call, args: UseAbilityArguments) -> UseAbilityResult:
    """Use an ability or power on a sheet, such as berserker_rage or demon:abyss. Its cost, Doom, effect and backlash
    are all applied: narrate what comes back. Passive ones need no call. In a fight, most powers take an action.

    activate and deactivate: a stance. bind and release: gain or give up a demon, spirit, tie or design. bargain: gain a
    spirit at a rolled price. sacrifice: spend a spirit for ever. build and discard: a marvel. learn: study a spell.
    """
    character = call.controlled(args.character_id)
    ability = find_ability(args.ability_id, None if args.mode in ("bind", "bargain", "learn") else character)
    target, bystander = call.target(args.target_id)
    use = Use(call.game, character, ability, target, bystander, args.choice, by_narrator=not call.by_player)
    open_before = len(call.game.rulings)
    using.use_ability(use, args.mode)
    opened = call.audience.rulings(call.live)[open_before:]
    verb = _VERBS.get(args.mode) or (ability.pact and _USES.get(ability.pact)) or "uses"
    return UseAbilityResult(
        summary=f"{character.name} {verb} {ability.name}.",
        uses_left=ability.uses_left(character),
        target_npc=call.audience.npc(call.live, target).in_brief() if isinstance(target, Npc) else None,
        pending_ruling=next(iter(opened), None),
        further_rulings=opened[1:],
        **{_BACKLASH[ability.pact]: use.backlash} if use.backlash and ability.pact else {},
        **CheckReport.fields_of(use.check, use.doom),
        **TurnReport.fields_after(call),
    )


class GrantRunicWeaponArguments(Rolling):
    character_id: Id
    name: Name
    personality: Personality = Field(description="In order, they deal STR, DEX, CON, INT, WIS or CHA.")


class GrantRunicWeaponResult(Result):
    runic_weapon: RunicWeapon
    damage: int
    kills_wielder_at_zero_hp: bool


@tool()
def grant_runic_weapon(call: Call, args: GrantRunicWeaponArguments) -> GrantRunicWeaponResult:
    """Give a character one of the world's very few thinking weapons, and roll its INT and its test for this session.

    Strike with combat_attack runic. To be rid of it, name it in inventory_update's remove_weapons.
    """
    character = call.character(args.character_id)
    weapon = runic.grant_runic_weapon(call.game, character, args.name, args.personality)
    return GrantRunicWeaponResult(
        summary=f"{character.name} takes up {weapon.name}, a {weapon.personality} runic weapon.",
        runic_weapon=weapon,
        damage=character.score(weapon.personality.attribute),
        kills_wielder_at_zero_hp=character.condition(ConditionId.RUNIC_HUNGER) is not None,
    )


class ApplyRulingArguments(Rolling):
    ruling_id: Id
    choice: Annotated[Line | None, UNHEARD] = Field(
        None, description="Anything but one of its options falls to a random one."
    )
    source: Annotated[Line | None, UNHEARD] = Field(None, description="Where the choice came from, for the GM's log.")


class ApplyRulingResult(Result):
    choice: str | None = None
    by_default: bool


@tool(roles=OVERSEERS)
def ability_apply_ruling(call: Call, args: ApplyRulingArguments) -> ApplyRulingResult:
    """Settle one of pending_rulings as the narration had it, such as which possession a demon took."""
    ruling = find_ruling(call.game, args.ruling_id)
    decision = decide(call.game, ruling, args.choice)
    if args.choice and decision.by_default:
        call.game.warn(f"{args.choice!r} was not an option that still stood, so the ruling fell to its default.")
    return ApplyRulingResult(
        summary=f"{ruling.question} {decision.choice or 'Nothing is left'}.",
        choice=decision.choice,
        by_default=decision.by_default,
    )
