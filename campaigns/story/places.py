import difflib
from collections.abc import Sequence

from campaigns.audiences.current import IN_THE_SCENE
from campaigns.calls import ids
from campaigns.calls.call import Call
from campaigns.models import Fact, Location, Npc, Person, Scene
from campaigns.storage.ordering import oldest_first
from rules_engine.black_sword.guards import require_peace
from rules_engine.names import name_key

OPENING_SLUG = "opening"
"""The blank place in which a new campaign begins."""


def find_or_found(call: Call, reference: str) -> Location:
    """The place with this id or name. A new one is made, with a warning in case it was a slip."""
    places = Location.objects.filter(campaign=call.campaign)
    if place := ids.look_up(places, reference):
        return place
    slug = ids.free_slug(reference, places, fallback="place")
    known = places.order_by("-pk").values_list("slug", flat=True)[: ids.SUGGESTIONS_SEARCHED]
    alike = "".join(f" Did you mean {each}?" for each in difflib.get_close_matches(slug, list(known), n=1, cutoff=0.75))
    call.game.warn(f"{slug} is a new location.{alike}")
    return call.changes.create(Location(campaign=call.campaign, slug=slug, name=_as_name(reference)))


def open_scene(call: Call, place: Location, *, title: str | None, summary: str | None) -> None:
    """Make a new current scene. Its title and summary carry over unless they are given or the party moves."""
    previous = call.live.scene
    moved = place != previous.location
    if moved:
        require_peace(call.game, "leave for another place")
        _bring_companions(call, place)
    call.live.scene = call.changes.create(
        Scene(
            campaign=call.campaign,
            location=place if moved else previous.location,
            session_number=call.campaign.session_number,
            title=title or (place.name if moved else previous.title),
            summary=summary or ("" if moved else previous.summary),
        )
    )
    if moved and _is_unused_opening(previous):
        blank = previous.location
        call.changes.delete(previous)
        call.changes.delete(blank)


def visited(location_id: int) -> bool:
    return Scene.objects.filter(location_id=location_id).exists()


def describe(call: Call, *, exits: Sequence[str] | None, tags: Sequence[str] | None) -> bool:
    """Replace whichever is given, and say whether that changed the place."""
    place = call.live.place
    return call.changes.update(
        place,
        exits=place.exits if exits is None else list(exits),
        tags=place.tags if tags is None else list(dict.fromkeys(tag.lower() for tag in tags)),
    )


def _as_name(reference: str) -> str:
    """An id such as salt-docks becomes "Salt docks", provided that it still names the same place."""
    words = reference if " " in reference else reference.replace("_", " ").replace("-", " ").strip()
    name = words[:1].upper() + words[1:]
    return name if name_key(name) == name_key(reference) else reference


def _bring_companions(call: Call, destination: Location) -> None:
    companions = Npc.objects.filter(location=call.live.place, with_party=True, present=True)
    for row in oldest_first(companions.filter(status__in=IN_THE_SCENE)):
        call.changes.update(call.live.npc_rows[call.live.npc(row).id], location_id=destination.pk)


def _is_unused_opening(scene: Scene) -> bool:
    place = scene.location
    if place.slug != OPENING_SLUG or scene.summary or place.description or place.exits or place.tags or place.imported:
        return False
    kept_there = (Scene.objects.exclude(pk=scene.pk), Fact.objects.all(), Npc.objects.all(), Person.objects.all())
    return not any(rows.filter(location=place).exists() for rows in kept_there)
