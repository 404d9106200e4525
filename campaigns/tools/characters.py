"""Making characters, reading them and raising their level."""

from typing import Annotated

from pydantic import Field

from campaigns.audiences.shapes import Shape, Sheet
from campaigns.calls import ids
from campaigns.calls.call import Call
from campaigns.limits.allowances import MAX_LIVING_CHARACTERS
from campaigns.models import Player
from campaigns.roles import EVERYONE, REFEREES, Role
from campaigns.tools.arguments import Id, Name, one_of
from campaigns.tools.registry import tool
from campaigns.tools.results import Result
from rules_engine.black_sword import creation
from rules_engine.black_sword.abilities.catalogue import ABILITIES
from rules_engine.black_sword.advancement import advance, describe_benefit, may_advance
from rules_engine.black_sword.tables import BACKGROUNDS, COMMON_LANGUAGE, GIFTS, LANGUAGES, ORIGINS, PROTECTION
from rules_engine.black_sword.terms import Armour, Attribute, CharacterStatus, Pact
from rules_engine.calls.arguments import Arguments, Only, Rolling
from rules_engine.refusal import Refusal

OriginId = Annotated[str, one_of(ORIGINS)]
Language = Annotated[str, one_of(LANGUAGES)]


class CharacterSheetArguments(Arguments):
    character_id: Id


class SheetResult(Result):
    sheet: Sheet


@tool(roles=EVERYONE, writes=False)
def character_sheet(call: Call, args: CharacterSheetArguments) -> SheetResult:
    """One character in full: attributes, gear, resources, conditions and abilities. Never go by memory."""
    character = call.character(args.character_id)
    return SheetResult(
        summary=f"{character.name}, level {character.level}.", sheet=call.audience.sheet(call.live, character)
    )


class BackgroundOption(Shape):
    id: str
    name: str
    attribute_bonus: Attribute
    feature: str
    unique: bool | None = None


class OriginOption(Shape):
    id: str
    name: str
    starting_coins: int
    languages: list[str]
    starting_weapons: list[str]
    two_handed_weapons: list[str]
    backgrounds: list[BackgroundOption]


class GiftOption(Shape):
    id: str
    patron: str
    feature: str


class CharacterOptionsResult(Result):
    origins: list[OriginOption]
    armour_categories: dict[Armour, int] = Field(description="How much each takes off a blow.")
    constraints: list[str]
    gifts: list[GiftOption]
    powers: dict[Pact, list[str]] = Field(description="What there is to pick. rules_lookup describes each.")


@tool(roles=EVERYONE, writes=False)
def character_options(call: Call, args: Arguments) -> CharacterOptionsResult:
    """Every legal origin, background, language, armour and Gift. Offer players these, never ones from memory."""
    return CharacterOptionsResult(
        summary=f"{len(ORIGINS)} origins, {len(BACKGROUNDS)} backgrounds and {len(GIFTS)} Gifts.",
        next_step="Let the player choose, then call character_create. A seated player can do it on their phone.",
        origins=[_origin_option(key) for key in ORIGINS],
        armour_categories=PROTECTION,
        constraints=[
            f"Choose {creation.BACKGROUND_COUNT} different backgrounds: at least {creation.MIN_FROM_ORIGIN} of your "
            f"origin, and at most {creation.MAX_UNIQUE} unique.",
            f"You speak {COMMON_LANGUAGE} and one of your origin's languages, by default the first.",
            "Name your weapons, or leave them to two rolls of a d10, where 10 gives nothing.",
            "A new character pays nothing for armour or a shield.",
            "Gifts come at levels 3, 5, 7 and 9.",
        ],
        powers={
            pact: [each.key for each in ABILITIES.values() if each.pact is pact]
            for pact in Pact
            if pact is not Pact.SPELL
        },
        gifts=[GiftOption(id=key, patron=gift.patron, feature=gift.feature) for key, gift in GIFTS.items()],
    )


