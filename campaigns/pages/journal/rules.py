from dataclasses import dataclass
from functools import cache

from django.http import HttpRequest

from campaigns.calls.call import Call
from campaigns.pages.frame import Context
from campaigns.pages.live import is_refresh, live_page
from rules_engine.black_sword.reference import Article, articles, look_up
from rules_engine.black_sword.tables import TABLES
from rules_engine.black_sword.telling import printed
from rules_engine.black_sword.terms import Pact

LONGEST_QUERY = 200

_FOR_PLAYERS: dict[str, str] = {
    "rule": "Core rules",
    "condition": "Conditions",
    "origin": "Origins",
    "background": "Backgrounds",
    "gift": "Gifts",
    "pact": "Dark pacts",
    Pact.SPELL: "Spells",
    Pact.DEMON: "Demons",
    Pact.SPIRIT: "Spirits",
    Pact.FAERIE: "Faerie ties",
    Pact.MARVEL: "Marvels",
    "price": "Prices",
    "drug": "Drugs",
    "table": "Tables",
}
_FOR_THE_GM = {"monster": "Bestiary", "trait": "Monster traits"}


@dataclass(frozen=True)
class Entry:
    article: Article
    section: str

    @property
    def anchor(self) -> str:
        return f"{self.article.kind}-{self.article.id}"

    @property
    def rows(self) -> list[str]:
        """A table's results, from 1 up."""
        return [printed(row.says) for row in TABLES[self.article.id].rows] if self.article.kind == "table" else []


@dataclass(frozen=True)
class Part:
    kind: str
    heading: str
    hidden: bool
    entries: list[Entry]


@live_page("campaigns/journal/rules.html")
def rules(request: HttpRequest, call: Call) -> Context:
    query = request.GET.get("q", "").strip()[:LONGEST_QUERY]
    context = {"query": query, "longest_query": LONGEST_QUERY}
    if is_refresh(request):
        return context  # No move in the game changes the rules, so the page keeps those that it has.
    parts = _parts(with_bestiary=call.audience.sees_secrets)
    if not query:
        return context | {"parts": parts}
    readable = {entry.article: entry for part in parts for entry in part.entries}
    found, related = look_up(query)
    return context | {"found": [readable[article] for article in (*found, *related) if article in readable]}


@cache
def _parts(*, with_bestiary: bool) -> list[Part]:
    headings = _FOR_PLAYERS | (_FOR_THE_GM if with_bestiary else {})
    return [
        Part(kind, heading, kind in _FOR_THE_GM, [Entry(each, heading) for each in articles() if each.kind == kind])
        for kind, heading in headings.items()
    ]
