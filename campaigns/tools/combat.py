from typing import Annotated

from pydantic import Field

from campaigns.calls.call import Call
from campaigns.roles import EVERYONE, REFEREES
from campaigns.story import people
from campaigns.tools.arguments import Explained, Id, Justified, Staked
from campaigns.tools.registry import tool
from campaigns.tools.results import DoomReport, MemberCheck, Result, TurnReport
from rules_engine.black_sword.combat.joining import start_fight
from rules_engine.black_sword.combat.movement import NpcMove, close_in, end_turn
from rules_engine.black_sword.combat.turns import active_actor, break_off, require_turn
from rules_engine.black_sword.game import MarvelWear
from rules_engine.black_sword.guards import require_fight
from rules_engine.black_sword.terms import Band
from rules_engine.calls.arguments import Arguments, Only, Rolling


class CombatStartArguments(Rolling, Staked, Explained):
    pc_ids: list[Id]
    npc_ids: list[Id]
    ally_ids: list[Id] = Field([], description="NPCs on the party's side.")
    initial_ranges: dict[Id, Band] = Field({}, description="By NPC id; nearby if left out.")


class CombatStartResult(Result):
    initiative: list[MemberCheck]
    order: list[str] = []
    active_actor: str | None = None
    ranges: dict[str, Band] = {}


@tool()
def combat_start(call: Call, args: CombatStartArguments) -> CombatStartResult:
    """Open a fight against NPCs made with npc_create. Characters who pass a WIS test act before them, the rest after.

    Turns then open and close themselves: follow next_step, and narrate no blow before its turn and its tool.
    Stakes come true when the fight is won or lost.
    """
    characters, npcs = call.characters(args.pc_ids), [call.npc(npc_id) for npc_id in args.npc_ids]
    ranges = {call.npc(npc_id).id: band for npc_id, band in args.initial_ranges.items()}
    foes = [npc for npc in npcs if npc.standing]
    allies = [call.npc(npc_id) for npc_id in args.ally_ids]
    checks = start_fight(call.game, characters, npcs, ranges, args.stakes, allies)
    for npc in (*foes, *allies):
        people.bring_here(call, npc)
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


class CombatEndTurnArguments(Rolling):
    actor_id: Id | None = Field(None, description="Guards against ending the wrong turn.")
    npc_move: Annotated[NpcMove | None, Only(REFEREES)] = Field(None, description="One band; closer by default.")
    npc_recovers: Annotated[bool, Only(REFEREES)] = Field(
        True, description="Spends its action to shed a hold or rearm."
    )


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
    end_turn(call.game, actor, args.npc_move, recovers=args.npc_recovers)
    return CombatEndTurnResult(summary=f"{actor.known_as}'s turn ends.", **TurnReport.fields_after(call))


class CombatCloseArguments(Rolling, Justified):
    pass


class CombatCloseResult(Result):
    marvel_usage: list[MarvelWear] = []


@tool()
def combat_close(call: Call, args: CombatCloseArguments) -> CombatCloseResult:
    """End a fight while both sides still stand: flight, surrender or truce. A fight to the finish ends itself."""
    rounds = require_fight(call.game).round
    break_off(call.game, args.reason or "Neither side won.")
    return CombatCloseResult(summary=f"The fight breaks off in round {rounds}.", marvel_usage=call.game.wear)
