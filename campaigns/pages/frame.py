"""What every page of a campaign shows around its own content."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from campaigns.calls.call import Call
from campaigns.roles import Role
from rules_engine.black_sword.state import Character

Context = dict[str, Any]


@dataclass(frozen=True)
class Tab:
    label: str
    icon: str
    url: str
    current: bool


def frame_context(request: HttpRequest, call: Call) -> Context:
    own = call.own_character()
    previewing = call.by_player and call.caller.player_id is None
    as_player = "?as=player" * previewing
    return {
        "slug": call.campaign.slug,
        "title": call.campaign.title,
        "own_id": own and own.id,
        "is_gm": call.caller.role is Role.GM,
        "previewing": previewing,
        "as_player": as_player,
        "moment": call.moment,
        "tabs": _tabs(request, call, own, as_player),
    }


def _tabs(request: HttpRequest, call: Call, own: Character | None, query: str) -> list[Tab]:
    def tab(label: str, name: str, *parts: str, icon: str = "") -> Tab:
        url = reverse(name, args=[call.campaign.slug, *parts])
        here = request.get_full_path().partition("?")[0]
        return Tab(label, icon or name, url + query, here == url or (name != "table" and here.startswith(url)))

    table, shelf = tab("Table", "table"), [tab("Journal", "journal"), tab("Rules", "rules")]
    if call.caller.role is Role.GM:
        return [tab("Screen", "gm"), table, *shelf, tab("Manage", "manage")]
    if own:
        return [table, tab("Sheet", "sheet", own.id), *shelf]
    return [table, *[tab("Character", "new-character", icon="sheet")] * bool(call.caller.player_id), *shelf]
