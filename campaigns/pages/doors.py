"""The ways in. Only a POST lets anyone in, so a messenger's link preview cannot use a link up."""

from typing import Any

from django import forms
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from campaigns.access.accounts import account_for_link, use_link
from campaigns.access.callers import seats_in, take_seat
from campaigns.access.credentials import digest
from campaigns.models import Campaign, Character, Player, SignInLink
from campaigns.pages.guessing import remember_device, throttled_link
from campaigns.pages.seats import keeps_seats, shut_out
from campaigns.seats.claiming import free_characters, pitch, take_character
from campaigns.storage.database import writing_to

MOST_SEATS = 100
"""An invite seats nobody beyond this many. The GM still can."""

_NO_SUCH_INVITE = "This invite is not, or is no longer, valid."

link_page = require_http_methods(["GET", "HEAD", "POST"])


class JoinForm(forms.Form):
    name = forms.CharField(label="Your name, if you like", max_length=60, required=False, label_suffix="")
    character = forms.ModelChoiceField(
        Character.objects.none(),
        to_field_name="slug",
        required=False,
        error_messages={"invalid_choice": "Someone else has just taken that character."},
    )

    def __init__(self, campaign: Campaign, data: QueryDict | None) -> None:
        super().__init__(data)
        self.free = free_characters(campaign)
        field: Any = self.fields["character"]
        field.queryset = self.free


@link_page
@never_cache
@throttled_link
def join(request: HttpRequest, code: str) -> HttpResponse:
    campaign = Campaign.objects.filter(invite_code=code).first()
    if campaign is None:
        return shut_out(request, _NO_SUCH_INVITE, status=404)
    if seats_in(request.session).filter(campaign=campaign).exists():
        return redirect("table", campaign.slug)
    form = JoinForm(campaign, request.POST if request.method == "POST" else None)
    if form.is_bound:
        with writing_to(campaign.pk) as campaign:
            if campaign.invite_code != code:
                return shut_out(request, _NO_SUCH_INVITE, status=404)
            if Player.objects.filter(campaign=campaign).count() >= MOST_SEATS:
                return shut_out(request, f"This table is full: an invite fills at most {MOST_SEATS} seats.", status=403)
            if form.is_valid():
                return _sit_down(request, campaign, form.cleaned_data["name"], form.cleaned_data["character"])
    offered = [(character, pitch(character)) for character in form.free]
    return render(request, "campaigns/join.html", {"title": campaign.title, "form": form, "offered": offered})


def _sit_down(request: HttpRequest, campaign: Campaign, name: str, character: Character | None) -> HttpResponse:
    player = Player.objects.create(campaign=campaign, name=name or "A player")
    take_seat(request.session, player)
    if character:
        take_character(player, character)
    return redirect("new-character" if "create" in request.POST else "table", campaign.slug)


@link_page
@never_cache
@throttled_link
@keeps_seats
def sign_in(request: HttpRequest, secret: str) -> HttpResponse:
    links = SignInLink.objects.filter(digest=digest(secret))
    link = links.select_related("campaign__owner", "player").first()
    if link and request.method != "POST":
        return render(request, "campaigns/sign_in.html", {"title": link.campaign.title, "player": link.player})
    # Of two requests that race, only one deletes the link.
    if link is None or not links.delete()[0]:
        return shut_out(request, "This sign-in link has been used already, or was never valid.", status=404)
    if link.player:
        take_seat(request.session, link.player)
        return redirect("table", link.campaign.slug)
    login(request, link.campaign.owner)
    return remember_device(request, redirect("gm", link.campaign.slug))


@link_page
@never_cache
@throttled_link
@keeps_seats
def sign_in_account(request: HttpRequest, account_id: int, token: str) -> HttpResponse:
    account = account_for_link(account_id, token)
    if account and request.method != "POST":
        return render(request, "campaigns/sign_in.html", {"title": "Doomtable", "player": account.username})
    if account is None or not use_link(account):
        return shut_out(request, "This sign-in link has been used already, or has lapsed.", status=404)
    login(request, account)
    return remember_device(request, redirect("home"))
