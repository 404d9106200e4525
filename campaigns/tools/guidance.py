"""What to do next, for a narrator that remembers nothing.

Players with seats hold phones: they hear only table_post, and throw their own dice. Where nobody has a seat, the
people talk to the narrator in its own chat, and it makes every call for them.
"""

import re
from collections.abc import Sequence
from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from campaigns.calls.call import Call
from campaigns.calls.live import Live
from campaigns.hearing import answers
from campaigns.models import LogEntry, Outcome
from campaigns.roles import Role
from campaigns.storage.compiled import compiled
from campaigns.tools.registry import TOOLS
from rules_engine.black_sword.combat.holds import how_to_break_free
from rules_engine.black_sword.combat.movement import stride
from rules_engine.black_sword.combat.turns import active_actor
from rules_engine.black_sword.state import Character, Fight, Npc
from rules_engine.black_sword.terms import Action, Band, CharacterStatus

# A name of one word, such as "rest", is also plain English.
_TOOL_NAME = re.compile(r"\w+_\w+")
_IF_ABSENT = "If three reads bring nothing"
_RECENT_ENTRIES, _RECENT_TIME = 50, timedelta(hours=1)

WAIT_OUT_THE_PAUSE = "The table is paused: stop narrating, and do not ask who paused. Wait with table_read."


def next_step(live: Live, *, just_narrated: bool = False) -> str:
    game = live.game
    if live.campaign.paused:
        return WAIT_OUT_THE_PAUSE
    if live.requests:
        return _while_dice_wait(live)
    if game.fight:
        actor = active_actor(game)
        if isinstance(actor, Npc):
            return _npc_turn(live, game.fight, actor)
        return _hero_turn(live, game.fight, actor, just_narrated=just_narrated)
    if fallen := [each.id for each in game.party.values() if each.status is CharacterStatus.HELPLESS]:
        return f"Call helpless_roll for {', '.join(fallen)}."
    how = " with table_post" * live.has_players
    if _anything_owed(live.campaign.pk):
        if just_narrated:
            return f"Record the outcome with scene_commit{', then listen with table_read' * live.has_players}."
        return f"Narrate the outcome{how} if you have not, and record it with scene_commit."
    return _at_peace(live, just_narrated=just_narrated)


@compiled
def _anything_owed(campaign_id: int) -> QuerySet[Outcome]:
    return Outcome.objects.filter(campaign_id=campaign_id, status=Outcome.Status.OPEN).only("pk")[:1]


def after_a_commit(call: Call) -> str | None:
    """A commit that follows its narration needs no second one."""
    narrated = _last_call(call, but_for="scene_commit") == "table_post" and not answers.owes_an_answer(call.caller)
    return next_step(call.live, just_narrated=True) if narrated and call.live.has_players else None


def after_a_post(call: Call) -> str | None:
    if _last_call(call, but_for="character_advance") != "session_close":
        return None
    return "The session is closed: stop here, unless a player still has a level to choose."


def _last_call(call: Call, *, but_for: str) -> str | None:
    """The tool that this caller last used in the open, if that was lately."""
    recent = LogEntry.objects.filter(
        campaign=call.campaign,
        seq__gt=call.campaign.last_seq - _RECENT_ENTRIES,
        at__gt=timezone.now() - _RECENT_TIME,
        caller=call.caller.identity,
        visibility=LogEntry.Visibility.OPEN,
    )
    standing = recent.exclude(tool=but_for).exclude(standing=LogEntry.Standing.UNDONE)
    return standing.order_by("-seq").values_list("tool", flat=True).first()


def _at_peace(live: Live, *, just_narrated: bool) -> str:
    living = [each for each in live.game.party.values() if each.status is not CharacterStatus.DEAD]
    if not live.has_players:
        if just_narrated:
            return "Nobody has a seat, so say it in your reply too. If players are joining, wait with table_read."
        if not living:
            return "There is no living character. Offer the choices in character_options, then call character_create."
        step = "Narrate in your reply, and ask the players what they do. If they have phones, use table_post."
    elif just_narrated:
        return "Listen with table_read."
    elif not living:
        return (
            "There is no living character. Ask with table_post for players to make one on their phones, then listen "
            "with table_read. Or make it for them with character_create."
        )
    else:
        step = "Narrate with table_post, then listen with table_read."
    return step + " Each may play an unclaimed character, or make their own." * all(map(live.unclaimed, living))


def _while_dice_wait(live: Live) -> str:
    if unheld := [each for each in live.requests if not live.seat_of(live.game.party[each.character_id])]:
        return f"No player holds {unheld[0].character_id}, so roll for them: roll_answer {unheld[0].id}."
    waiting = ", ".join(dict.fromkeys(request.character_id for request in live.requests))
    return (
        f"Wait for {waiting} to roll, with table_read, and narrate no outcome yet. "
        f"{_IF_ABSENT}, roll_answer {live.requests[0].id}."
    )


def _hero_turn(live: Live, fight: Fight, hero: Character, *, just_narrated: bool) -> str:
    left = f"{hero.id} has {fight.turn.actions_left} action{'s' * (fight.turn.actions_left > 1)}"
    barred = fight.turn.actions if hero.doomed else []
    foes = [band for npc_id, band in fight.ranges.items() if live.game.npcs[npc_id].standing]
    attacks = Action.ATTACK not in barred and any(band is not Band.DISTANT for band in foes)
    moves = Action.MOVE not in barred and any(band is not Band.CLOSE for band in foes) and stride(live.game, hero) > 0
    tools = ", ".join([*["combat_attack"] * attacks, *["combat_move"] * moves, "use_ability", "attribute_test"])
    step = f"{left}: {tools} or combat_end_turn."
    if live.seat_of(hero):
        first = "" if just_narrated else f"resolve any words of theirs with {tools}, narrate, then "
        step = f"{left}, on their phone: {first}wait with table_read. {_IF_ABSENT}, combat_end_turn."
    return " ".join(filter(None, [step, how_to_break_free(hero)]))


def _npc_turn(live: Live, fight: Fight, npc: Npc) -> str:
    if npc.id in fight.allies:
        return f"{npc.id} acts for the party: combat_attack with it as attacker_id, or combat_end_turn."
    held = [live.seat_of(each) is not None for each in live.game.party.values() if each.id in fight.order]
    defence = "roll_request with attacker_id (combat_defend if no player is there)" if any(held) else "combat_defend"
    if fight.turn.victims:
        return f"{npc.id}'s attack goes on: {defence} for the next victim, or combat_end_turn."
    options = {
        Band.FAR_AWAY: f"{defence} if it has a ranged attack, or combat_end_turn to close in",
        Band.DISTANT: "combat_end_turn, to close in",
    }.get(fight.ranges[npc.id], f"{defence} for its attack, or combat_end_turn")
    return f"{npc.id} acts: {options}."


def steps_open_to(role: Role, steps: Sequence[str]) -> tuple[str, ...]:
    """Leave out advice that leads to a tool which this role may not call."""
    closed = {tool.name for tool in TOOLS.values() if role not in tool.roles}
    open_steps = tuple(step for step in steps if closed.isdisjoint(_TOOL_NAME.findall(step)))
    return open_steps or (
        f"See how things stand with campaign_status{', or ask the narrator' * (role is Role.PLAYER)}.",
    )
