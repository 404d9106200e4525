"""The game's closed vocabularies."""

from enum import StrEnum


class Attribute(StrEnum):
    STR = "STR"
    DEX = "DEX"
    CON = "CON"
    INT = "INT"
    WIS = "WIS"
    CHA = "CHA"

    @property
    def full_name(self) -> str:
        return _ATTRIBUTE_NAMES[self]


_ATTRIBUTE_NAMES = dict(
    zip(Attribute, ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"), strict=True)
)


class Die(StrEnum):
    """A grade of Usage Die, from largest to spent."""

    D20 = "d20"
    D12 = "d12"
    D10 = "d10"
    D8 = "d8"
    D6 = "d6"
    D4 = "d4"
    DEPLETED = "depleted"

    @property
    def sides(self) -> int:
        return 0 if self is Die.DEPLETED else int(self[1:])

    def smaller(self) -> "Die":
        return next((die for die in Die if die.sides < self.sides), Die.DEPLETED)


class Band(StrEnum):
    """How far an NPC is from the whole party."""

    CLOSE = "close"
    NEARBY = "nearby"
    FAR_AWAY = "far_away"
    DISTANT = "distant"

    @property
    def moves_away(self) -> int:
        return list(Band).index(self)

    @property
    def label(self) -> str:
        return self.replace("_", " ")

    def shifted(self, steps: int) -> "Band":
        return list(Band)[min(max(self.moves_away + steps, 0), len(Band) - 1)]


class Armour(StrEnum):
    NONE = "none"
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"


class Outcome(StrEnum):
    CRITICAL_SUCCESS = "critical_success"
    SUCCESS = "success"
    FAILURE = "failure"
    CRITICAL_FAILURE = "critical_failure"

    @property
    def passed(self) -> bool:
        return self in (Outcome.CRITICAL_SUCCESS, Outcome.SUCCESS)

    @property
    def label(self) -> str:
        return self.replace("_", " ")


class Purpose(StrEnum):
    """What a d20 test is for."""

    TEST = "test"
    INITIATIVE = "initiative"
    MELEE = "melee attack"
    RANGED = "ranged attack"
    PARRY = "parry"
    DODGE = "dodge"


class Action(StrEnum):
    ATTACK = "attack"
    MOVE = "move"
    TEST = "test"


class RestType(StrEnum):
    SHORT = "short"
    LONG = "long"


class CharacterStatus(StrEnum):
    OK = "ok"
    HELPLESS = "helpless"
    DEAD = "dead"


class NpcStatus(StrEnum):
    ALIVE = "alive"
    DEAD = "dead"
    FLED = "fled"
    CAPTURED = "captured"


class ConditionId(StrEnum):
    DOOMED = "doomed"
    IMPAIRED = "impaired"
    INJURED = "injured"
    ONGOING_DAMAGE = "ongoing_damage"
