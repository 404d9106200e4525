from django.contrib import messages
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access.callers import leave_seat, seats_in
from campaigns.access.receipts import Submission
from campaigns.founding import create_campaign
from campaigns.models import Campaign
from campaigns.pages.manage.forms import NewCampaignForm
from campaigns.pages.seats import shut_out
from campaigns.starter import play_in_starter
from campaigns.storage.database import writing


@require_safe
@never_cache
def home(request: HttpRequest) -> HttpResponse:
    return _page(request, NewCampaignForm())


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def create(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    if not (isinstance(request.user, User) and request.user.is_staff):
        return shut_out(request, "Only a GM who has signed in can start a campaign.", status=403)
    form = NewCampaignForm(request.POST)
    if not form.is_valid():
        return _page(request, form)
    submission = Submission(request)
    with writing():
        if receipt := submission.earlier():
            return redirect("manage", receipt.campaign.slug)
        campaign = create_campaign(form.cleaned_data["title"], request.user)
        if form.cleaned_data["starter"]:
            play_in_starter(campaign)
        submission.claim(campaign)
    messages.success(request, f"{campaign.title} is ready. Invite your players.")
    return redirect("manage", campaign.slug)


@require_POST
@never_cache
def leave(request: HttpRequest, slug: str) -> HttpResponse:
    """This device forgets its seat. The seat itself stays, for the player's other devices."""
    for seat in seats_in(request.session).filter(campaign__slug=slug):
        leave_seat(request.session, seat.campaign_id)
        messages.success(request, f"This device has left {seat.campaign}.")
    return redirect("home")


def _page(request: HttpRequest, form: NewCampaignForm) -> HttpResponse:
    seats = seats_in(request.session).select_related("campaign", "character")
    context = {
        "run": Campaign.objects.filter(owner_id=request.user.pk or 0).order_by("title"),
        "seats": seats.order_by("campaign__title"),
        "form": form,
    }
    return render(request, "campaigns/manage/home.html", context, status=400 if form.errors else 200)
