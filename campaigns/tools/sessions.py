"""Clearing the ledger, and closing the session."""

from typing import Annotated

from django.utils import timezone
from pydantic import Field

from campaigns.audiences.referees import outcome_view
from campaigns.audiences.shapes import OutcomeView
from campaigns.backups.closing import back_up_after
from campaigns.calls.call import Call
from campaigns.hearing import answers
from campaigns.models import GameSession, LogEntry, Outcome
from campaigns.roles import OVERSEERS, Role
from campaigns.story import hooks, ledger
from campaigns.tools.arguments import Id, Justified, Line, Name, Prose
from campaigns.tools.registry import tool
from campaigns.tools.results import Result
from rules_engine.black_sword.sessions import close_session
from rules_engine.calls.arguments import Rolling
from rules_engine.refusal import Refusal


class LedgerSettleArguments(Justified):
    def behind_the_screen(self) -> bool:
        return True


class LedgerSettleResult(Result):
    waived: list[OutcomeView] = []


@tool(roles=OVERSEERS)
def ledger_settle(call: Call, args: LedgerSettleArguments) -> LedgerSettleResult:
    """Waive the outcomes in the ledger that need no scene entry. They stay on record. Players see none of this."""
    call.secret = True
    waived = ledger.settle(call, Outcome.Status.WAIVED)
    return LedgerSettleResult(
        summary=f"Outcomes waived: {len(waived)}.", waived=[outcome_view(outcome) for outcome in waived]
    )


class SessionCloseArguments(Rolling):
    session_title: Name
    public_summary: Prose
    character_stories_awarded: dict[Id, Annotated[int, Field(ge=0, le=100)]] = Field(
        {}, description="By character id: 1 for each adventure survived."
    )
    open_hooks: list[Line] = Field([], description="Added to those already open.")
    next_intention: Line | None = Field(None, description="What the party means to do next.")
    accept_uncommitted: bool = Field(False, description="Close anyway; the ledger keeps its outcomes.")

    def prose(self) -> list[str]:
        return [self.public_summary]


class SessionCloseResult(Result):
    next_session: int
    advancement_eligible: list[str] = []


@tool()
def session_close(call: Call, args: SessionCloseArguments) -> SessionCloseResult:
    """End tonight's session: keep its summary, award Stories, lift session-long conditions and make a backup.

    Players read all of it. Clear the ledger with scene_commit first. Level-ups come after it.
    """
    campaign, number = call.campaign, call.campaign.session_number
    _require_ready(call, accept_uncommitted=args.accept_uncommitted)
    awards = [(call.character(reference), count) for reference, count in args.character_stories_awarded.items()]
    eligible = [character.id for character in close_session(call.game, args.session_title, awards)]
    hooks.open_new(call, args.open_hooks)
    if call.caller.role is Role.GM:
        # So that an AI that takes over from a human gets no backlog.
        answers.answer_everything(call)
    call.changes.create(
        GameSession(
            campaign=campaign,
            number=number,
            title=args.session_title,
            summary=args.public_summary,
            next_intention=args.next_intention or "",
            closed_at=timezone.now(),
            closing_seq=call.seq,
        )
    )
    call.changes.update(campaign, session_number=number + 1)
    back_up_after(call)
    levels = f"Offer {', '.join(eligible)} a level with character_advance. " if eligible else ""
    return SessionCloseResult(
        summary=f"Session {number} closes: {args.session_title}.",
        next_session=number + 1,
        advancement_eligible=eligible,
        next_step=f"{levels}Say good night{' with table_post' * call.live.has_players}, and stop.",
    )


def _require_ready(call: Call, *, accept_uncommitted: bool) -> None:
    previous = GameSession.objects.filter(campaign=call.campaign).order_by("number").last()
    since = LogEntry.objects.filter(campaign=call.campaign, seq__gt=previous.closing_seq if previous else 0)
    rolls = since.filter(standing=LogEntry.Standing.ASIDE).exclude(throws=[])
    if not (since.in_force().exists() or rolls.exists()):
        raise Refusal(
            "nothing_to_close",
            "Nothing has happened yet in this session: talk alone does not count.",
            "Record what was told with scene_commit.",
            "Play on: see how things stand with campaign_status.",
        )
    if owed := ledger.open_outcomes(call).count():
        if not accept_uncommitted:
            raise Refusal(
                "uncommitted_fiction",
                f"The ledger still holds rolled outcomes that the story has not recorded: {owed}.",
                "Read them in campaign_status and record them with scene_commit.",
                "Waive them with ledger_settle.",
                "Pass accept_uncommitted true to close anyway.",
            )
        call.game.warn(f"Outcomes carried into the next session's ledger: {owed}.")
