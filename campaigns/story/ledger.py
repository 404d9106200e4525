"""Outcomes that the dice have settled, held until the story records them."""

from django.db.models import QuerySet

from campaigns.call import Call
from campaigns.models import Outcome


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
    return Outcome.objects.filter(campaign=call.campaign, status=Outcome.Status.OPEN)


def settle(call: Call, status: Outcome.Status) -> list[Outcome]:
    outcomes = list(open_outcomes(call).order_by("pk"))
    for outcome in outcomes:
        call.changes.update(outcome, status=status)
    return outcomes
