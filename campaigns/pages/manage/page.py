"""What the Manage page's views share: who may use them, and how the page is drawn."""

from functools import wraps
from typing import Any
from urllib.parse import urlsplit

import segno
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_http_methods

from campaigns.access.callers import Caller
from campaigns.access.credentials import invite_link
from campaigns.editing.forms import SettingsForm
from campaigns.models import Campaign, Player, Token
from campaigns.pages.frame import frame_context
from campaigns.pages.manage.forms import DeleteCampaignForm, SeatForm, TokenForm
from campaigns.pages.seats import View, gm_only, looking
from campaigns.storage.database import writing_to_each


def gm_action(view: View) -> View:
    """Run `view(request, gm, campaign)` for a POST, in one transaction. Opening its address leads back to Manage."""

    @require_http_methods(["GET", "HEAD", "POST"])
    @gm_only
    @wraps(view)
    def acting(request: HttpRequest, gm: Caller, **parts: Any) -> HttpResponse:
        campaigns = Campaign.objects.filter(pk=gm.campaign_id)
        if request.method != "POST":
            return redirect("manage", campaigns.get().slug)
        with writing_to_each(campaigns) as found:
            return view(request, gm, found[0], **parts) if found else redirect("home")

    return acting


def done(request: HttpRequest, campaign: Campaign, section: str, news: str) -> HttpResponse:
    """Back to Manage, with the news in the section that it concerns."""
    messages.success(request, news, extra_tags=section)
    return redirect("manage", campaign.slug)


def overview(request: HttpRequest, gm: Caller, **refused: Any) -> HttpResponse:
    """The Manage page, with any `refused` form in place of its blank one."""
    with looking(gm) as call:
        campaign = call.campaign
        players = Player.objects.filter(campaign=campaign).select_related("character").order_by("pk")
        seats = {player: SeatForm(campaign, player) for player in players}
        if seat_form := refused.get("seat_form"):
            seats[seat_form.player] = seat_form
        tokens = Token.objects.filter(campaign=campaign).select_related("player__character").order_by("-pk")
        context = {
            "campaign": campaign,
            "invite": shareable(invite_link(campaign)),
            "seats": list(seats.values()),
            "tokens": tokens.filter(revoked_at=None),
            "settings_form": SettingsForm(instance=campaign),
            "token_form": TokenForm(campaign),
            "delete_form": DeleteCampaignForm(campaign),
        }
        context = frame_context(request, call) | context | refused
        return render(request, "campaigns/manage/overview.html", context, status=400 if refused else 200)


def shown_once(request: HttpRequest, gm: Caller, template: str, context: dict[str, Any]) -> HttpResponse:
    """Answer the POST itself with a secret: a redirect would have to carry it in an address or in the session."""
    with looking(gm) as call:
        return render(request, f"campaigns/manage/{template}.html", frame_context(request, call) | context)


def shareable(url: str) -> dict[str, Any]:
    code = segno.make(url, micro=False).svg_inline(dark="#000", light="#fff", omitsize=True, svgclass=None)
    local = urlsplit(settings.PUBLIC_URL).hostname in ("localhost", "127.0.0.1", "::1")
    return {"url": url, "qr_code": mark_safe(code), "local": local}
