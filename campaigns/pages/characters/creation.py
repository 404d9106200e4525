"""Making a character, or taking one who is free. The choices so far live in the URL, so going back keeps them."""

import secrets
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from campaigns.access.callers import Caller
from campaigns.calls.call import Call
from campaigns.calls.commit import call_tool
from campaigns.models import Character, Player
from campaigns.pages.characters.concept import STEPS, Step, arguments_of
from campaigns.pages.frame import frame_context
from campaigns.pages.seats import looking, seated, turned_down
from campaigns.seats.claiming import free_characters, pitch, take_character
from rules_engine.black_sword.terms import Attribute, CharacterStatus
from rules_engine.refusal import Refusal

ROLL = len(STEPS) + 1
_NOT_CHOICES = ("csrfmiddlewaretoken", "key", "step")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@seated
def new_character(request: HttpRequest, caller: Caller) -> HttpResponse:
    posted = request.method == "POST"
    sent = request.POST if posted else request.GET
    wanted = next((number for number in range(ROLL + posted) if str(number) == sent.get("step")), 0) or 1
    choices = sent.copy()
    for name in _NOT_CHOICES:
        choices.pop(name, None)
    if posted and wanted < ROLL:
        return redirect(f"{request.path}?{choices.urlencode()}&step={wanted}")

    answers: dict[str, Any] = {}
    for number, kind in enumerate(STEPS, 1):
        step = kind(choices, answers, submitted=number < wanted)
        if number == wanted or not step.is_valid():
            return _ask(request, caller, step, tried=number < wanted)
        answers |= step.cleaned_data
    try:
        arguments = arguments_of(answers) | ({"ready_made": True} if choices.get("ready_made") else {})
        made = call_tool(caller, "character_create", arguments, idempotency_key=sent.get("key"))
    except Refusal as refusal:
        return _ask(request, caller, step, problem=refusal.message)
    return redirect(f"{request.path}{made['seq']}/")


@require_safe
@never_cache
@seated
def rolled(request: HttpRequest, caller: Caller, seq: int) -> HttpResponse:
    """The dice that made a character, read back from the log so that a reload cannot roll them again."""
    with looking(caller) as call:
        entry = get_object_or_404(call.audience.readable(call.campaign.pk), seq=seq, tool="character_create")
        event = call.audience.event(entry)
        if event is None or event.undone:
            raise Http404
        try:
            sheet = call.audience.sheet(call.live, call.character(entry.result["character_id"]))
        except Refusal:
            raise Http404 from None
        scores = len(Attribute)
        context = {"sheet": sheet, "scores": event.throws[:scores], "others": event.throws[scores:]}
        return render(request, "campaigns/characters/rolled.html", frame_context(request, call) | context)


@require_POST
@seated
def take(request: HttpRequest, caller: Caller, character_id: str) -> HttpResponse:
    if caller.player_id is None:
        return turned_down(request, "The GM can already act for every character.", status=403)
    player = Player.objects.select_related("campaign").get(pk=caller.player_id)
    try:
        take_character(player, get_object_or_404(Character, campaign=player.campaign, slug=character_id))
    except Refusal as refusal:
        return _ask(request, caller, STEPS[0](QueryDict(), {}, submitted=False), problem=refusal.message)
    return redirect("sheet", player.campaign.slug, character_id)


def _ask(request: HttpRequest, caller: Caller, step: Step, *, tried: bool = False, problem: str = "") -> HttpResponse:
    with looking(caller) as call:
        if (own := call.own_character()) and own.status is not CharacterStatus.DEAD:
            return redirect("sheet", call.campaign.slug, own.id)
        number = STEPS.index(type(step)) + 1
        asked = {*step.fields, *["ready_made"] * (number == len(STEPS))}
        context = {
            "step": step,
            "number": number,
            "steps": len(STEPS),
            "tried": tried,
            "problem": problem,
            "carried": [(name, each) for name, values in step.answers.lists() if name not in asked for each in values],
            "free": _free(call) if number == 1 else [],
            "key": secrets.token_urlsafe(12),
        }
        return render(request, "campaigns/characters/new.html", frame_context(request, call) | context)


def _free(call: Call) -> list[tuple[Character, str]]:
    return [(row, pitch(row)) for row in free_characters(call.campaign)] if call.by_player else []
