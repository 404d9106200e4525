from typing import Annotated

from pydantic import Field

from campaigns.audiences.shapes import ClockView, NpcView, SceneView
from campaigns.call import Call
from campaigns.models import Outcome
from campaigns.story import clocks, facts, hooks, ledger, people, places
from campaigns.tools.arguments import Id, Line, Name, Prose
from campaigns.tools.registry import tool
from campaigns.tools.results import Result
from rules_engine.black_sword.calendar import MINUTES_PER_DAY, describe_time
from rules_engine.black_sword.renewal import pass_time
from rules_engine.black_sword.rulings import age_rulings
from rules_engine.calls.arguments import Part, Rolling

MAX_SEGMENTS = 100


class NewClock(Part):
    id: Name | None = None
    name: Name
    segments: int = Field(ge=1, le=MAX_SEGMENTS)
    filled: int = Field(0, ge=0)
    hidden: bool = False


class NewPerson(Part):
    name: Name
    role: Line | None = None


class SceneCommitArguments(Rolling):
    public_summary: Prose
    scene_title: Name | None = None
    location_id: Name | None = Field(None, description="Moves the party. A new id makes the place.")
    in_game_time_delta_minutes: int = Field(0, ge=0, le=3650 * MINUTES_PER_DAY)
    visible_changes: list[Line] = Field([], description="Facts of this place. Quote a hidden fact to reveal it.")
    hidden_changes: list[Line] = Field([], description="Only what the party does not know.")
    party_secrets: list[Line] = Field([], description="What the party knows and the world does not.")
    retire_facts: list[Line] = Field([], description="Quote facts that no longer hold.")
    new_clocks: list[NewClock] = []
    clock_updates: dict[Id, Annotated[int, Field(ge=-MAX_SEGMENTS, le=MAX_SEGMENTS)]] = Field(
        {}, description="Segments to add, by clock id."
    )
    reveal_clocks: list[Id] = []
    remove_clocks: list[Id] = []
    new_hooks: list[Line] = []
    resolved_hooks: list[Line] = Field([], description="Quote them.")
    present_npcs: list[Id] | None = Field(None, description="Every NPC now in the scene; others leave it.")
    persons: list[NewPerson] = Field([], description="People here who need no stats.")
    departed_persons: list[Id] = []
    exits: list[Line] | None = Field(None, description="Replaces this place's.")
    environment_tags: list[Name] | None = Field(None, description="Replaces this place's: natural, urban...")
    refs: list[Id] = Field([], description="Ids of those whom this is about.")

    def prose(self) -> list[str]:
        return [self.public_summary, *self.visible_changes, *self.party_secrets]


class SceneCommitResult(Result):
    location_id: str
    time: str
    changed: dict[str, int] = Field({}, description="How many facts, hooks and outcomes changed, by kind.")
    clocks: list[ClockView] = []
    person_ids: list[str] = []
    npcs: list[NpcView] = Field([], description="Who is in the place that the party has moved to.")
    returned_to: SceneView | None = Field(None, description="What a place that the party has come back to holds.")


@tool()
def scene_commit(call: Call, args: SceneCommitArguments) -> SceneCommitResult:
    """Record what has lastingly changed in the story; what you do not commit is forgotten. It also clears the ledger.

    Call it after a roll with stakes, a discovery, a move or a shift in the situation. Players see all of it except
    hidden_changes and hidden clocks. Facts and people stay with their place, and are there when the party returns.
    Hit points, Doom and gear have their own tools.
    """
    changed = {"facts_retired": facts.retire(call, args.retire_facts)}
    people.dismiss(call, args.departed_persons)
    came_from = call.live.place
    returned = places.open_scene(call, args.location_id, title=args.scene_title, summary=args.public_summary)
    places.describe(call, exits=args.exits, tags=args.environment_tags)
    if args.present_npcs is not None:
        people.set_present_npcs(call, [call.npc(npc_id) for npc_id in args.present_npcs])
    person_ids = [people.introduce(call, person.name, person.role) for person in args.persons]
    call.changes.update(call.live.scene, refs=people.known_ids(call, args.refs))
    age_rulings(call.game)
    pass_time(call.game, args.in_game_time_delta_minutes)

    changed |= facts.record(call, visible=args.visible_changes, party=args.party_secrets, hidden=args.hidden_changes)
    changed["hooks_resolved"] = hooks.resolve(call, args.resolved_hooks)
    changed["hooks_opened"] = hooks.open_new(call, args.new_hooks)
    changed["outcomes_ratified"] = len(ledger.settle(call, Outcome.Status.RATIFIED))
    met = call.audience.npcs_here(call.live, more={}) if call.live.place != came_from else []
    return SceneCommitResult(
        summary=f"Scene: {call.live.scene.title}.",
        location_id=call.live.place.slug,
        time=describe_time(call.game.minutes),
        changed={kind: count for kind, count in changed.items() if count},
        clocks=_work_clocks(call, args),
        person_ids=person_ids,
        npcs=[call.audience.npc(call.live, npc) for npc in met],
        returned_to=_on_return(call) if returned else None,
    )


def _work_clocks(call: Call, args: SceneCommitArguments) -> list[ClockView]:
    for reference in args.remove_clocks:
        clocks.remove(call, reference)
    touched = [
        *(clocks.start(call, new.id or new.name, **new.model_dump(exclude={"id"})) for new in args.new_clocks),
        *(clocks.reveal(call, reference) for reference in args.reveal_clocks),
        *(clocks.tick(call, reference, by) for reference, by in args.clock_updates.items()),
    ]
    return list({row.slug: call.audience.clock(row) for row in touched}.values())


def _on_return(call: Call) -> SceneView:
    scene = call.audience.scene(call.live, more={})
    return scene.model_copy(update={"summary": "", "party_secrets": []})
