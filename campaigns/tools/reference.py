from pydantic import Field

from campaigns.audiences.shapes import Shape
from campaigns.calls.call import Call
from campaigns.roles import EVERYONE
from campaigns.tools.arguments import Id
from campaigns.tools.registry import tool
from campaigns.tools.results import Result
from rules_engine.black_sword.reference import articles, look_up
from rules_engine.black_sword.tables import SHORT_CREDIT
from rules_engine.calls.arguments import Arguments
from rules_engine.names import unknown


class RulesLookupArguments(Arguments):
    query: Id


class ArticleView(Shape):
    kind: str
    id: str
    name: str
    text: str


class RulesLookupResult(Result):
    matches: list[ArticleView]
    see_also: list[str] = Field([], description="Ids to look up next.")
    credit: str


@tool(roles=EVERYONE, writes=False)
def rules_lookup(call: Call, args: RulesLookupArguments) -> RulesLookupResult:
    """Look up a rule, table, background, Gift, spell, power, monster or price by name, instead of recalling it."""
    found, related = look_up(args.query)
    if not found:
        raise unknown("nothing_found", "rule", args.query, (each.name for each in articles()), "Ask by another name.")
    return RulesLookupResult(
        summary=f"{', '.join(each.name for each in found)}.",
        matches=[ArticleView.model_validate(each, from_attributes=True) for each in found],
        see_also=[each.id for each in related],
        credit=SHORT_CREDIT,
    )
