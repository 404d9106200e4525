from django.http import HttpRequest

from campaigns.calls.call import Call
from campaigns.pages.characters.abilities import listings
from campaigns.pages.characters.turn import turn_context
from campaigns.pages.frame import Context
from campaigns.pages.live import live_page
from campaigns.pages.scene import scene_context
from rules_engine.black_sword.combat.turns import has_turn
from rules_engine.black_sword.terms import CharacterStatus


@live_page("campaigns/table.html")
def table(request: HttpRequest, call: Call) -> Context:
    status = call.audience.status(call.live)
    own, fighting = call.own_character(), status.combat.order
    fallen = call.audience.member(call.live, own) if own and own.status is CharacterStatus.DEAD else None
    context = turn_context(call, own) | scene_context(status.scene)
    if own and has_turn(call.game, own):
        context["sheet"] = call.audience.sheet(call.live, own)
        context["powers"] = [each for each in listings(call, own, controls=True) if each.aims]
    return context | {
        "fallen": fallen,
        "needs_character": call.caller.player_id and (own is None or fallen),
        "status": status,
        "awaited": [each for each in (*status.requests, *status.offers) if not own or each.character_id != own.id],
        "out_of_the_fight": [member for member in status.party if not (member.unclaimed or member.id in fighting)],
        "bystanders": [npc for npc in status.npcs if npc.id not in fighting],
    }
