from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns.access.callers import Caller
from campaigns.access.client_config import http_config, stdio_config
from campaigns.access.credentials import digest, issue_token, revoke_token, token_from
from campaigns.access.receipts import Submission
from campaigns.models import Campaign, Player, Token
from campaigns.pages.manage.forms import TokenForm
from campaigns.pages.manage.page import done, gm_action, overview, shown_once
from campaigns.seats.membership import announce_seat


@gm_action
def create(request: HttpRequest, gm: Caller, campaign: Campaign) -> HttpResponse:
    form = TokenForm(campaign, request.POST)
    if not form.is_valid():
        return overview(request, gm, token_form=form)
    submission = Submission(request)
    if submission.claim(campaign):
        character = form.cleaned_data["character"]
        was_free = character and not Player.objects.filter(character=character).exists()
        issue_token(campaign, **form.cleaned_data, seed=submission.secret)
        if was_free:
            announce_seat(gm, Player.objects.get(character=character))
    secret = token_from(submission.secret)
    token = Token.objects.filter(digest=digest(secret), revoked_at=None).first()
    if token is None:
        return done(request, campaign, "tokens", "That token has been revoked. Make another if you need one.")
    configs = {"stdio": stdio_config(settings.PUBLIC_URL, secret), "http": http_config(settings.PUBLIC_URL, secret)}
    return shown_once(request, gm, "token", {"token": token, "secret": secret, "configs": configs})


@gm_action
def revoke(request: HttpRequest, gm: Caller, campaign: Campaign, token_id: int) -> HttpResponse:
    token = get_object_or_404(Token, campaign=campaign, pk=token_id)
    revoke_token(token)
    return done(request, campaign, "tokens", f"{token} is revoked.")
