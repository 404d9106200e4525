"""Rolls whose terms a referee sets and whose dice the player throws."""

from typing import Any

from pydantic import Field

from campaigns.calls.call import Call
from campaigns.calls.prompts import Method, Request
from campaigns.calls.speakers import referee_title
from campaigns.roles import EVERYONE
from campaigns.tools import prompting
from campaigns.tools.arguments import Edged, Explained, Id, Name, RefereeFlag, Staked, ThreatLevel
from campaigns.tools.blows import Damage, declare_defence, make_defence
from campaigns.tools.registry import TOOLS, tool
from campaigns.tools.results import Result, TurnReport
from campaigns.tools.rolls import AttributeTestResult, FailureMode, declare_test, make_test
from campaigns.tools.talk import confide_in
from rules_engine.black_sword.combat.turns import active_actor
from rules_engine.black_sword.stakes import realize
from rules_engine.black_sword.terms import Attribute, Category
from rules_engine.calls.arguments import Arguments, Rolling
from rules_engine.refusal import BadArgument, Refusal


class TestTerms(Arguments):
    attribute: Attribute | None = None
    opponent_level: ThreatLevel = None
    target_id: Id | None = None
    category: Category | None = None
    spell_id: Id | None = None
    choice: Name | None = None
    failure_mode: FailureMode | None = None
    secret: bool = Field(False, description="Only that player sees it.")


class DefenceTerms(Arguments):
    attacker_id: Id | None = None
    incoming_damage: Damage | None = None
    action: Name | None = None
    ranged: bool = False
    ignores_armour: bool = False
    parry_with: Name | None = None
    more_victims: bool = False


class RollRequestArguments(DefenceTerms, Edged, Staked, TestTerms, Explained):
    character_id: Id

    def given(self, part: type[Arguments]) -> dict[str, Any]:
        return self.model_dump(mode="json", include=set(part.model_fields), exclude_defaults=True)


class RollRequestResult(Result):
    request_id: str


@tool()
def roll_request(call: Call, args: RollRequestArguments) -> RollRequestResult:
    """Ask a seated player for a roll, which they throw on their phone; hear it with table_read. For a test give
    attribute, reason and both stakes, as in attribute_test. For an NPC's attack give attacker_id and no attribute, as
    in combat_defend. It lapses with the turn or scene.
    """
    character = call.character(args.character_id)
    as_test, as_defence = args.given(TestTerms), args.given(DefenceTerms)
    if as_test and as_defence:
        clash = f"{next(iter(as_test))} belongs to a test, and {next(iter(as_defence))} to a defence."
        raise BadArgument("conflicting_arguments", clash, "Leave one out.")
    if not as_defence:
        TOOLS["attribute_test"].read_arguments(args.model_dump(mode="json", exclude_defaults=True), call.caller.role)
    request = Request(
        id=prompting.new_id(call, "request", call.live.requests),
        character_id=character.id,
        defence=bool(as_defence),
        terms=as_test | as_defence | args.given(Edged) | _attacker(call, args),
        reason=args.reason or "",
        stakes=args.given(Staked),
    )
    prompting.weigh(call, request)
    _join_attack(call, request)
    call.live.requests.append(request)
    _keep_private(call, request)
    return RollRequestResult(summary=request.sentence, request_id=request.id)


def _keep_private(call: Call, request: Request) -> None:
    if request.terms.get("secret"):
        call.secret = True
        confide_in(call, call.character(request.character_id))


def _attacker(call: Call, args: RollRequestArguments) -> dict[str, str]:
    """By id, so that all the requests of one attack know each other."""
    if args.attacker_id:
        return {"attacker_id": call.npc(args.attacker_id).id}
    is_hazard = args.incoming_damage is not None and not args.action
    if args.given(DefenceTerms) and not is_hazard and call.game.fight:
        actor = active_actor(call.game).id
        return {"attacker_id": actor} if actor in call.game.npcs else {}
    return {}


def _fellow_victims(call: Call, request: Request) -> list[Request]:
    attacker = request.terms.get("attacker_id") if call.game.fight else None
    return [each for each in call.live.requests if attacker and each.terms.get("attacker_id") == attacker]


def _join_attack(call: Call, request: Request) -> None:
    """Victims answer in any order, so it is the latest request that says whether more are to come."""
    for fellow in _fellow_victims(call, request):
        if fellow.character_id == request.character_id:
            cause = f"{fellow.id} is still open: {fellow.sentence}"
            raise Refusal(
                "already_requested", cause, "Wait for it with table_read.", "Roll or withdraw it with roll_answer."
            )
        fellow.terms["more_victims"] = request.terms.get("more_victims", False)


class RollAnswerArguments(Rolling):
    request_id: Id
    method: Method | None = None
    call_on_doom: bool = False
    withdraw: RefereeFlag = Field(False, description="Drops it unrolled.")


class RollAnswerResult(TurnReport, AttributeTestResult):
    applied_damage: int | None = None
    taken_by: str | None = None
    hp: int | None = None
    shield_broken: bool | None = None


@tool(roles=EVERYONE)
def roll_answer(call: Call, args: RollAnswerArguments) -> RollAnswerResult:
    """Make a requested roll, once. It is the player's to make: do it for them only if they are absent."""
    known = [each for each in call.live.requests if call.audience.knows_of(call.live, each)]
    request = prompting.find(call, "request", known, args.request_id)
    character = call.controlled(request.character_id)
    call.live.requests.remove(request)
    _keep_private(call, request)
    if args.withdraw:
        return RollAnswerResult(summary=f"The roll asked of {character.name} is withdrawn.")
    call.entry.prose = [request.reason] if request.reason else []
    result = RollAnswerResult(**dict((_defend if request.defence else _test)(call, request, args)))
    if not call.by_player:
        result.summary = f"{result.summary.removesuffix('.')} (rolled for them by {referee_title(call.caller.role)})."
    return result


def _test(call: Call, request: Request, args: RollAnswerArguments) -> AttributeTestResult:
    if args.method:
        raise BadArgument("conflicting_arguments", "This is a test, and only a defence has a method.", "Leave it out.")
    character = call.character(request.character_id)
    terms = prompting.terms_of_test(request, call_on_doom=args.call_on_doom)
    return make_test(call, character, terms, declare_test(call.as_referee(), character, terms))


def _defend(call: Call, request: Request, args: RollAnswerArguments) -> RollAnswerResult:
    if _fellow_victims(call, request):
        request.terms["more_victims"] = True
    terms = prompting.terms_of_defence(request, args.method or "dodge", call_on_doom=args.call_on_doom)
    result = make_defence(call, declare_defence(call.as_referee(), terms))
    passed = result.outcome is not None and result.outcome.passed
    realized = realize(call.game, Staked(**request.stakes).stakes, result.summary.removesuffix("."), success=passed)
    return RollAnswerResult(**dict(result), realized=realized)
