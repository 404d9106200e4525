"""Who is in the scene."""

from collections.abc import Sequence
from typing import Any

from django.db.models import Q, QuerySet

from campaigns import models
from campaigns.audiences.current import IN_THE_SCENE
from campaigns.calls import ids
from campaigns.calls.call import Call
from campaigns.calls.changes import Change
from campaigns.storage.compiled import compiled
from campaigns.storage.ordering import oldest_first
from campaigns.story.secrecy import require_harmless_names
from rules_engine.black_sword.state import Npc
from rules_engine.black_sword.terms import NpcStatus
from rules_engine.names import choose, name_key, slugify
from rules_engine.refusal import Refusal

_WHEREABOUTS = {"location_id", "present", "hidden", "status"}


def claim_identity(call: Call, name: str, *, hidden: bool, on_stage: bool) -> tuple[str, dict[str, Any]]:
    """An id and columns for a new NPC. A person of that name becomes the NPC, and hands over theirs."""
    person = _person_named(call, name)
    if person is None:
        namesakes = models.Npc.objects.filter(campaign=call.campaign, name_slug=name_key(name), status=NpcStatus.ALIVE)
        if namesake := namesakes.values_list("slug", flat=True).first():
            call.game.warn(f"{namesake} has the same name. If you meant that NPC, use its id instead of this one.")
        return ids.new_cast_id(call.campaign, name, unseen=hidden or not on_stage), {}
    if hidden and person.met:
        raise Refusal(
            "already_known",
            f"The party already knows {person.name}, who would vanish before their eyes.",
            "Leave hidden out; the motive stays secret anyway.",
        )
    call.noticeable |= person.met
    call.changes.delete(person)
    call.game.warn(f"{person.slug} was a person on record, and is now this NPC.")
    kept = {"met": person.met, "secrets": person.secrets, "imported": person.imported}
    return person.slug, kept | {"description": person.description or person.role}


def meet(call: Call) -> None:
    """Note that the party has met whoever is in sight. It reads rows, so the call's NPCs must have been saved."""
    if not any(map(_may_bring_a_meeting, call.changes.records)):
        return
    _lose_track(call)
    here = call.live.place.pk
    newly_met = [*oldest_first(_unmet_persons(here)), *oldest_first(_unmet_npcs(here, _fallen(call)))]
    require_harmless_names(call, newly_met)
    for row in newly_met:
        call.changes.update(row, met=True)
        call.noticeable = True


def _lose_track(call: Call) -> None:
    """The journal says where each person is, so one who is moved out of sight leaves it until they are seen again."""
    for model in (models.Person, models.Npc):
        changes = [each for each in call.changes.records if each["model"] == model._meta.label_lower]
        moved = {each["pk"] for each in changes if "location_id" in each["before"]}
        moved -= {each["pk"] for each in changes if "met" in each["before"]}
        if not moved:
            continue
        for row in oldest_first(model.objects.filter(pk__in=moved, met=True).exclude(location=call.live.place)):
            call.changes.update(row, met=False)
            call.noticeable = True


def in_sight(call: Call) -> dict[str, str]:
    """The names of those whom the party can see, by id."""
    here = call.live.place.pk
    seen = _persons_in_sight(here), _npcs_in_sight(here, _fallen(call))
    return {row.slug: row.name for rows in seen for row in oldest_first(rows.only("slug", "name"))}


def _persons_in_sight(place_id: int) -> QuerySet[models.Person]:
    return models.Person.objects.filter(location=place_id, present=True)


def _npcs_in_sight(place_id: int, fallen: tuple[str, ...]) -> QuerySet[models.Npc]:
    on_stage = Q(status__in=IN_THE_SCENE) | Q(slug__in=fallen)
    return models.Npc.objects.filter(on_stage, location=place_id, present=True, hidden=False)


def _fallen(call: Call) -> tuple[str, ...]:
    """The dead and the fled are in sight only during a call that concerns them."""
    return tuple(slug for slug, row in call.live.npc_rows.items() if row.status not in IN_THE_SCENE)


@compiled
def _unmet_persons(place_id: int) -> QuerySet[models.Person]:
    return _persons_in_sight(place_id).filter(met=False)


@compiled
def _unmet_npcs(place_id: int, fallen: tuple[str, ...]) -> QuerySet[models.Npc]:
    return _npcs_in_sight(place_id, fallen).filter(met=False)


def _may_bring_a_meeting(change: Change) -> bool:
    return change["model"] in ("campaigns.scene", "campaigns.person", "campaigns.npc") and (
        change["did"] == "create" or not _WHEREABOUTS.isdisjoint(change["before"])
    )


def bring_here(call: Call, npc: Npc) -> None:
    call.changes.update(call.live.npc_rows[npc.id], location_id=call.live.place.pk, present=True)


def set_travelling(call: Call, npc: Npc, travelling: bool) -> None:
    if call.changes.update(call.live.npc_rows[npc.id], with_party=travelling) and not npc.hidden:
        call.game.tell(f"{npc.name} {'now' if travelling else 'no longer'} travels with the party.")


def set_present_npcs(call: Call, npcs: Sequence[Npc]) -> None:
    """Those in a fight, and those who travel with the party, stay whether or not they are named."""
    for npc in npcs:
        bring_here(call, npc)
    fighting = call.game.fight.order if call.game.fight else []
    here = models.Npc.objects.filter(location=call.live.place, present=True, with_party=False)
    for row in here.exclude(slug__in=[*fighting, *(npc.id for npc in npcs)]):
        call.changes.update(call.live.npc_rows.get(row.slug, row), present=False)


def introduce(call: Call, name: str, role: str | None) -> str:
    """Put a person in the scene and return their id. The same name always means the same person."""
    here = call.live.place
    if person := _person_named(call, name):
        call.changes.update(person, location_id=here.pk, present=True, role=role or person.role)
        return person.slug
    namesakes = models.Npc.objects.filter(campaign=call.campaign, name_slug=name_key(name))
    if npc := namesakes.exclude(status=NpcStatus.DEAD).first():
        raise Refusal("already_an_npc", f"{name} is already an NPC.", f"Name {npc.slug} in present_npcs instead.")
    slug = ids.new_cast_id(call.campaign, name)
    call.changes.create(models.Person(campaign=call.campaign, slug=slug, name=name, role=role or "", location=here))
    return slug


def dismiss(call: Call, references: Sequence[str]) -> None:
    for reference in references:
        call.changes.update(ids.find(models.Person.objects.filter(campaign=call.campaign), reference), present=False)


def known_ids(call: Call, references: Sequence[str]) -> list[str]:
    """The ids of the people and things named. A reference is only a note, so a stray one is dropped, with a warning."""
    known = []
    things = [thing for each in call.game.party.values() for thing in each.possessions]
    for reference in references:
        found = (
            ids.look_up(models.Character.objects.filter(campaign=call.campaign), reference)
            or ids.look_up(models.Npc.objects.filter(campaign=call.campaign), reference)
            or ids.look_up(models.Person.objects.filter(campaign=call.campaign), reference)
        )
        if found:
            known.append(found.slug)
        elif thing := choose(reference, things):
            known.append(slugify(thing))
        else:
            call.game.warn(f"refs: {reference!r} is not on record, so it was dropped.")
    return known


def _person_named(call: Call, name: str) -> models.Person | None:
    key = name_key(name)
    alike = models.Person.objects.filter(campaign=call.campaign, name_slug__in=[key, ids.with_or_without_article(key)])
    return min(alike.order_by("pk"), key=lambda person: person.name_slug != key, default=None)
