from typing import Annotated, Literal

from pydantic import Field

from campaigns.audiences.shapes import NpcView
from campaigns.call import Call
from campaigns.roles import EVERYONE, REFEREES
from campaigns.story import people
from campaigns.tools.arguments import Edged, Explained, Id, Justified, Name, RefereeFlag, Staked
from campaigns.tools.registry import tool
from campaigns.tools.results import CheckReport, DoomReport, MemberCheck, Result, TurnReport
from rules_engine.black_sword.combat.attack import Attack, resolve_attack
from rules_engine.black_sword.combat.defence import Defence, resolve_defence
from rules_engine.black_sword.combat.joining import start_fight
from rules_engine.black_sword.combat.movement import NpcMove, close_in, end_turn
from rules_engine.black_sword.combat.turns import active_actor, break_off, require_turn
from rules_engine.black_sword.guards import require_fight
from rules_engine.black_sword.terms import Band, Outcome
from rules_engine.calls.arguments import Arguments, Only, Rolling


class CombatStartArguments(Rolling, Staked, Explained):
    pc_ids: list[Id]
    npc_ids: list[Id]
    initial_ranges: dict[Id, Band] = Field({}, description="By NPC id; nearby if left out.")


class CombatStartResult(Result):
    initiative: list[MemberCheck]
    order: list[str] = []
    active_actor: str | None = None
    ranges: dict[str, Band] = {}


@tool()
def combat_start(call: Call, args: CombatStartArguments) -> CombatStartResult:
    """Open a fight against NPCs made with npc_create. Characters who pass a WIS test act before them, the rest after.

    Turns then open and close themselves: follow next_step, and narrate no blow before its tool has resolved it.
    Stakes come true when the fight is won or lost.
    """
    characters, npcs = call.characters(args.pc_ids), [call.npc(npc_id) for npc_id in args.npc_ids]
    ranges = {call.npc(npc_id).id: band for npc_id, band in args.initial_ranges.items()}
    foes = [npc for npc in npcs if npc.standing]
    checks = start_fight(call.game, characters, npcs, ranges, args.stakes)
    for foe in foes:
        people.bring_here(call, foe)
    fight = call.audience.fight(call.live)
    return CombatStartResult(
        summary=f"A fight begins. Against the party: {', '.join(foe.known_as for foe in foes)}.",
        initiative=[MemberCheck.of(check) for check in checks],
        order=fight.order,
        active_actor=fight.active_actor,
        ranges=fight.ranges,
    )


class CombatBeginTurnArguments(Arguments):
    actor_id: Id


class CombatBeginTurnResult(Result):
    actions_used: int
    actions_max: int


@tool(writes=False)
def combat_begin_turn(call: Call, args: CombatBeginTurnArguments) -> CombatBeginTurnResult:
    """Check that someone has the turn, and count their actions. Rarely needed, since turns open themselves."""
    actor = call.combatant(args.actor_id)
    turn = require_turn(call.game, actor).turn
    return CombatBeginTurnResult(
        summary=f"{actor.known_as} has the turn.", actions_used=len(turn.actions), actions_max=turn.actions_max
    )


class CombatMoveArguments(Rolling):
    character_id: Id
    target_id: Id


class CombatMoveResult(TurnReport, Result):
    from_band: Band
    to_band: Band
    doom: DoomReport | None = None


@tool(roles=EVERYONE)
def combat_move(call: Call, args: CombatMoveArguments) -> CombatMoveResult:
    """Spend an action to get one band closer to an NPC: distant, far_away, nearby, close. A second move rolls Doom."""
    character, target = call.controlled(args.character_id), call.npc(args.target_id)
    move = close_in(call.game, character, target)
    return CombatMoveResult(
        summary=f"{character.name} closes in on {target.known_as}.",
        from_band=move.from_band,
        to_band=move.to_band,
        doom=DoomReport.of(move.doom),
        **TurnReport.fields_after(call),
    )


class CombatAttackArguments(Rolling, Edged):
    attacker_id: Id
    target_id: Id
    attack_type: Literal["melee", "ranged"] = "melee"
    two_handed: bool = Field(False, description="Bows too. Damage has Advantage.")
    unarmed: bool = False
    call_on_doom: bool = False
    target_vulnerable: RefereeFlag = False
    target_resistant: RefereeFlag = False


class CombatAttackResult(TurnReport, CheckReport, Result):
    applied_damage: int
    target_npc: NpcView


