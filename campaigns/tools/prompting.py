"""Keeping requests and offers true to the game: what each still allows, and when it lapses."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TypeVar

from campaigns.calls.call import Call
from campaigns.calls.moments import Moment
from campaigns.calls.prompts import MAX_OPEN, Choice, Method, Offer, Request
from campaigns.tools.blows import CombatDefendArguments, declare_defence
from campaigns.tools.rolls import AttributeTestArguments, declare_test
from rules_engine.black_sword.abilities.catalogue import find_ability
from rules_engine.black_sword.chances import Chance, chance_of
from rules_engine.black_sword.combat.defence import resolve_defence
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.terms import CharacterStatus, Pact, Purpose
from rules_engine.names import name_key, unknown
from rules_engine.refusal import Refusal

Prompt = TypeVar("Prompt", Request, Offer)

_METHODS: dict[Purpose | None, Method] = {Purpose.DODGE: "dodge", Purpose.PARRY: "parry"}


def new_id(call: Call, kind: str, waiting: list[Prompt]) -> str:
    if len(waiting) >= MAX_OPEN:
        raise Refusal(
            "limit_reached",
            f"{MAX_OPEN} {kind}s are open already.",
            "Let them lapse: give scene_commit a new scene_title.",
        )
    return f"{kind}-{call.seq}"


def find(call: Call, kind: str, waiting: list[Prompt], reference: str) -> Prompt:
    key = name_key(reference)
    for prompt in waiting:
        if prompt.id == key:
            return prompt
    prefix, _, number = key.partition("-")
    step = "See what is open in campaign_status."
    if prefix == kind and number.isdecimal() and int(number) < call.seq:
        raise Refusal(
            f"{kind}_closed", f"That {kind} has been answered already, or has lapsed or been withdrawn.", step
        )
    raise unknown(f"unknown_{kind}", kind, reference, [prompt.id for prompt in waiting], step)


def terms_of_test(request: Request, *, call_on_doom: bool = False) -> AttributeTestArguments:
    return AttributeTestArguments(
        character_id=request.character_id, call_on_doom=call_on_doom, **request.terms | request.stakes
    )


def terms_of_defence(request: Request, method: Method, *, call_on_doom: bool = False) -> CombatDefendArguments:
    return CombatDefendArguments(
        defender_id=request.character_id, method=method, call_on_doom=call_on_doom, **request.terms
    )


def weigh(call: Call, request: Request) -> None:
    """Word the request and list its choices, or raise the refusal that any answer would meet."""
    (_weigh_defence if request.defence else _weigh_test)(call.as_referee(), request)


def occasion(call: Call) -> tuple[object, ...]:
    """What a request or an offer lasts for."""
    moment = Moment.of(call.live)
    return call.campaign.session_number, moment.scene, moment.turn


def review(call: Call, *, passed: bool) -> None:
    """After a write, drop whatever can no longer be answered: everything, if its occasion has `passed`."""
    live, game = call.live, call.game
    warned, shown = len(game.warnings), _as_shown(live.requests)
    lapsed = [each for each in live.requests if passed or not _answerable(call, each)]
    # What there was to say of their terms was said when they were made.
    del game.warnings[warned:]
    for request in lapsed:
        live.requests.remove(request)
        character = game.party.get(request.character_id)
        say = game.warn if request.terms.get("secret") else game.tell
        say(f"The roll asked of {character.name if character else request.character_id} has lapsed.")
    call.noticeable |= _as_shown(live.requests) != shown
    for offer in list(live.offers):
        buyer = game.party.get(offer.character_id)
        if passed or buyer is None or buyer.status is CharacterStatus.DEAD:
            live.offers.remove(offer)
            game.tell(f"The offer of {offer.purchase} has lapsed.")


def _as_shown(requests: list[Request]) -> list[tuple[str, list[Choice]]]:
    return [(each.sentence, each.choices) for each in requests]


def _answerable(call: Call, request: Request) -> bool:
    if request.character_id not in call.game.party:
        return False
    try:
        weigh(call, request)
    except Refusal:
        return False
    return True


def _weigh_test(call: Call, request: Request) -> None:
    character, terms = call.character(request.character_id), terms_of_test(request)
    deed = declare_test(call, character, terms)
    plain, doomed = (chance_of(call.game, _perform, partial(deed, call_on_doom=called)) for called in (False, True))
    if plain.refusal:
        raise plain.refusal
    spell = terms.spell_id and find_ability(terms.spell_id, character, pact=Pact.SPELL)
    verb, what = ("cast", spell.name) if spell else ("test", plain.attribute)
    request.sentence = f"{character.name} must {verb} {what}."
    request.choices = [_choice(None, f"{verb.capitalize()} {what}", plain, doomed)]


def _perform(game: Game, deed: Callable[[Game], object]) -> object:
    return deed(game)


def _weigh_defence(call: Call, request: Request) -> None:
    choices: dict[str, Choice] = {}
    for method in _METHODS.values():
        defence = declare_defence(call, terms_of_defence(request, method))
        plain = chance_of(call.game, resolve_defence, defence)
        if plain.refusal is None:
            doomed = chance_of(call.game, resolve_defence, replace(defence, call_on_doom=True))
            way = _METHODS.get(plain.purpose)
            label = f"{(way or 'resist').capitalize()} with {plain.attribute}" if plain.attribute else "Face it"
            choices.setdefault(label, _choice(way, label, plain, doomed))
        elif method == "dodge":
            raise plain.refusal
    danger = defence.attacker.known_as if defence.attacker else "the danger"
    request.sentence, request.choices = f"{defence.defender.name} must defend against {danger}.", [*choices.values()]


def _choice(method: Method | None, label: str, plain: Chance, doomed: Chance) -> Choice:
    with_doom = float(doomed.passes) if plain.attribute and not doomed.refusal else None
    return Choice(
        method=method, label=label, chance=float(plain.passes), chance_with_doom=with_doom, reasons=plain.reasons
    )
