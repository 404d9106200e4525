from pydantic import Field

from campaigns.audiences.shapes import NpcView
from campaigns.call import Call
from campaigns.story import people, places
from campaigns.tools.arguments import Id, Level, Line, Name
from campaigns.tools.health import HealthArguments, HealthResult
from campaigns.tools.registry import tool
from campaigns.tools.results import Result, TurnReport
from rules_engine.black_sword.combat.joining import join_fight
from rules_engine.black_sword.combat.movement import place
from rules_engine.black_sword.npcs import create_npc, set_hidden, set_status
from rules_engine.black_sword.state import Npc
from rules_engine.black_sword.terms import Armour, Band, NpcStatus
from rules_engine.calls.arguments import Arguments


class NpcCreateArguments(Arguments):
    name: Name
    level: Level
    armour: Armour = Armour.NONE
    motive: Line | None = Field(None, description="Never shown to players.")
    actions: list[Line] = []
    location_id: Name | None = Field(None, description="Where it waits, if not here.")
    present_in_scene: bool = True
    hidden: bool = Field(False, description="Players do not know of it.")
    count: int = Field(1, ge=1, le=50, description="Makes numbered copies.")


class NpcCreateResult(Result):
    npc_id: str
    npc: NpcView
    npc_ids: list[str] = Field([], description="Every copy, when there are several.")


@tool()
def npc_create(call: Call, args: NpcCreateArguments) -> NpcCreateResult:
    """Make an NPC who can fight. It has 5 HP a level, a few more in armour, and deals level + 3.

    Someone who only talks belongs in scene_commit's persons; giving their name here makes them a full NPC.
    """
    home = places.find_or_found(call, args.location_id) if args.location_id else call.live.place
    names = [args.name] if args.count == 1 else [f"{args.name} {number + 1}" for number in range(args.count)]
    npcs = []
    for name in names:
        npc = create_npc(
            call.game,
            people.claim_id(call, name, hidden=args.hidden),
            name=name,
            level=args.level,
            armour=args.armour,
            motive=args.motive or "",
            actions=args.actions,
            hidden=args.hidden,
        )
        call.live.add_npc(call.changes, npc, location=home, present=args.present_in_scene or home != call.live.place)
        npcs.append(npc)
    call.secret = not _in_sight(call, npcs[0])
    who = f"{args.name} is" if args.count == 1 else f"{names[0]} to {args.count} are"
    return NpcCreateResult(
        summary=f"{who} {'on record, out of sight' if call.secret else 'here'}.",
        npc_id=npcs[0].id,
        npc=call.audience.npc(call.live, npcs[0]),
        npc_ids=[npc.id for npc in npcs] if args.count > 1 else [],
    )


class NpcUpdateArguments(HealthArguments):
    npc_id: Id
    status: NpcStatus | None = None
    hidden: bool | None = None
    range: Band | None = None
    join_combat: bool = Field(False, description="Enters the fight under way, at range.")
    with_party: bool | None = Field(None, description="Follows the party from place to place.")
    motive: Line | None = None
    reason: Line | None = Field(None, description="For the GM's log only.")


class NpcUpdateResult(HealthResult):
    npc: NpcView


@tool()
def npc_update(call: Call, args: NpcUpdateArguments) -> NpcUpdateResult:
    """Change an NPC other than by a character's attack: harm, heal, rout, capture, hide, reveal or move it."""
    npc, game = call.npc(args.npc_id), call.game
    noticed = _in_sight(call, npc) or call.live.fighting(npc)
    if args.hidden is not None:
        set_hidden(game, npc, args.hidden, witnessed=noticed)
    if args.status is NpcStatus.ALIVE:
        set_status(game, npc, args.status)
    if args.join_combat or args.with_party:
        people.bring_here(call, npc)
    if args.join_combat:
        join_fight(game, npc, args.range or Band.NEARBY)
    elif args.range:
        place(game, npc, args.range)
    change = args.apply_to(call, npc)
    if args.status and args.status is not NpcStatus.ALIVE:
        set_status(game, npc, args.status)
    if args.with_party is not None:
        people.set_travelling(call, npc, args.with_party)
    if not (noticed or game.facts) and _in_sight(call, npc):
        game.tell(f"{npc.name} is here.")
    npc.motive = args.motive or npc.motive
    call.secret = not (game.facts and (noticed or _in_sight(call, npc) or call.live.fighting(npc)))
    summary = game.facts.pop(0) if game.facts else f"{npc.name}'s record is up to date."
    return NpcUpdateResult(
        summary=summary,
        npc=call.audience.npc(call.live, npc),
        applied_damage=change.damage,
        healed=change.healed,
        **TurnReport.fields_after(call),
    )


def _in_sight(call: Call, npc: Npc) -> bool:
    return call.live.in_scene(npc) and not npc.hidden
