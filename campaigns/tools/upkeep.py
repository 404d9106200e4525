"""What happens to a character between the rolls: gear, harm, rest and getting up again."""

from typing import Annotated

from pydantic import Field

from campaigns.audiences.shapes import PartyMember
from campaigns.calls.call import Call
from campaigns.roles import EVERYONE
from campaigns.tools.arguments import Explained, Id, Justified, Name, one_of
from campaigns.tools.characters import Language
from campaigns.tools.health import HealthArguments, HealthResult
from campaigns.tools.registry import tool
from campaigns.tools.results import Result, TurnReport
from rules_engine.black_sword.abilities.catalogue import find_ability
from rules_engine.black_sword.advancement import award_stories
from rules_engine.black_sword.afflictions import end_condition, gain_condition, may_be_given
from rules_engine.black_sword.calendar import describe_time
from rules_engine.black_sword.combat.joining import join_party_in_fight
from rules_engine.black_sword.creation import learn_languages
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.guards import require_living, require_standing
from rules_engine.black_sword.harm import slay
from rules_engine.black_sword.helpless import roll_helpless
from rules_engine.black_sword.inventory import MAX_COINS, InventoryChange, change_inventory
from rules_engine.black_sword.pacts.binding import grant, release
from rules_engine.black_sword.rests import Recovery, take_rest
from rules_engine.black_sword.state import Character, Resource
from rules_engine.black_sword.terms import Armour, ConditionId, Die, RestType
from rules_engine.black_sword.usage import remove_resource, set_resource
from rules_engine.calls.arguments import Part, Rolling
from rules_engine.refusal import BadArgument, Forbidden


class InventoryUpdateArguments(Justified):
    character_id: Id
    coins_delta: int = Field(0, ge=-MAX_COINS, le=MAX_COINS)
    add_equipment: list[Name] = []
    remove_equipment: list[Id] = []
    add_weapons: list[Name] = []
    remove_weapons: list[Id] = []
    armour: Armour | None = None
    shield: bool | None = None


class InventoryUpdateResult(Result):
    coins: int
    equipment: list[str] = []
    weapons: list[str] = []


@tool(roles=EVERYONE)
def inventory_update(call: Call, args: InventoryUpdateArguments) -> InventoryUpdateResult:
    """Record every coin or item that a character gains, spends, drops or hands over; otherwise it did not happen.

    A seated player's purchase goes through trade_offer. Name an item once for each copy. Overspending, or removing what
    is not held, is refused.
    """
    character = call.controlled(args.character_id)
    change = InventoryChange(**args.model_dump(exclude={"character_id", "reason"}))
    if call.by_player:
        require_standing(character)
        if change.gains_for(character):
            raise Forbidden("players_only_remove", "A player may only give things up.", "Ask the narrator for gains.")
    change_inventory(call.game, character, change)
    return InventoryUpdateResult(
        summary=_lead(call, character.name),
        coins=character.coins,
        equipment=character.equipment,
        weapons=character.weapons,
    )


class ResourceSetting(Part):
    name: Name | None = None
    id: Name | None = None
    die: Die | None = None
    max_die: Die | None = None


class CharacterUpdateArguments(HealthArguments, Justified):
    character_id: Id
    poison: bool = Field(False, description="The harm is a poison.")
    add_conditions: list[Annotated[str, one_of(may_be_given("character"))]] = []
    add_powers: list[Id] = Field([], description="Spells, demons, spirits, ties or designs: spell:darkness.")
    remove_powers: list[Id] = []
    join_combat: bool = Field(False, description="Enters the fight under way.")
    dies: bool = Field(False, description="Only where a rule kills outright, with no Helpless roll.")
    set_resources: list[ResourceSetting] = Field([], description="Usage Dice to add or change. No die refills one.")
    remove_resources: list[Id] = []
    stories_delta: int = Field(0, ge=-100, le=100)
    add_languages: list[Language] = Field([], description="A Diplomat's two, if not yet chosen.")