@tool(roles=EVERYONE)
def combat_attack(call: Call, args: CombatAttackArguments) -> CombatAttackResult:
    """The character whose turn it is attacks an NPC, for one action. The test, damage and any death are all resolved.

    Melee tests STR and needs close range. Ranged tests DEX and reaches far_away. A second attack in a turn rolls Doom.
    For a trip, a feint or a climb, use attribute_test.
    """
    attacker, target = call.controlled(args.attacker_id), call.npc(args.target_id)
    attack = Attack(
        attacker=attacker,
        target=target,
        ranged=args.attack_type == "ranged",
        unarmed=args.unarmed,
        two_handed=args.two_handed,
        vulnerable=args.target_vulnerable,
        resistant=args.target_resistant,
        call_on_doom=args.call_on_doom,
        edge=args.edge,
    )
    strike = resolve_attack(call.game, attack)
    verb = {
        Outcome.CRITICAL_SUCCESS: "lands a critical hit on",
        Outcome.SUCCESS: "hits",
        Outcome.FAILURE: "misses",
        Outcome.CRITICAL_FAILURE: "badly misses",
    }[strike.check.outcome]
    return CombatAttackResult(
        summary=f"{attacker.name} {verb} {target.known_as}.",
        applied_damage=strike.damage,
        target_npc=call.audience.npc(call.live, target).in_brief(),
        **CheckReport.fields_of(strike.check),
        **TurnReport.fields_after(call),
    )


class CombatDefendArguments(Rolling, Edged):
    defender_id: Id
    attacker_id: Id | None = Field(None, description="By default the NPC whose turn it is.")
    method: Literal["dodge", "parry"] | None = Field(None, description="The player's choice; dodge by default.")
    incoming_damage: int | None = Field(None, ge=0, le=9999, description="Replaces the NPC's; alone, a hazard.")
    ranged: bool = False
    shield: bool = Field(False, description="Parry with the shield.")
    parry_with: Name | None = Field(None, description="An object held by someone with no weapon or shield.")
    more_victims: bool = Field(False, description="An area attack, with another victim still to roll.")
    call_on_doom: bool = False


class CombatDefendResult(TurnReport, CheckReport, Result):
    applied_damage: int
    hp: int
    shield_broken: bool


@tool()
def combat_defend(call: Call, args: CombatDefendArguments) -> CombatDefendResult:
    """Resolve an NPC's attack: NPCs never roll, so the character defends. This is the NPC's action for its turn.

    Dodge tests DEX. Parry tests STR, needs something in hand and cannot stop a ranged attack; a shield gives Advantage.
    A melee attacker steps in from nearby by itself. Armour is applied for you.
    """
    defender = call.character(args.defender_id)
    if args.attacker_id and args.incoming_damage == 0:
        call.game.warn("incoming_damage 0 made this attack harmless. Leave it out to use the NPC's own damage.")
    parry = args.method == "parry" or (args.method is None and not args.ranged and bool(args.shield or args.parry_with))
    defence = Defence(
        defender=defender,
        attacker=call.npc(args.attacker_id) if args.attacker_id else None,
        damage=args.incoming_damage,
        parry=parry,
        with_shield=args.shield,
        improvised=args.parry_with,
        ranged=args.ranged,
        more_victims=args.more_victims,
        call_on_doom=args.call_on_doom,
        edge=args.edge,
    )
    defended = resolve_defence(call.game, defence)
    verbs = ("parries", "fails to parry") if parry else ("dodges", "fails to dodge")
    source = defended.attacker.known_as if defended.attacker else "the danger"
    return CombatDefendResult(
        summary=f"{defender.name} {verbs[not defended.check.outcome.passed]} {source}.",
        applied_damage=defended.damage,
        hp=defender.hp,
        shield_broken=defended.shield_broken,
        **CheckReport.fields_of(defended.check),
        **TurnReport.fields_after(call),
    )


class CombatEndTurnArguments(Rolling):
    actor_id: Id | None = Field(None, description="Guards against ending the wrong turn.")
    npc_move: Annotated[NpcMove | None, Only(REFEREES)] = Field(None, description="One band; closer by default.")


class CombatEndTurnResult(TurnReport, Result):
    pass


@tool(roles=EVERYONE)
def combat_end_turn(call: Call, args: CombatEndTurnArguments) -> CombatEndTurnResult:
    """End a turn that still has actions left: a character holds back, or an NPC does something other than attack.

    A turn whose actions are spent has already ended. An NPC that did not attack also moves.
    """
    actor = call.combatant(args.actor_id) if args.actor_id else active_actor(call.game)
    if call.by_player:
        require_turn(call.game, call.require_own_character())
    end_turn(call.game, actor, args.npc_move)
    return CombatEndTurnResult(summary=f"{actor.known_as}'s turn ends.", **TurnReport.fields_after(call))


@tool()
def combat_close(call: Call, args: Justified) -> Result:
    """End a fight while both sides still stand: flight, surrender or truce. A fight to the finish ends itself."""
    rounds = require_fight(call.game).round
    break_off(call.game, args.reason or "Neither side won.")
    return Result(summary=f"The fight breaks off in round {rounds}.")
