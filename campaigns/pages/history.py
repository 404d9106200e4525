from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.access.callers import Caller
from campaigns.pages.frame import frame_context
from campaigns.pages.seats import looking, seated, turned_down
from campaigns.paging import read_count
from rules_engine.refusal import Refusal

PAGE_SIZE = 100


@require_safe
@never_cache
@seated
def history(request: HttpRequest, caller: Caller) -> HttpResponse:
    """The whole log, newest first, for whoever has fallen further behind than the feed reaches."""
    with looking(caller) as call:
        try:
            before = read_count(request.GET, "before", default=call.seq)
        except Refusal as refusal:
            return turned_down(request, refusal.message, status=400)
        entries = list(call.audience.log(caller.campaign_id).filter(seq__lt=before).order_by("-seq")[: PAGE_SIZE + 1])
        context = {
            "events": call.audience.events(entries[:PAGE_SIZE]),
            "earlier": len(entries) > PAGE_SIZE and entries[PAGE_SIZE - 1].seq,
        }
        return render(request, "campaigns/history.html", frame_context(request, call) | context)
