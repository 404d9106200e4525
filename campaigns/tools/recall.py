from pydantic import Field

from campaigns.audiences.digest import clip
from campaigns.audiences.journal import Journal
from campaigns.audiences.listing import CUT
from campaigns.audiences.records import Kind
from campaigns.audiences.shapes import Shape
from campaigns.calls.call import Call
from campaigns.roles import EVERYONE
from campaigns.search.finding import Hit, find
from campaigns.tools.registry import tool
from campaigns.tools.results import Result
from rules_engine.calls.arguments import Arguments
from rules_engine.names import name_key

MOST_HITS = 8
LONGEST_WHOLE = 4_000


class RecallArguments(Arguments):
    query: str = Field(min_length=1, max_length=LONGEST_WHOLE)


class HitView(Shape):
    kind: Kind
    id: str = ""
    name: str = ""
    text: str = Field("", description="Cut to the part that matches, if it is long.")
    secret: str = Field("", description="A motive, or a person's secrets. Players never get it.")
    place: str = ""
    session: int | None = None
    holds: bool | None = Field(None, description="False for a retired fact or a settled hook.")
    status: str = Field("", description="What became of an NPC.")
    party_secret: bool | None = None
    whisper_to: str = ""
    hidden: bool | None = Field(None, description="The table does not know of it.")

    @classmethod
    def of(cls, hit: Hit, *, sees_secrets: bool, whole: bool) -> "HitView":
        record = hit.record
        text, secret = (record.text, record.secret) if whole else (str(hit.text), str(hit.secret))
        return cls(
            kind=record.kind,
            id=record.id,
            name=record.name,
            text=clip(text, LONGEST_WHOLE),
            secret=clip(secret, LONGEST_WHOLE),
            place=str(hit.place),
            session=record.session,
            holds=record.holds,
            status=record.fate,
            party_secret=record.party_secret or None,
            whisper_to=record.whisper_to,
            hidden=(sees_secrets and not record.known) or None,
        )


class RecallResult(Result):
    hits: list[HitView] = Field([], description="The best first.")
    more: int | None = Field(None, description="How many weaker matches are left out, at least.")


@tool(roles=EVERYONE, writes=False)
def recall(call: Call, args: RecallArguments) -> RecallResult:
    """Search all past facts, hooks, people, places, summaries and talk, by words or a question. Use it; never guess.

    A name alone, or a text as campaign_status cut it, gives that record in full.
    """
    found = find(Journal(call.campaign.pk, call.audience), args.query, limit=MOST_HITS)
    return RecallResult(
        summary=f"Matches: {found.tally}." if found.hits else "Nothing on record matches.",
        hits=[
            HitView.of(hit, sees_secrets=call.audience.sees_secrets, whole=not rank and _is_asked_for(hit, args.query))
            for rank, hit in enumerate(found.hits)
        ],
        more=found.matches - len(found.hits) or None,
    )


def _is_asked_for(hit: Hit, query: str) -> bool:
    """By its name, or by its opening as a digest cut it."""
    record = hit.record
    opens_so = query.endswith(CUT) and record.text.startswith(query.removesuffix(CUT))
    return opens_so or name_key(query) in (record.id, name_key(record.name))
