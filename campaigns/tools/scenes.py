from typing import Annotated

from django.core.exceptions import ValidationError
from pydantic import Field, field_validator

from campaigns.audiences.shapes import ClockView, NpcView, SceneView
from campaigns.calls.call import Call
from campaigns.models import Outcome
from campaigns.models.campaign import validate_brief
from campaigns.roles import MACHINES
from campaigns.story import clocks, facts, hooks, ledger, people, places
from campaigns.tools.arguments import Id, Line, Name, Prose
from campaigns.tools.guidance import after_a_commit
from campaigns.tools.registry import tool
from campaigns.tools.results import Result
from rules_engine.black_sword.calendar import MINUTES_PER_DAY, describe_time
from rules_engine.black_sword.renewal import pass_time
from rules_engine.black_sword.rulings import age_rulings
from rules_engine.calls.arguments import SECRET, UNHEARD, Part, RequiredOf, Reveals, Rolling
from rules_engine.refusal import Refusal

MAX_SEGMENTS = 100


class NewClock(Part):
    id: Name | None = None
    name: Name
    segments: int = Field(ge=1, le=MAX_SEGMENTS)
    filled: int = Field(0, ge=0)
    hidden: bool = False

    def behind_the_screen(self) -> bool:
        return self.hidden


class NewPerson(Part):
    name: Name
    role: Line | None = None


class SceneCommitArguments(Rolling):
    public_summary: Annotated[Prose | None, RequiredOf(MACHINES)] = None
    scene_title: Name | None = None
    location_id: Name | None = Field(None, description="Moves the party. A new id makes the place.")
    in_game_time_delta_minutes: int = Field(0, ge=0, le=3650 * MINUTES_PER_DAY)
    visible_changes: Annotated[list[Line], Reveals()] = Field(
        [], description="Facts of this place. Quote a secret to reveal it."
    )
    hidden_changes: Annotated[list[Line], SECRET] = Field(
        [], description="Only what the party does not know; never its own deeds."
    )
    party_secrets: Annotated[list[Line], Reveals()] = Field(
        [], description="What the party knows and the world does not."
    )
    retire_facts: Annotated[list[Line], UNHEARD] = Field([], description="Quote facts that no longer hold.")
    new_clocks: list[NewClock] = []
    clock_updates: dict[Id, Annotated[int, Field(ge=-MAX_SEGMENTS, le=MAX_SEGMENTS)]] = Field(
        {}, description="Segments to add, by clock id."
    )
    reveal_clocks: list[Id] = []
    remove_clocks: list[Id] = []
    new_hooks: list[Line] = []
    resolved_hooks: Annotated[list[Line], UNHEARD] = Field([], description="Quote them.")
    present_npcs: list[Id] | None = Field(None, description="Every NPC now in the scene; others leave it.")
    persons: list[NewPerson] = Field(
        [], description="People here who need no stats; a known name moves here. NPCs: present_npcs."
    )
    departed_persons: list[Id] = []
    exits: list[Line] | None = Field(None, description="Replaces this place's.")
    environment_tags: list[Name] | None = Field(None, description="Replaces this place's: natural, urban...")
    refs: list[Id] = Field([], description="Ids of those whom this is about.")

    brief: Annotated[Line | None, UNHEARD] = Field(
        None, description="Session zero: replaces the premise, tone and limits that campaign_status carries."
    )

    @field_validator("brief")
    @classmethod
    def _fits_the_digest(cls, brief: str) -> str:
        try:
            validate_brief(brief)
        except ValidationError as error:
            raise ValueError(error.message) from None
        return brief

    def prose(self) -> list[str]:
        return [text for text in (self.public_summary, *self.visible_changes, *self.party_secrets) if text]


class SceneCommitResult(Result):
    location_id: str
    time: str
    changed: dict[str, int] = Field({}, description="How many facts, hooks and outcomes changed, by kind.")
    clocks: list[ClockView] = []
    person_ids: list[str] = []
    npcs: list[NpcView] = Field([], description="Who is in the place that the party has moved to.")
    arrived_at: SceneView | None = Field(None, description="What was prepared in a place that is new to the party.")
    returned_to: SceneView | None = Field(None, description="A known place in brief; campaign_status has it all.")


