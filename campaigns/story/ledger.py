"""Outcomes that the dice have settled, held until the story records them."""

from django.db.models import QuerySet

from campaigns.calls.call import Call
from campaigns.models import Outcome
from campaigns.roles import Role
from campaigns.storage.compiled import compiled
from campaigns.storage.ordering import oldest_first


def enter_debts(call: Call) -> None:
    for debt in call.game.debts:
        call.changes.create(
            Outcome(
                campaign=call.campaign,
                seq=call.seq,
                about=debt.about,
                realized=debt.realized,
                hidden=debt.hidden,
                secret=call.secret,
            )
        )


def open_outcomes(call: Call) -> QuerySet[Outcome]:
    return _owed_in(call.campaign.pk)


def _owed_in(campaign_id: int) -> QuerySet[Outcome]:
    return Outcome.objects.filter(campaign=campaign_id, status=Outcome.Status.OPEN)


_all_owed_in = compiled(_owed_in)


def settle(call: Call, status: Outcome.Status) -> list[Outcome]:
    outcomes = oldest_first(_all_owed_in(call.campaign.pk))
    for outcome in outcomes:
        call.changes.update(outcome, status=status)
    return outcomes


def expose_second_try(call: Call, name: str, failure: str) -> None:
    """Rolling again cannot quietly replace a failure. It is not refused, because a player may well try twice."""
    if not failure or call.caller.role is Role.GM:
        return
    alike = open_outcomes(call).filter(about__istartswith=f"{name} ", realized=failure)
    failed = alike.order_by("secret", "pk").first()
    if failed is None:
        return
    call.game.warn(f"The failure in entry {failed.seq} stands, whatever this roll says. Record both in the scene.")
    if not failed.secret:
        call.game.tell(f"{name} has already failed at this, and that still stands.")
