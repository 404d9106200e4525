from typing import Annotated

from pydantic import Field

from campaigns.audiences.shapes import NpcView
from campaigns.calls.call import Call
from campaigns.roles import Role
from campaigns.story import people, places
from campaigns.story.secrecy import require_harmless_names
from campaigns.tools.arguments import Id, Level, Line, Name, one_of
from campaigns.tools.health import HealthArguments, HealthResult
from campaigns.tools.registry import tool
from campaigns.tools.results import Result, TurnReport
from rules_engine.black_sword.afflictions import end_condition, gain_condition, may_be_given
from rules_engine.black_sword.combat.joining import join_fight
from rules_engine.black_sword.combat.movement import place
from rules_engine.black_sword.harm import HealthChange
from rules_engine.black_sword.npcs import create_monster, create_npc, find_monster, set_hidden, set_status
from rules_engine.black_sword.state import Npc
from rules_engine.black_sword.tables import BESTIARY
from rules_engine.black_sword.terms import Armour, Band, ConditionId, NpcStatus
from rules_engine.calls.arguments import SECRET, UNHEARD, Arguments, Only
from rules_engine.refusal import BadArgument, Refusal


class NpcCreateArguments(Arguments):
    name: Name | None = None
    level: Level | None = None
    bestiary_id: Id | None = Field(None, description="A monster, such as giant_wolf, in place of name and level.")
    armour: Armour = Armour.NONE
    motive: Annotated[Line | None, SECRET] = Field(None, description="Never shown to players.")
    actions: Annotated[list[Line], UNHEARD] = []
    location_id: Name | None = Field(None, description="Where it waits, if not here.")
    present_in_scene: bool = True
    hidden: bool = Field(False, description="Players do not know of it.")
    faerie: bool = Field(False, description="Cold iron burns it.")
    fearless: bool = Field(False, description="For a beast, the undead or a fanatic: no morale.")
    count: int = Field(1, ge=1, le=50, description="Makes numbered copies.")

    def behind_the_screen(self) -> bool:
        return self.hidden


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
    monster = find_monster(args.bestiary_id) if args.bestiary_id else None
    base = args.name or (BESTIARY[monster].name if monster else None)
    if base is None or not (monster or args.level):
        raise BadArgument("missing_argument", "Required: name and level, or else bestiary_id.", "Call again with them.")
    names = [base] if args.count == 1 else [f"{base} {number + 1}" for number in range(args.count)]
    details = args.model_dump(
        include={"level", "armour", "motive", "actions", "hidden", "faerie", "fearless"}, exclude_none=True
    )
    elsewhere = home != call.live.place
    npcs = []
    on_stage = args.present_in_scene and not elsewhere
    for name in names:
        npc_id, kept = people.claim_identity(call, name, hidden=args.hidden, on_stage=on_stage)
        if monster:
            npc = create_monster(call.game, npc_id, monster, name=name, **details)
        else:
            npc = create_npc(call.game, npc_id, name=name, **details)
        call.live.add_npc(call.changes, npc, location=home, present=args.present_in_scene or elsewhere, **kept)
        npcs.append(npc)
    call.secret = not _in_sight(call, npcs[0])
    who = f"{base} is" if args.count == 1 else f"{names[0]} to {names[-1]} are"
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
    ally: bool = Field(False, description="Joins it on the party's side.")
    add_conditions: list[Annotated[str, one_of(may_be_given("npc"))]] = []
    faerie: bool | None = None
    present: Annotated[bool | None, Only(frozenset({Role.GM}))] = Field(None, description="Enters or leaves the scene.")
    with_party: bool | None = Field(None, description="Follows the party from place to place.")
    motive: Annotated[Line | None, SECRET] = None
    reason: Annotated[Line | None, UNHEARD] = Field(None, description="For the GM's log only.")


class NpcUpdateResult(HealthResult):
    npc: NpcView


@tool()
def npc_update(call: Call, args: NpcUpdateArguments) -> NpcUpdateResult:
    """Change an NPC other than by a character's attack: harm, heal, rout, capture, hide, reveal or move it."""
    npc, game = call.npc(args.npc_id), call.game
    noticed = _in_sight(call, npc) or call.live.fighting(npc)
    if args.present is False:
        _require_free_to_leave(call, npc, args)
    if npc.hidden and args.hidden is False:
        require_harmless_names(call, [call.live.npc_rows[npc.id]])
    if args.hidden is not None:
        set_hidden(game, npc, args.hidden, witnessed=noticed)
    change = _play_out(call, npc, args)
    if args.with_party is not None:
        people.set_travelling(call, npc, args.with_party)
    if args.present is False:
        _leave(call, npc)
    if not (noticed or game.facts) and _in_sight(call, npc):
        game.tell(f"{npc.name} is here.")
    npc.motive = args.motive or npc.motive
    npc.faerie = npc.faerie if args.faerie is None else args.faerie
    call.secret = not (game.facts and (noticed or _in_sight(call, npc) or call.live.fighting(npc)))
    summary = game.facts.pop(0) if game.facts else f"{npc.name}'s record is up to date."
    return NpcUpdateResult(
        summary=summary,
        npc=call.audience.npc(call.live, npc).in_brief(),
        applied_damage=change.damage,
        healed=change.healed,
        **TurnReport.fields_after(call),
    )


def _play_out(call: Call, npc: Npc, args: NpcUpdateArguments) -> HealthChange:
    """Whatever brings the NPC into the fight comes first, and whatever may take it out last."""
    game, joins = call.game, args.join_combat or args.ally
    for reference in args.remove_conditions:
        end_condition(game, npc, reference)
    if args.status is NpcStatus.ALIVE:
        set_status(game, npc, args.status)
    if joins or args.with_party or args.present:
        people.bring_here(call, npc)
    if joins:
        join_fight(game, npc, args.range or Band.NEARBY, ally=args.ally)
    elif args.range:
        place(game, npc, args.range)
    change = args.apply_to(call, npc)
    for condition in args.add_conditions:
        gain_condition(game, npc, ConditionId(condition))
    if args.status and args.status is not NpcStatus.ALIVE:
        set_status(game, npc, args.status)
    return change


def _require_free_to_leave(call: Call, npc: Npc, args: NpcUpdateArguments) -> None:
    if args.join_combat or args.ally or args.with_party:
        raise BadArgument("conflicting_arguments", f"{npc.name} cannot both leave and join.", "Choose one.")
    if call.live.fighting(npc):
        raise Refusal("in_combat", f"{npc.name} is in the fight.", "Let it flee, with status fled.")


def _leave(call: Call, npc: Npc) -> None:
    if _in_sight(call, npc):
        call.game.tell(f"{npc.name} leaves.")
    call.changes.update(call.live.npc_rows[npc.id], present=False, with_party=False)


def _in_sight(call: Call, npc: Npc) -> bool:
    return call.live.in_scene(npc) and not npc.hidden
