"""What the rules remember between calls. A field added later needs a default, so that stored games still load."""

from dataclasses import dataclass, field

from rules_engine.black_sword.terms import (
    Action,
    Armour,
    Attribute,
    Band,
    CharacterStatus,
    ConditionId,
    Die,
    NpcStatus,
)

TOP_LEVEL = 10
UNSEEN = "An unseen foe"


@dataclass(slots=True)
class Condition:
    id: ConditionId
    die: Die | None = None


@dataclass(slots=True)
class Resource:
    id: str
    name: str
    die: Die
    max_die: Die


@dataclass(slots=True, kw_only=True)
class Creature:
    id: str
    name: str
    level: int = 1
    hp: int
    hp_max: int
    armour: Armour = Armour.NONE
    conditions: list[Condition] = field(default_factory=list)

    @property
    def known_as(self) -> str:
        """The name to use in any sentence that a player may read."""
        return self.name

    def condition(self, condition_id: ConditionId) -> Condition | None:
        return next((condition for condition in self.conditions if condition.id is condition_id), None)

    def shed(self, condition_id: ConditionId) -> None:
        self.conditions = [condition for condition in self.conditions if condition.id is not condition_id]


@dataclass(slots=True, kw_only=True)
class Character(Creature):
    origin: str
    backgrounds: list[str]
    strength: int
    dexterity: int
    constitution: int
    intelligence: int
    wisdom: int
    charisma: int
    status: CharacterStatus = CharacterStatus.OK
    doom_die: Die = Die.D6
    stories: int = 0
    story_titles: list[str] = field(default_factory=list)
    gifts: list[str] = field(default_factory=list)
    languages: list[str] = field(default_factory=list)
    coins: int = 0
    shield: bool = False
    weapons: list[str] = field(default_factory=list)
    equipment: list[str] = field(default_factory=list)
    resources: list[Resource] = field(default_factory=list)
    scars: int = 0
    last_short_rest_day: int | None = None

    @property
    def standing(self) -> bool:
        return self.status is CharacterStatus.OK

    @property
    def doomed(self) -> bool:
        return self.doom_die is Die.DEPLETED

    @property
    def doom_max(self) -> Die:
        return Die.D8 if self.level == TOP_LEVEL else Die.D6

    @property
    def all_conditions(self) -> list[Condition]:
        """Doomed is read off the die and never stored, so the two cannot disagree."""
        return [Condition(ConditionId.DOOMED), *self.conditions] if self.doomed else self.conditions

    @property
    def traits(self) -> set[str]:
        """The id of everything that can lend this character an effect."""
        return {*self.backgrounds, *self.gifts, *(condition.id for condition in self.all_conditions)}

    def score(self, attribute: Attribute) -> int:
        return int(getattr(self, attribute.full_name))

    def adjust(self, attribute: Attribute, by: int) -> None:
        setattr(self, attribute.full_name, max(1, self.score(attribute) + by))


@dataclass(slots=True, kw_only=True)
class Npc(Creature):
    damage: int
    status: NpcStatus = NpcStatus.ALIVE
    hidden: bool = False
    motive: str = ""
    actions: list[str] = field(default_factory=list)

    @property
    def standing(self) -> bool:
        return self.status is NpcStatus.ALIVE

    @property
    def known_as(self) -> str:
        return UNSEEN if self.hidden else self.name


@dataclass(frozen=True, slots=True)
class Stakes:
    """What a roll will change in the story, declared before it is made."""

    success: str = ""
    failure: str = ""
    hidden: str = ""

    def __bool__(self) -> bool:
        return bool(self.success or self.failure or self.hidden)


@dataclass(slots=True)
class Turn:
    actor: str
    actions_max: int
    actions: list[Action] = field(default_factory=list)
    victims: list[str] = field(default_factory=list)
    """Who has already defended against this turn's area attack."""

    @property
    def actions_left(self) -> int:
        return self.actions_max - len(self.actions)


@dataclass(slots=True, kw_only=True)
class Fight:
    order: list[str]
    ranges: dict[str, Band]
    """One band for every NPC in the fight."""
    turn: Turn
    round: int = 1
    first_turn_actions: dict[str, int] = field(default_factory=dict)
    carried_clear: list[str] = field(default_factory=list)
    stakes: Stakes = Stakes()
