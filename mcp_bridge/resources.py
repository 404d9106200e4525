"""What a person can attach to a chat: the rules, and the campaign as their token may know it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from django.db.models import QuerySet
from mcp.shared.uri_template import UriTemplate
from pydantic_core import to_json

from campaigns.access.callers import Caller
from campaigns.audiences.gazetteer import place_view
from campaigns.audiences.journal import Journal
from campaigns.calls.call import Call
from campaigns.calls.commit import call_tool
from campaigns.models import Character
from campaigns.pages.seats import looking
from campaigns.refusals import NotFound
from rules_engine.black_sword import reference
from rules_engine.black_sword.terms import CharacterStatus
from rules_engine.calls.loose import storable
from rules_engine.names import slugify

STATUS_URI = "bsh://campaign/status"
MOST_COMPLETIONS = 100


@dataclass(frozen=True)
class Resource:
    uri: str
    """A template, if it has an `{id}`."""
    name: str
    description: str
    read: Callable[..., str]
    mime_type: str = "application/json"
    rows: Callable[[Call], QuerySet[Any]] | None = None
    """What the caller may name as the `{id}`."""

    @property
    def is_template(self) -> bool:
        return self.rows is not None


def read(caller: Caller, uri: str) -> tuple[Resource, str]:
    for resource in RESOURCES:
        if (variables := UriTemplate.parse(resource.uri).match(uri)) is not None:
            return resource, resource.read(caller, *(storable(str(each)) for each in variables.values()))
    known = ", ".join(resource.uri for resource in RESOURCES)
    raise NotFound("unknown_resource", f"No such resource. There are: {known}.", "Read one of those.")


def complete(caller: Caller, template: str, typed: str) -> list[str]:
    """The ids that could fill a template, for a client that offers them as one types."""
    rows = next((resource.rows for resource in RESOURCES if resource.uri == template), None)
    if rows is None:
        return []
    with looking(caller) as call:
        matching = rows(call).filter(slug__contains=slugify(typed)).order_by("slug")
        return list(matching.values_list("slug", flat=True)[:MOST_COMPLETIONS])


def _journal(call: Call) -> Journal:
    return Journal(call.campaign.pk, call.audience)


def _json(value: Any) -> str:
    return to_json(value).decode()


def _rules(name: str, caller: Caller) -> str:
    return reference.pages()[name]


def _status(caller: Caller) -> str:
    return _json(call_tool(caller, "campaign_status", {}))


def _scene(caller: Caller) -> str:
    with looking(caller) as call:
        status = call.audience.status(call.live).as_json()
    return _json({part: status[part] for part in ("scene", "npcs", "clocks", "combat") if part in status})


def _characters(caller: Caller) -> str:
    with looking(caller) as call:
        living = (each for each in call.game.party.values() if each.status is not CharacterStatus.DEAD)
        return _json({"characters": [call.audience.sheet(call.live, each).as_json() for each in living]})


def _character(caller: Caller, reference: str) -> str:
    with looking(caller) as call:
        return _json(call.audience.sheet(call.live, call.character(reference)).as_json())


def _location(caller: Caller, reference: str) -> str:
    with looking(caller) as call:
        return _json(place_view(_journal(call), reference).as_json())


def _rules_page(name: str, description: str) -> Resource:
    return Resource(f"bsh://rules/{name}", name, description, partial(_rules, name), "text/markdown")


RESOURCES = (
    _rules_page("quick-reference", "The core rules in brief."),
    _rules_page("subsystems", "The dark pacts: demons, spirits, sorcery, faerie ties, science and runic weapons."),
    _rules_page("effects", "What backgrounds, Gifts and conditions do."),
    Resource(STATUS_URI, "status", "The campaign as it stands, as campaign_status gives it.", _status),
    Resource("bsh://campaign/current-scene", "current-scene", "Where the party is, and who is there.", _scene),
    Resource("bsh://campaign/characters", "characters", "The sheet of every living character.", _characters),
    Resource(
        "bsh://campaign/character/{id}",
        "character",
        "One character's sheet.",
        _character,
        rows=lambda call: Character.objects.filter(campaign=call.campaign),
    ),
    Resource(
        "bsh://world/location/{id}",
        "location",
        "A place, with its facts and its people.",
        _location,
        rows=lambda call: _journal(call).places().rows,
    ),
)
