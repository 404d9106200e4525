"""Tests, Usage Dice and Doom."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any, Literal

from pydantic import Field

from campaigns.calls.call import Call
from campaigns.roles import EVERYONE, REFEREES
from campaigns.story import ledger
from campaigns.tools.arguments import (
    AlwaysStaked,
    Concealable,
    Edged,
    Id,
    Justified,
    Name,
    OpponentLevel,
    Staked,
)
from campaigns.tools.registry import tool
from campaigns.tools.results import CheckReport, DoomReport, MemberCheck, Result, TurnReport
from rules_engine.black_sword.abilities.behaviour import Use
from rules_engine.black_sword.abilities.catalogue import find_ability
from rules_engine.black_sword.combat.turns import has_turn
from rules_engine.black_sword.deeds import Deed, attempt, attempt_together
from rules_engine.black_sword.doom import restore_doom, roll_doom
from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.pacts.sorcery import cast, require_sorcery
from rules_engine.black_sword.stakes import Realized, realize
from rules_engine.black_sword.state import Character, Npc, Resource
from rules_engine.black_sword.terms import Attribute, Category, Outcome, Pact
from rules_engine.black_sword.usage import find_resource, use_resource
from rules_engine.calls.arguments import Only, Rolling
from rules_engine.refusal import BadArgument

FailureMode = Literal["fail", "success_at_cost", "gm_choice"]


class AttributeTestArguments(Concealable, Rolling, Edged, AlwaysStaked, Justified):
    character_id: Id
    attribute: Attribute
    opponent_level: OpponentLevel = None
    target_id: Id | None = Field(None, description="Whom it is aimed at. An NPC sets Threat Level.")
    category: Category | None = None
    spell_id: Id | None = Field(None, description="Casts this spell, with INT, and applies it.")
    choice: Name | None = Field(None, description="For a spell that lists choices.")
    call_on_doom: bool = Field(False, description="Only if the player chooses to.")
    failure_mode: Annotated[FailureMode, Only(REFEREES)] = Field(
        "fail", description="For success_at_cost, write the cost as stakes_failure."
    )


class AttributeTestResult(CheckReport, Result):
    realized: Realized | None = None
    combat_action: TurnReport | None = None


@tool(roles=EVERYONE)
def attribute_test(call: Call, args: AttributeTestArguments) -> AttributeTestResult:
    """Roll a d20 under an attribute, whenever a deed could fail and that would matter. A plain search needs no roll.

    For a seated player, use roll_request instead. First state, in a sentence each, what lastingly changes on success
    and on failure. Players see only the branch that comes true, and it waits in the ledger for scene_commit: never roll
    it again. Conditions, Threat Level, abilities, Doom and the Torn Veil apply unasked.

    On the character's own turn in a fight this spends an action. Never stake an enemy's attack: that is combat_defend.
    """
    character = call.controlled(args.character_id)
    call.secret = args.secret
    return make_test(call, character, args, declare_test(call, character, args))


def make_test(
    call: Call, character: Character, args: AttributeTestArguments, declared: Callable[[Game], Deed]
) -> AttributeTestResult:
    had_turn = has_turn(call.game, character)
    if not call.game.fight:
        ledger.expose_second_try(call, character.name, args.stakes.failure)
    deed = declared(call.game)
    check = deed.check
    doing = f"casts {deed.spell}" if deed.spell else f"tests {check.attribute}"
    about = f"{character.name} {doing}: {check.outcome.label}"
    if not check.outcome.passed and args.failure_mode == "success_at_cost":
        about += ", so it comes at a cost"
    elif not check.outcome.passed and args.failure_mode == "gm_choice":
        call.game.warn("Choose plain failure or success at a cost, then record it in the scene.")
    return AttributeTestResult(
        summary=f"{about}.",
        realized=realize(call.game, args.stakes, about, success=check.outcome.passed),
        torn_veil=deed.torn_veil,
        combat_action=TurnReport(**TurnReport.fields_after(call)) if had_turn else None,
        **CheckReport.fields_of(check),
    )


def declare_test(call: Call, character: Character, args: AttributeTestArguments) -> partial[Deed]:
    """The deed with everyone in it looked up, ready to be made in a game or rehearsed on a copy of one."""
    target, bystander = call.target(args.target_id)
    opponent = target if isinstance(target, Npc) else None
    # A player is refused even when the two agree, or the refusal would tell them a foe's level.
    if opponent and args.opponent_level and (call.by_player or args.opponent_level != opponent.level):
        raise BadArgument("conflicting_arguments", "Give target_id or opponent_level, not both.", "Leave one out.")
    if (args.choice and not args.spell_id) or (args.spell_id and args.category not in (None, Category.SORCERY)):
        raise BadArgument("conflicting_arguments", "A choice needs a spell, and a spell is sorcery.", "Correct one.")
    terms: dict[str, Any] = {
        "edge": args.edge,
        "opponent_level": args.opponent_level or 0,
        "call_on_doom": args.call_on_doom,
    }
    if args.spell_id is None:
        return partial(
            attempt, character=character, attribute=args.attribute, category=args.category, opponent=opponent, **terms
        )
    require_sorcery(character, args.attribute)
    aim = {"target": target, "bystander": bystander, "choice": args.choice, "by_narrator": not call.by_player}
    return partial(_cast, character=character, spell_id=args.spell_id, aim=aim, **terms)


def _cast(game: Game, character: Character, spell_id: str, aim: dict[str, Any], **terms: Any) -> Deed:
    use = Use(game, character, find_ability(spell_id, character, pact=Pact.SPELL), **aim)
    return Deed(cast(use, **terms), use.backlash, use.ability.name)


class GroupTestArguments(Rolling, AlwaysStaked, Justified):
    character_ids: list[Id]
    attribute: Attribute
    advantage_character_ids: list[Id] = []
    disadvantage_character_ids: list[Id] = []
    opponent_level: OpponentLevel = None
    category: Category | None = None


class GroupTestResult(Result):
    outcome: Outcome
    successes: int
    individual: list[MemberCheck]
    realized: Realized | None = None


@tool()
def group_test(call: Call, args: GroupTestArguments) -> GroupTestResult:
    """Test several characters in one joint effort, which succeeds if at least half do. Stakes as in attribute_test."""
    characters = call.characters(args.character_ids)
    favoured, hindered = map(call.characters, (args.advantage_character_ids, args.disadvantage_character_ids))
    if strays := [each.name for each in (*favoured, *hindered) if each not in characters]:
        raise BadArgument("not_in_group", f"{strays[0]} has an edge but is not testing.", "Add them to character_ids.")
    members = [(each, Edge.of(each in favoured, each in hindered)) for each in characters]
    group, deeds = attempt_together(
        call.game, members, args.attribute, category=args.category, opponent_level=args.opponent_level or 0
    )
    about = f"The group tests {args.attribute}: {group.outcome}, with {group.successes} of {len(members)} passing"
    return GroupTestResult(
        summary=f"{about}.",
        outcome=group.outcome,
        successes=group.successes,
        individual=[MemberCheck.of(deed.check, deed.torn_veil) for deed in deeds],
        realized=realize(call.game, args.stakes, about, success=group.outcome.passed),
    )


class UsageRollArguments(Rolling, Edged, Staked, Justified):
    owner_id: Id
    resource_id: Id


class UsageRollResult(Result):
    rolled: int
    stepped_down: bool
    resource: Resource
    realized: Realized | None = None


@tool(roles=EVERYONE)
def usage_roll(call: Call, args: UsageRollArguments) -> UsageRollResult:
    """Draw on a resource on a character's sheet. On 1 or 2 its die shrinks; below d4 it is gone.

    stakes_failure is what running out means. Any shrinking enters the ledger. character_update adds resources.
    """
    character = call.controlled(args.owner_id)
    resource = find_resource(character, args.resource_id)
    roll, realized = use_resource(call.game, character, resource, args.edge, args.stakes)
    return UsageRollResult(
        summary=f"{character.name}'s {resource.name} die {roll.verdict}.",
        rolled=roll.face,
        stepped_down=not roll.held,
        resource=resource,
        realized=realized,
    )


class DoomRollArguments(Rolling, Staked, Justified):
    character_id: Id
    mode: Literal["roll", "call_on_doom", "restore"] = "roll"
    disadvantage: bool = False


class DoomRollResult(Result):
    doom: DoomReport
    subtract_from_test: int | None = None
    realized: Realized | None = None


@tool()
def doom_roll(call: Call, args: DoomRollArguments) -> DoomRollResult:
    """Roll a Doom die for a cause that no other tool covers: critical failures and repeated actions roll it already.

    roll: 1 or 2 shrinks it, which is the failure of any stakes. call_on_doom: it always shrinks, and you get a number
    that changes no other roll. restore: back to full. With the die gone, a character is Doomed.
    """
    character = call.character(args.character_id)
    before = character.doom_die
    if args.mode == "restore":
        restore_doom(call.game, character)
        rolled, about = [], f"{character.name}'s Doom die is restored"
    else:
        called = args.mode == "call_on_doom"
        edge = Edge.of(disadvantage=args.disadvantage)
        roll = roll_doom(call.game, character, "called" if called else "tempted", edge, called=called)
        rolled, about = (
            [roll.face],
            f"{character.name} {'calls on' if called else 'rolls'} Doom: the die {roll.verdict}",
        )
    return DoomRollResult(
        summary=f"{about}.",
        doom=DoomReport(rolled=rolled, before=before, after=character.doom_die),
        subtract_from_test=rolled[0] if args.mode == "call_on_doom" else None,
        realized=realize(call.game, args.stakes, about, success=character.doom_die.sides >= before.sides),
    )
