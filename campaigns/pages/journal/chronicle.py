from dataclasses import replace

from django.http import Http404, HttpRequest

from campaigns.audiences.journal import Journal, Leaf
from campaigns.audiences.records import Record
from campaigns.calls.call import Call
from campaigns.pages.frame import Context
from campaigns.pages.journal.sections import Section, leaf_number, sections
from campaigns.pages.live import live_page
from campaigns.search.finding import LONGEST_QUERY, find

HITS_PER_LEAF = 15


@live_page("campaigns/journal/journal.html")
def journal(request: HttpRequest, call: Call) -> Context:
    book, query = Journal(call.campaign.pk, call.audience), request.GET.get("q", "").strip()[:LONGEST_QUERY]
    context = {"query": query, "longest_query": LONGEST_QUERY}
    return context | (
        _results(request, book, query) if query else _contents(request, book, call.campaign.session_number)
    )


@live_page("campaigns/journal/place.html")
def place(request: HttpRequest, call: Call, place_id: str) -> Context:
    book = Journal(call.campaign.pk, call.audience)
    found = book.place(place_id)
    if found is None:
        raise Http404
    return {"place": found} | sections(
        request,
        facts=(book.facts(found), 30),
        hidden=(book.facts(found, hidden=True), 30),
        retired=(book.retired_facts(found), 20),
        people=(book.people(found), 12),
        npcs=(book.npcs(found), 12),
        scenes=(book.scenes(found), 8),
    )


def _results(request: HttpRequest, book: Journal, query: str) -> Context:
    number = leaf_number(request, "results")
    found = find(book, query, limit=HITS_PER_LEAF, skip=(number - 1) * HITS_PER_LEAF)
    return {"results": Section(request, "results", Leaf(found.hits, number, found.has_next)), "found": found}


def _contents(request: HttpRequest, book: Journal, session: int) -> Context:
    lists = sections(
        request,
        hooks=(book.hooks(still_open=True), 15),
        settled=(book.hooks(still_open=False), 10),
        secrets=(book.party_secrets(), 15),
        sessions=(book.sessions(), 5),
        scenes=(book.scenes(), 5),
        people=(book.people(), 12),
        npcs=(book.npcs(), 12),
        places=(book.places(), 8),
    )
    lists["scenes"] = _of_session(lists["scenes"], session)
    return {**lists, "gazetteer": book.with_latest_facts(lists["places"].items)}


def _of_session(scenes: Section[Record], session: int) -> Section[Record]:
    """The chronicle tells of earlier ones. The leaf is sifted, since a query could read every scene in vain."""
    kept = [scene for scene in scenes.items if scene.session == session]
    return replace(scenes, leaf=Leaf(kept, scenes.leaf.number, scenes.leaf.has_next and kept == scenes.items))