@tool()
def scene_commit(call: Call, args: SceneCommitArguments) -> SceneCommitResult:
    """Record what has lastingly changed in the story; what you do not commit is forgotten. It also clears the ledger.

    Call it after you narrate, but before to reveal a secret or enter a new place. Players see all of it at once except
    hidden_changes, hidden clocks and brief. Facts and people stay with their place. Hit points, Doom and gear have
    their own tools.
    """
    if args.brief:
        _set_brief(call, args.brief)
    came_from, scene_before = call.live.place.slug, call.live.scene
    seen_before = {} if args.public_summary else people.in_sight(call)
    changed = {"facts_retired": facts.retire(call, args.retire_facts)}
    people.dismiss(call, args.departed_persons)
    place = places.find_or_found(call, args.location_id) if args.location_id else call.live.place
    moved = place.slug != came_from
    returned = moved and places.visited(place.pk)
    if args.public_summary or moved or args.scene_title not in (None, scene_before.title):
        places.open_scene(call, place, title=args.scene_title, summary=args.public_summary)
    arrival = _on_arrival(call) if moved and not returned else None
    if arrival and place.description and not args.public_summary:
        call.entry.prose = [place.description, *call.entry.prose]
    redescribed = places.describe(call, exits=args.exits, tags=args.environment_tags)
    person_ids = _gather_people(call, args)
    if args.public_summary:
        age_rulings(call.game)
        changed["outcomes_ratified"] = len(ledger.settle(call, Outcome.Status.RATIFIED))
    pass_time(call.game, args.in_game_time_delta_minutes)

    changed |= facts.record(call, visible=args.visible_changes, party=args.party_secrets, hidden=args.hidden_changes)
    changed["hooks_resolved"] = hooks.resolve(call, args.resolved_hooks)
    changed["hooks_opened"] = hooks.open_new(call, args.new_hooks)
    touched_clocks = _work_clocks(call, args)
    if call.live.scene is scene_before:
        summary = _sum_up(call, args, seen_before, changed, touched_clocks, redescribed=redescribed)
    else:
        summary = f"Scene: {call.live.scene.title}."
    met = call.audience.npcs_here(call.live, more={}) if moved else []
    return SceneCommitResult(
        summary=summary,
        location_id=place.slug,
        time=describe_time(call.game.minutes),
        changed={kind: count for kind, count in changed.items() if count},
        clocks=touched_clocks,
        person_ids=person_ids,
        npcs=[call.audience.npc(call.live, npc) for npc in met],
        arrived_at=arrival and _still_secret(call, arrival, args),
        returned_to=_reminder(call) if returned else None,
        next_step=None if arrival else after_a_commit(call),
    )


def _set_brief(call: Call, brief: str) -> None:
    """It holds the group's limits, which a narrator may write down at the start but not change later."""
    campaign = call.campaign
    if call.caller.role in MACHINES and campaign.session_number > 1 and campaign.brief not in ("", brief):
        raise Refusal("brief_is_set", "After the first session, only the GM changes the brief.", "Leave brief out.")
    call.changes.update(campaign, brief=brief)


def _gather_people(call: Call, args: SceneCommitArguments) -> list[str]:
    if args.present_npcs is not None:
        people.set_present_npcs(call, [call.npc(npc_id) for npc_id in args.present_npcs])
    person_ids = [people.introduce(call, person.name, person.role) for person in args.persons]
    if args.refs:
        call.changes.update(call.live.scene, refs=people.known_ids(call, args.refs))
    return person_ids


def _sum_up(
    call: Call,
    args: SceneCommitArguments,
    seen_before: dict[str, str],
    changed: dict[str, int],
    touched_clocks: list[ClockView],
    *,
    redescribed: bool,
) -> str:
    """What happened within the scene, when the GM has not said. If players could notice none of it, it is secret."""
    if not (call.changes.records or args.in_game_time_delta_minutes):
        raise Refusal("nothing_changed", " ".join(["That changes nothing.", *call.game.warnings]), "Give a change.")
    seen = people.in_sight(call)
    news = [
        *(f"{name} is here." for slug, name in seen.items() if slug not in seen_before),
        *(f"{name} leaves." for slug, name in seen_before.items() if slug not in seen),
    ]
    if args.prose():
        news.insert(0, "A secret comes to light." if changed.get("facts_revealed") else "The party learns something.")
    if redescribed:
        news.append(f"{call.live.place.name} has changed.")
    if args.in_game_time_delta_minutes:
        news.append(f"Time passes: it is {describe_time(call.game.minutes)}.")
    call.game.facts[:0] = news
    if call.game.facts:
        return call.game.facts.pop(0)
    call.secret = True
    call.noticeable |= bool(args.persons or args.departed_persons)
    hidden_news = [
        *(f"{clock.name}: {clock.filled} of {clock.segments}." for clock in touched_clocks),
        *(f"No longer counting: {reference}." for reference in args.remove_clocks),
        *(f"New secret: {text}" for text in args.hidden_changes),
        *(f"No longer so: {text}" for text in args.retire_facts),
    ]
    summary, *call.game.facts = hidden_news or ["The records are up to date."]
    return summary


def _work_clocks(call: Call, args: SceneCommitArguments) -> list[ClockView]:
    for reference in args.remove_clocks:
        clocks.remove(call, reference)
    touched = [
        *(clocks.start(call, new.id or new.name, **new.model_dump(exclude={"id"})) for new in args.new_clocks),
        *(clocks.reveal(call, reference) for reference in args.reveal_clocks),
        *(clocks.tick(call, reference, by) for reference, by in args.clock_updates.items()),
    ]
    return list({row.slug: call.audience.clock(row) for row in touched}.values())


def _on_arrival(call: Call) -> SceneView | None:
    view = _place_view(call)
    prepared = call.live.place.description or view.exits or view.persons or view.hidden_facts
    return view if prepared else None


def _still_secret(call: Call, arrival: SceneView, args: SceneCommitArguments) -> SceneView:
    """Less whatever this very commit revealed."""
    now, awaiting = _place_view(call), {person.id for person in arrival.persons}
    return arrival.model_copy(
        update={
            "hidden_facts": [text for text in now.hidden_facts if text not in args.hidden_changes],
            "persons": [person for person in now.persons if person.id in awaiting],
        }
    )


def _reminder(call: Call) -> SceneView:
    view = _place_view(call)
    persons = [person.model_copy(update={"description": "", "secrets": ""}) for person in view.persons]
    return view.model_copy(update={"description": "", "persons": persons})


def _place_view(call: Call) -> SceneView:
    scene = call.audience.scene(call.live, more={})
    return scene.model_copy(update={"summary": "", "party_secrets": []})
