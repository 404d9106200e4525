"""The GM screen: all that a session needs on one live page. Its dialogs and long folds are drawn only once opened."""

from collections.abc import Set

from django.db.models import QuerySet
from django.http import HttpRequest

from campaigns.audiences import shapes
from campaigns.backups.owed import failure_of
from campaigns.calls.call import Call
from campaigns.models import NarratorTurn, OwedBackup, RefusedCall
from campaigns.pages.frame import Context
from campaigns.pages.gm.choices import Choices
from campaigns.pages.gm.exits import exits_of
from campaigns.pages.gm.fight import fight_context
from campaigns.pages.ids import element_id
from campaigns.pages.live import live_page, opened_parts
from campaigns.pages.scene import scene_context
from campaigns.pages.seats import gm_only
from campaigns.storage.compiled import compiled
from campaigns.tools.undo import next_to_undo
from rules_engine.black_sword.afflictions import may_be_given
from rules_engine.black_sword.tables import CONDITIONS
from rules_engine.black_sword.terms import Attribute, Band, CharacterStatus, NpcStatus

CLOCK_SIZES = (4, 6, 8, 12)

_CONSTANTS = {
    "attributes": list(Attribute),
    "bands": list(Band),
    "clock_sizes": CLOCK_SIZES,
    "character_conditions": {key: CONDITIONS[key].text for key in may_be_given("character")},
    "npc_conditions": {key: CONDITIONS[key].text for key in may_be_given("npc")},
}


@live_page("campaigns/gm/screen.html", gm_only)
def screen(request: HttpRequest, call: Call) -> Context:
    choices = Choices(call, request.GET.get("find", ""))
    status, opened = choices.status, opened_parts(request)
    return {
        "choices": choices,
        "status": status,
        "opened": opened,
        "undoable": next_to_undo(call),
        "refusals": _refusals(call.campaign.pk),
        "narrator_turns": NarratorTurn.objects.filter(campaign=call.campaign).order_by("-pk"),
        "exits": exits_of(call),
        **_CONSTANTS,
        **_backup(call),
        **scene_context(status.scene),
        **_cast(call, status),
        **_secrets(status.scene, opened),
        **_ledger(status.uncommitted_fiction),
        **fight_context(call, status.combat, acting_for="act-for" in opened),
    }


@compiled
def _refusals(campaign_id: int) -> QuerySet[RefusedCall]:
    return RefusedCall.objects.filter(campaign_id=campaign_id).order_by("-pk")


@compiled
def _owed_backups(campaign_id: int) -> QuerySet[OwedBackup]:
    return OwedBackup.objects.filter(campaign_id=campaign_id).order_by("pk")[:1]


def _backup(call: Call) -> Context:
    debt = next(iter(_owed_backups(call.campaign.pk)), None)
    return {"backup_owed": debt is not None, "backup_failure": debt and failure_of(debt)}


def _cast(call: Call, status: shapes.Status) -> Context:
    playing = [member for member in status.party if not member.unclaimed or member.id in status.combat.order]
    return {
        "playing": playing,
        "unclaimed": [member for member in status.party if member not in playing],
        "askable": [member for member in playing if member.status is CharacterStatus.OK],
        "has_surgeon": any("surgeon" in each.working_backgrounds for each in call.game.party.values()),
        "npcs": [(npc, status.combat.ranges.get(npc.id), npc.id in status.combat.allies) for npc in status.npcs],
        "able_npcs": [npc for npc in status.npcs if npc.status is NpcStatus.ALIVE],
    }


def _secrets(scene: shapes.SceneView, opened: Set[str]) -> Context:
    """A status lists the hidden facts of every place together."""
    here = scene.hidden_facts[scene.hidden_elsewhere :]
    elsewhere = [text for text in dict.fromkeys(scene.hidden_facts) if text not in here]
    dialogs = {f"retell-{element_id(text)}": text for text in scene.hidden_facts}
    retold = {dialog_id: text for dialog_id, text in dialogs.items() if dialog_id in opened}
    return {"secrets_here": here, "secrets_elsewhere": elsewhere, "retold": retold}


def _ledger(owed: list[shapes.OutcomeView]) -> dict[str, str]:
    """A first draft of the story. What came of a secret roll starts among the secrets."""
    untold = [text for each in owed for text in (each.realized if each.secret else "", each.hidden) if text]
    return {
        "ledger_told": " ".join(each.realized for each in owed if not each.secret),
        "ledger_untold": "\n".join(untold),
    }
