from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from campaigns.access.callers import Caller
from campaigns.access.credentials import change_invite
from campaigns.access.receipts import Submission
from campaigns.editing.edit import Edit
from campaigns.editing.forms import SettingsForm
from campaigns.models import Campaign
from campaigns.pages.manage.forms import DeleteCampaignForm
from campaigns.pages.manage.page import done, gm_action, overview
from campaigns.pages.seats import gm_only


@require_safe
@gm_only
def manage(request: HttpRequest, gm: Caller) -> HttpResponse:
    return overview(request, gm)


@gm_action
def save_settings(request: HttpRequest, gm: Caller, campaign: Campaign) -> HttpResponse:
    form = SettingsForm(request.POST, instance=campaign)
    if not form.is_valid():
        return overview(request, gm, settings_form=form)
    if Submission(request).claim(campaign):
        edit = Edit(campaign)
        form.add_to(edit)
        edit.commit()
    return done(request, campaign, "settings", "The settings are saved.")


@gm_action
def renew_invite(request: HttpRequest, gm: Caller, campaign: Campaign) -> HttpResponse:
    if Submission(request).claim(campaign):
        change_invite(campaign)
    return done(request, campaign, "invite", "The invite has changed. Those who have joined keep their seats.")


@never_cache
def delete(request: HttpRequest, slug: str) -> HttpResponse:
    response = _delete(request, slug)
    # The second click of two finds the campaign gone, and should end where the first did.
    return redirect("home") if response.status_code == 404 else response


@gm_action
def _delete(request: HttpRequest, gm: Caller, campaign: Campaign) -> HttpResponse:
    form = DeleteCampaignForm(campaign, request.POST)
    if not form.is_valid():
        return overview(request, gm, delete_form=form)
    campaign.delete()
    messages.success(request, f"{campaign.title} is deleted.")
    return redirect("home")