def _origin_option(origin_id: str) -> OriginOption:
    origin = ORIGINS[origin_id]
    return OriginOption(
        id=origin_id,
        name=origin.name,
        starting_coins=origin.coins,
        languages=list(origin.languages),
        starting_weapons=list(origin.weapons),
        two_handed_weapons=list(origin.two_handed),
        backgrounds=[
            BackgroundOption(
                id=key, name=each.name, attribute_bonus=each.bonus, feature=each.feature, unique=each.unique or None
            )
            for key, each in BACKGROUNDS.items()
            if each.origin == origin_id
        ],
    )


class CharacterCreateArguments(Rolling):
    name: Name
    origin: OriginId
    backgrounds: list[Annotated[str, one_of(BACKGROUNDS)]]
    weapons: list[Name] = Field([], description="Leave out to roll two.")
    second_weapon_origin: OriginId | None = Field(None, description="Whose table the second weapon is rolled on.")
    language: Language | None = None
    extra_languages: list[Language] = Field([], description="A Diplomat's two.")
    powers: list[Id] = Field([], description="Two demons, spirits, ties or marvels, for a background that gives them.")
    armour: Armour = Armour.NONE
    shield: bool = False
    discord_user_id: Annotated[Name | None, Only(REFEREES)] = None
    ready_made: Annotated[bool, Only(frozenset({Role.GM}))] = Field(False, description="Waits for a player.")


class CharacterCreateResult(SheetResult):
    character_id: str


@tool(roles=EVERYONE)
def character_create(call: Call, args: CharacterCreateArguments) -> CharacterCreateResult:
    """Make a level 1 character; the server rolls the attributes.

    Give three backgrounds from character_options: at least two of the origin's own, and at most one unique.
    """
    require_no_character(call)
    if len(call.game.party) >= MAX_LIVING_CHARACTERS:
        limit = f"A campaign has at most {MAX_LIVING_CHARACTERS} living characters."
        raise Refusal("limit_reached", limit, "Take up one who exists, or have the GM delete some in the admin.")
    if namesakes := [each.id for each in call.game.party.values() if each.name == args.name and each.hp]:
        call.game.warn(f"There is already a living {args.name}: {namesakes[0]}. This is a second one.")
    concept = creation.Concept(**args.model_dump(exclude={"faces", "discord_user_id", "ready_made"}))
    character = creation.create_character(call.game, ids.new_cast_id(call.campaign, args.name), concept)
    row = call.live.add_character(
        call.changes, character, discord_user_id=args.discord_user_id or "", ready_made=args.ready_made
    )
    if call.caller.player_id:
        call.changes.update(Player.objects.get(pk=call.caller.player_id), character_id=row.pk)
    backgrounds = ", ".join(BACKGROUNDS[key].name for key in character.backgrounds)
    arrives = "waits for a player" if args.ready_made else "joins the party"
    return CharacterCreateResult(
        summary=f"{character.name} {arrives}: {ORIGINS[character.origin].name}; {backgrounds}.",
        character_id=character.id,
        sheet=call.audience.sheet(call.live, character),
    )


def require_no_character(call: Call) -> None:
    if (own := call.own_character()) and own.status is not CharacterStatus.DEAD:
        raise Refusal("already_has_character", f"You already play {own.name}.", "Read them with character_sheet.")


class CharacterAdvanceArguments(Arguments):
    character_id: Id
    attribute_increases: list[Attribute] = []
    gift_id: Annotated[str, one_of(GIFTS)] | None = None


@tool(roles=EVERYONE)
def character_advance(call: Call, args: CharacterAdvanceArguments) -> SheetResult:
    """Raise a character who has earned it (can_advance) by one level, outside a fight.

    New level 2 or 6: one attribute. 4 or 8: two different ones. 3, 5, 7 or 9: a Gift. 10: no choice.
    """
    character = call.controlled(args.character_id)
    advance(call.game, character, args.attribute_increases, args.gift_id)
    result = SheetResult(
        summary=f"{character.name} reaches level {character.level}.", sheet=call.audience.sheet(call.live, character)
    )
    if may_advance(call.game, character):
        result.next_step = f"Call character_advance again, for {describe_benefit(character.level + 1)}."
    return result
