from pydantic import Field

from campaigns.audiences.digest import digest
from campaigns.audiences.listing import CUT
from campaigns.audiences.shapes import Status
from campaigns.calls.call import Call
from campaigns.hearing import answers
from campaigns.roles import EVERYONE
from campaigns.search import index
from campaigns.tools.guidance import next_step
from campaigns.tools.registry import tool
from campaigns.tools.results import Result
from rules_engine.calls.arguments import Arguments

_THERE_IS_MORE = f"recall finds what more counts, and any text cut with {CUT}"


class CampaignStatusResult(Status, Result):
    unanswered: int | None = Field(None, description="What the table has said or done that no post has answered.")
    on_record: int | None = Field(None, description="How many records recall searches. Players are not told.")


@tool(roles=EVERYONE, writes=False)
def campaign_status(call: Call, args: Arguments) -> CampaignStatusResult:
    """All you need to pick the campaign up: brief, scene, secrets, party, NPCs, clocks, the fight and the ids to use.

    Trust it over your memory. Call it first, and whenever you are unsure or refused. recall finds older things.
    """
    audience, live = call.audience, call.live
    status = audience.status(live)
    result = CampaignStatusResult(summary=f"Session {status.campaign.session}: {status.scene.title}.", **dict(status))
    result.last_narration = audience.last_narration(live)
    if not audience.sees_secrets:
        return digest(result)

    # The commit path would add these two, but they must be measured with the rest.
    result.next_step, result.warnings = next_step(live), [_THERE_IS_MORE]
    result.on_record, result.unanswered = index.size(call.campaign.pk), answers.count_unanswered(call.caller) or None
    if result.unanswered and live.has_players and not status.paused:
        result.next_step = f"First hear what is unanswered, with table_read. Then: {result.next_step}"
    for request in result.requests:
        request.options = []
    result = digest(result)
    if result.more or CUT in result.model_dump_json(exclude={"warnings"}):
        call.game.warn(_THERE_IS_MORE)
    return result
