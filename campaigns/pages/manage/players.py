from django.http import HttpRequest, HttpResponse

from campaigns.access.callers import Caller
from campaigns.access.credentials import digest, issue_link_for, sign_in_link
from campaigns.access.receipts import Submission
from campaigns.models import Campaign, Player, SignInLink
from campaigns.pages.manage.forms import SeatForm
from campaigns.pages.manage.page import done, gm_action, overview, shareable, shown_once
from campaigns.seats.membership import assign_character, remove_player

GONE = "That player is no longer at the table."


@gm_action
def link(request: HttpRequest, gm: Caller, campaign: Campaign, player_id: int | None = None) -> HttpResponse:
    """A sign-in link for a player's new device, or with no player for the GM's."""
    player = _seat(campaign, player_id)
    if player is None and player_id is not None:
        return done(request, campaign, "players", GONE)
    submission = Submission(request)
    if submission.claim(campaign):
        issue_link_for(campaign, player, submission.secret)
    elif not SignInLink.objects.filter(digest=digest(submission.secret)).exists():
        return done(request, campaign, "players", "That link has been used. Make another if you need one.")
    return shown_once(request, gm, "link", {"player": player, "link": shareable(sign_in_link(submission.secret))})


@gm_action
def assign(request: HttpRequest, gm: Caller, campaign: Campaign, player_id: int) -> HttpResponse:
    player = _seat(campaign, player_id)
    if player is None:
        return done(request, campaign, "players", GONE)
    form = SeatForm(campaign, player, request.POST)
    if not form.is_valid():
        return overview(request, gm, seat_form=form)
    if Submission(request).claim(campaign):
        assign_character(gm, player, form.cleaned_data["character"])
    return done(request, campaign, "players", f"{player} plays {player.character or 'nobody'}.")


@gm_action
def remove(request: HttpRequest, gm: Caller, campaign: Campaign, player_id: int) -> HttpResponse:
    player = _seat(campaign, player_id)
    if player is None:
        return done(request, campaign, "players", GONE)
    remove_player(gm, player)
    return done(request, campaign, "players", f"{player} is removed, and the invite has changed.")


def _seat(campaign: Campaign, player_id: int | None) -> Player | None:
    return Player.objects.filter(campaign=campaign, pk=player_id).first() if player_id else None
