"""The rules' plain numbers and lists."""

import tomllib
from importlib.resources import files
from typing import Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, TypeAdapter

from rules_engine.black_sword.terms import Armour, Attribute

CREDIT = (
    "The rules come from the Black Sword Hack Ultimate Chaos Edition SRD v1.0.2 (https://blackswordhack.github.io/) "
    'by Alexandre "Kobayashi" Jeannette, published by The Merry Mushmen, and are used under CC BY 4.0 '
    "(https://creativecommons.org/licenses/by/4.0/), without warranty. Doomtable rewords them, stores them as data "
    "and alters some so that a server can run them. Neither author nor publisher endorses it."
)


class Entry(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    name: str


class Origin(Entry):
    coins: int
    languages: tuple[str, ...]
    weapons: tuple[str, ...]
    two_handed: tuple[str, ...]


class Background(Entry):
    origin: str
    bonus: Attribute
    feature: str
    unique: bool = False
    extra_languages: int = 0


class Gift(Entry):
    patron: Literal["balance", "chaos", "law"]
    feature: str


E = TypeVar("E", bound=Entry)


def _load(name: str, table: TypeAdapter[dict[str, E]]) -> dict[str, E]:
    return table.validate_python(tomllib.loads((files(__package__) / "data" / f"{name}.toml").read_text("utf-8")))


ORIGINS = _load("origins", TypeAdapter(dict[str, Origin]))
BACKGROUNDS = _load("backgrounds", TypeAdapter(dict[str, Background]))
GIFTS = _load("gifts", TypeAdapter(dict[str, Gift]))

COMMON_LANGUAGE = "thyrenian"
LANGUAGES = sorted({language for origin in ORIGINS.values() for language in origin.languages})

SCORE_BY_2D6 = {2: 8, 3: 8, 4: 9, 5: 9, 6: 10, 7: 10, 8: 11, 9: 11, 10: 12, 11: 12, 12: 13}

PROTECTION = {Armour.NONE: 0, Armour.LIGHT: 1, Armour.MEDIUM: 2, Armour.HEAVY: 3}
NPC_ARMOUR_HP = {Armour.NONE: 0, Armour.LIGHT: 2, Armour.MEDIUM: 3, Armour.HEAVY: 4}


class LevelBenefit(NamedTuple):
    hp: int = 1
    attributes: int = 0
    gift: bool = False


LEVEL_BENEFITS = {
    2: LevelBenefit(attributes=1),
    3: LevelBenefit(gift=True),
    4: LevelBenefit(attributes=2),
    5: LevelBenefit(gift=True),
    6: LevelBenefit(attributes=1),
    7: LevelBenefit(gift=True),
    8: LevelBenefit(attributes=2),
    9: LevelBenefit(gift=True),
    10: LevelBenefit(hp=0),
}
