"""The one way in: every interface calls a tool through `call_tool`."""

from functools import partial
from typing import Any

from django.db import transaction
from pydantic import TypeAdapter

from campaigns import tools
from campaigns.access import Caller
from campaigns.call import Call
from campaigns.database import reading, writing
from campaigns.feed.hub import announce
from campaigns.models import Campaign, LogEntry, RefusedCall
from campaigns.roles import MACHINES
from campaigns.story.ledger import enter_debts
from campaigns.tools.guidance import next_step, steps_open_to
from campaigns.tools.registry import Tool
from campaigns.tools.results import Result
from rules_engine.calls.arguments import Arguments, Rolling
from rules_engine.calls.loose import storable
from rules_engine.dice.source import Dice, HandRolledDice, SecureDice
from rules_engine.dice.throw import Throw
from rules_engine.refusal import BadArgument, Refusal

MAX_KEY_LENGTH = 255

_THROWS = TypeAdapter(list[Throw])
_SECURE_DICE = SecureDice()


def call_tool(
    caller: Caller, name: str, raw_arguments: object, *, idempotency_key: str | None = None, dice: Dice = _SECURE_DICE
) -> dict[str, Any]:
    """Run a tool and return its result, or raise a `Refusal` having changed no game state."""
    try:
        tool = tools.find(name, caller.role)
        arguments = tool.read_arguments(raw_arguments, caller.role)
        if tool.writes:
            return _write(caller, tool, arguments, idempotency_key or None, dice)
        with reading():
            call = Call(caller, Campaign.objects.get(pk=caller.campaign_id), dice)
            return _finish(call, tool.handler(call, arguments))
    except Refusal as refusal:
        refusal.next_steps = steps_open_to(caller.role, refusal.next_steps)
        if caller.role in MACHINES:
            _remember(caller, name, refusal)
        raise


def _write(caller: Caller, tool: Tool, arguments: Arguments, key: str | None, dice: Dice) -> dict[str, Any]:
    given = arguments.model_dump(mode="json", exclude_defaults=True)
    hand = HandRolledDice(arguments.face_values if isinstance(arguments, Rolling) else (), then=dice)
    with writing():
        campaign = Campaign.objects.select_for_update().get(pk=caller.campaign_id)
        if key and (earlier := _earlier_result(caller, key, tool, given)):
            return earlier
        session_number = campaign.session_number
        call = Call(caller, campaign, hand)
        result = tool.handler(call, arguments)
        call.noticeable |= call.live.save(call.changes)
        enter_debts(call)

        result.seq, result.by_hand, result.unused_faces = call.seq, bool(hand.used) or None, list(hand.unused)
        reply = _finish(call, result)
        campaign.last_seq = call.seq
        campaign.save(update_fields=["last_seq"])
        LogEntry.objects.create(
            campaign=campaign,
            seq=call.seq,
            session_number=session_number,
            tool=tool.name,
            role=caller.role,
            caller=caller.identity,
            visibility=_visibility(call),
            summary=result.summary,
            prose=arguments.prose(),
            facts=call.game.facts,
            throws=_THROWS.dump_python(call.game.throws, mode="json", exclude_defaults=True),
            effects=list(dict.fromkeys(call.game.effects)),
            by_hand=bool(hand.used),
            arguments=given,
            result=reply,
            changes=call.changes.records,
            idempotency_key=key,
        )
        transaction.on_commit(partial(announce, campaign.pk))
    # Out here, so that other writers need not wait for it.
    transaction.on_commit(partial(_do_slow_work, call, reply))
    return reply


def _do_slow_work(call: Call, reply: dict[str, Any]) -> None:
    for work in call.after_commit:
        if warning := work():
            reply.setdefault("warnings", []).append(warning)


def _finish(call: Call, result: Result) -> dict[str, Any]:
    on_dice = (effect for throw in call.game.throws for effect in throw.effects)
    result.effects = list(dict.fromkeys([*on_dice, *call.game.effects]))
    if call.secret:
        result.secret_facts = call.game.facts
    else:
        result.narration_facts = call.game.facts
    if call.audience.sees_secrets:
        result.warnings = call.game.warnings
        result.next_step = result.next_step or next_step(call.game)
    else:
        result.next_step = None
    return result.as_json()


def _visibility(call: Call) -> LogEntry.Visibility:
    if not call.secret:
        return LogEntry.Visibility.OPEN
    return LogEntry.Visibility.VEILED if call.noticeable else LogEntry.Visibility.HIDDEN


def _earlier_result(caller: Caller, key: str, tool: Tool, given: dict[str, Any]) -> dict[str, Any] | None:
    if len(key) > MAX_KEY_LENGTH or not key.isprintable():
        raise BadArgument(
            "invalid_idempotency_key",
            f"An Idempotency-Key is at most {MAX_KEY_LENGTH} printable characters.",
            "Use a UUID.",
        )
    entries = LogEntry.objects.filter(campaign_id=caller.campaign_id, caller=caller.identity, idempotency_key=key)
    for earlier_tool, earlier_arguments, result in entries.values_list("tool", "arguments", "result"):
        if (earlier_tool, earlier_arguments) != (tool.name, given):
            raise Refusal(
                "idempotency_key_reused",
                f"This Idempotency-Key already belongs to a different call of {earlier_tool}.",
                "Send a new key with each new call.",
            )
        return dict(result)
    return None


def _remember(caller: Caller, name: str, refusal: Refusal) -> None:
    kept = RefusedCall.objects.filter(campaign_id=caller.campaign_id)
    with writing():
        kept.create(
            campaign_id=caller.campaign_id,
            tool=storable(name[:100]),
            role=caller.role,
            caller=caller.identity,
            error=refusal.code,
            message=refusal.message,
        )
        kept.filter(pk__in=kept.order_by("-pk").values("pk")[RefusedCall.KEPT :]).delete()
