"""The one way in: every change goes through `call_tool` or `commit_edit`."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from pydantic import TypeAdapter

from campaigns import tools
from campaigns.access.callers import Caller
from campaigns.backups.owed import with_backup_warning
from campaigns.calls.call import Call
from campaigns.calls.moments import require_moment
from campaigns.feed.hub import announce
from campaigns.limits.allowances import charge_for_entry
from campaigns.models import Campaign, LogEntry, RefusedCall
from campaigns.refusals import Unavailable
from campaigns.roles import MACHINES
from campaigns.search import index
from campaigns.storage import rows
from campaigns.storage.compiled import compiled
from campaigns.storage.database import reading, writing_to
from campaigns.storage.outages import refusing_outages
from campaigns.story import people
from campaigns.story.ledger import enter_debts
from campaigns.story.secrecy import require_discretion
from campaigns.tools import prompting
from campaigns.tools.guidance import WAIT_OUT_THE_PAUSE, next_step, steps_open_to
from campaigns.tools.results import Result
from rules_engine.calls.loose import storable
from rules_engine.dice.source import Dice, HandRolledDice, SecureDice
from rules_engine.dice.throw import Throw
from rules_engine.refusal import BadArgument, Refusal

MAX_KEY_LENGTH = 255

Handler = Callable[[Call], Result]

_AFTER_AN_UNDO = "None of this holds any more. See how things stand with campaign_status."
_THROWS = TypeAdapter(list[Throw])


def call_tool(
    caller: Caller,
    name: str,
    raw_arguments: object,
    *,
    idempotency_key: str | None = None,
    moment: str | None = None,
    dice: Dice | None = None,
) -> dict[str, Any]:
    """Run a tool and return its result, or raise a `Refusal` having changed no game state.

    With a `moment`, a write is refused if play has moved on since `Call.moment` gave it.
    """
    dice = dice or SecureDice()
    try:
        tool = tools.find(name, caller.role)
        arguments = tool.read_arguments(raw_arguments, caller.role)
        if not tool.writes:
            with reading():
                call = Call(caller, Campaign.objects.get(pk=caller.campaign_id), dice)
                reply = _finish(call, tool.handler(call, arguments))
            _do_slow_work(call, reply)
            return reply

        hand = HandRolledDice(arguments.face_values, then=dice)
        prepared = tool.prepare(arguments, hand) if tool.prepare else None

        def handler(call: Call) -> Result:
            if moment:
                require_moment(call.live, moment)
            if caller.role in MACHINES:
                require_discretion(call, arguments)
            call.entry.prose = arguments.prose()
            return (prepared or tool.handler)(call, arguments)

        given = arguments.model_dump(mode="json", exclude_defaults=True)
        return _write(caller, tool.name, handler, given, idempotency_key or None, hand)
    except Refusal as refusal:
        refusal.next_steps = steps_open_to(caller.role, refusal.next_steps)
        if caller.role in MACHINES:
            _remember(caller, name, refusal)
        raise


def commit_edit(
    caller: Caller,
    name: str,
    handler: Handler,
    *,
    arguments: dict[str, Any] | None = None,
    idempotency_key: str | None = None,
) -> dict[str, Any]:
    """Lock, log and push a change that is no tool's, such as an edit in the admin. Check the caller's right first."""
    return _write(caller, name, handler, arguments or {}, idempotency_key or None, HandRolledDice((), SecureDice()))


def _write(
    caller: Caller, name: str, handler: Handler, given: dict[str, Any], key: str | None, hand: HandRolledDice
) -> dict[str, Any]:
    with writing_to(caller.campaign_id) as campaign:
        if key and (earlier := _earlier_result(caller, key, name, given)):
            return with_backup_warning(campaign.pk, earlier)
        if campaign.paused and caller.role in MACHINES:
            raise Refusal("table_paused", "Someone has paused the table, so nothing was done.", WAIT_OUT_THE_PAUSE)
        call = Call(caller, campaign, hand)
        entry = call.entry
        entry.tool, entry.arguments, entry.idempotency_key = name, given, key
        occasion = prompting.occasion(call) if campaign.requests or campaign.offers else None
        result = handler(call)
        if not call.logged:
            return _finish(call, result)
        if entry.standing != LogEntry.Standing.ASIDE:
            if occasion:
                prompting.review(call, passed=prompting.occasion(call) != occasion)
            call.noticeable |= call.live.save(call.changes)
            people.meet(call)
            enter_debts(call)

        entry.by_hand = bool(hand.used)
        result.seq, result.by_hand, result.unused_faces = call.seq, entry.by_hand or None, list(hand.unused)
        reply = _finish(call, result)
        _append(call, reply)
        transaction.on_commit(partial(announce, campaign.pk))
    # Out here, so that other writers need not wait for it.
    transaction.on_commit(partial(_do_slow_work, call, reply))
    return reply


def _append(call: Call, reply: dict[str, Any]) -> None:
    entry, game = call.entry, call.game
    entry.visibility = entry.visibility or _visibility(call)
    entry.standing = entry.standing or _standing(call)
    entry.summary, entry.result, entry.changes = reply["summary"], reply, call.changes.records
    entry.facts, entry.effects = game.facts, list(dict.fromkeys(game.effects))
    entry.throws = _THROWS.dump_python(game.throws, mode="json", exclude_defaults=True)
    if call.anonymous:
        entry.role, entry.caller, entry.idempotency_key = "", "", None
    else:  # Nothing may keep a player from pausing.
        charge_for_entry(call.caller, entry.arguments, reply, entry.changes)
    rows.insert(entry)
    index.follow(entry)
    call.campaign.last_seq = call.seq
    rows.update(call.campaign, "last_seq")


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
    # Guidance in a logged result would tell the GM's pause from a player's.
    if call.audience.sees_secrets and not call.anonymous:
        result.warnings = call.game.warnings
        result.next_step = result.next_step or next_step(call.live, just_narrated=bool(call.entry.text))
    else:
        result.next_step = None
    return result.as_json()


def _visibility(call: Call) -> LogEntry.Visibility:
    if not call.secret:
        return LogEntry.Visibility.OPEN
    return LogEntry.Visibility.VEILED if call.noticeable else LogEntry.Visibility.HIDDEN


def _standing(call: Call) -> LogEntry.Standing:
    return LogEntry.Standing.STANDS if call.changes.touch_the_game else LogEntry.Standing.ASIDE


def _earlier_result(caller: Caller, key: str, name: str, given: dict[str, Any]) -> dict[str, Any] | None:
    if len(key) > MAX_KEY_LENGTH or not key.isprintable():
        raise BadArgument(
            "invalid_idempotency_key",
            f"An Idempotency-Key is at most {MAX_KEY_LENGTH} printable characters.",
            "Use a UUID.",
        )
    for earlier in _made_with(caller.campaign_id, caller=caller.identity, key=key):
        if (earlier.tool, earlier.arguments) != (name, given):
            raise Refusal(
                "idempotency_key_reused",
                f"This Idempotency-Key already belongs to a different call of {earlier.tool}.",
                "Send a new key with each new call.",
            )
        if earlier.standing == LogEntry.Standing.UNDONE:
            summary = f"The GM has since undone this: {earlier.result['summary']}"
            return dict(earlier.result) | {"undone": True, "summary": summary, "next_step": _AFTER_AN_UNDO}
        return dict(earlier.result)
    return None


@compiled
def _made_with(campaign_id: int, *, caller: str, key: str) -> QuerySet[LogEntry]:
    entries = LogEntry.objects.filter(campaign_id=campaign_id, caller=caller, idempotency_key=key)
    return entries.only("tool", "arguments", "result", "standing")


def _remember(caller: Caller, name: str, refusal: Refusal) -> None:
    kept = RefusedCall.objects.filter(campaign_id=caller.campaign_id)
    # The refusal is still the right answer if it cannot be noted.
    with suppress(Unavailable, Campaign.DoesNotExist), refusing_outages(), writing_to(caller.campaign_id):
        kept.create(
            campaign_id=caller.campaign_id,
            tool=storable(name[:100]),
            role=caller.role,
            caller=caller.identity,
            error=refusal.code,
            message=storable(refusal.message),
        )
        kept.filter(pk__in=kept.order_by("-pk").values("pk")[RefusedCall.KEPT :]).delete()