class CharacterUpdateResult(HealthResult):
    character: PartyMember
    resources: list[Resource] = []


@tool()
def character_update(call: Call, args: CharacterUpdateArguments) -> CharacterUpdateResult:
    """Change a character outside an attack or rest: a fall, a trap, poison, a cure, a condition, a Usage Die, Stories.

    Give damage as dice and the server rolls it. At 0 HP a character is Helpless, and only helpless_roll raises them.
    """
    character, game = call.character(args.character_id), call.game
    require_living(character)
    _change_sheet(game, character, args)
    if args.join_combat:
        join_party_in_fight(game, character)
    change = args.apply_to(call, character, poison=args.poison)
    for condition in args.add_conditions:
        gain_condition(game, character, ConditionId(condition))
    if args.dies:
        slay(game, character)
    summary = (
        f"{character.name} regains no HP." if change.healed == 0 and not game.facts else _lead(call, character.name)
    )
    return CharacterUpdateResult(
        summary=summary,
        character=call.audience.member(call.live, character),
        resources=character.resources if args.set_resources else [],
        applied_damage=change.damage,
        healed=change.healed,
        **TurnReport.fields_after(call),
    )


def _change_sheet(game: Game, character: Character, args: CharacterUpdateArguments) -> None:
    for reference in args.remove_conditions:
        end_condition(game, character, reference)
    for reference in args.remove_resources:
        remove_resource(game, character, reference)
    for setting in args.set_resources:
        reference = setting.id or setting.name or ""
        set_resource(game, character, reference=reference, name=setting.name, die=setting.die, max_die=setting.max_die)
    for reference in args.remove_powers:
        release(game, character, find_ability(reference, character).id)
    for power in [find_ability(reference) for reference in args.add_powers]:
        grant(game, character, power.id)
    award_stories(game, character, args.stories_delta)
    learn_languages(game, character, args.add_languages)


def _lead(call: Call, name: str) -> str:
    """The first thing that happened serves as the summary."""
    if not call.game.facts:
        raise BadArgument("nothing_to_change", f"This call changes nothing about {name}.", "Say what changes.")
    return call.game.facts.pop(0)


class RestArguments(Rolling, Explained):
    character_ids: list[Id]
    rest_type: RestType
    safe_environment: bool = Field(False, description="True only if the party has secured a safe place.")


class RestResult(Result):
    rested: list[Recovery]
    time: str


@tool()
def rest(call: Call, args: RestArguments) -> RestResult:
    """Call this for every rest declared, even one you expect to be refused, and tell its answer in the fiction. The
    time passes by itself.

    short: an hour, once a day, for half CON in HP. long: six hours in a safe place (a camp in the wild is not one),
    for all HP and the Doom die.
    """
    characters = call.characters(args.character_ids)
    rested = take_rest(
        call.game, characters, args.rest_type, safe=args.safe_environment, in_nature="natural" in call.live.place.tags
    )
    return RestResult(
        summary=f"A {args.rest_type} rest for {', '.join(each.name for each in characters)}.",
        rested=rested,
        time=describe_time(call.game.minutes),
    )


class HelplessRollArguments(Rolling, Explained):
    character_id: Id
    carer_id: Id | None = Field(None, description="A Surgeon who tends them first.")


class HelplessRollResult(Result):
    outcome: str
    character: PartyMember


@tool()
def helpless_roll(call: Call, args: HelplessRollArguments) -> HelplessRollResult:
    """Decide the fate of a character at 0 HP, once the fight is over or they are carried to safety.

    A 6 on the d6 is death. Anything else leaves its mark and brings them round with d4 HP.
    """
    character = call.character(args.character_id)
    roll = roll_helpless(call.game, character, call.character(args.carer_id) if args.carer_id else None)
    return HelplessRollResult(
        summary=f"{character.name} faces the Helpless table: {roll.outcome}.",
        outcome=roll.outcome,
        character=call.audience.member(call.live, character),
    )
