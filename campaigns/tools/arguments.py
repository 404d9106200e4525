"""The pieces from which tools' arguments are built."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, field_validator

from campaigns.models.campaign import MAX_NAME_LENGTH
from campaigns.roles import GM_ONLY, MACHINES, REFEREES, Roles
from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.state import Stakes

MAX_LINE_LENGTH = 2_000
MAX_PROSE_LENGTH = 20_000


@dataclass(frozen=True)
class Only:
    """Marks an argument that no other role is offered or allowed."""

    roles: Roles


@dataclass(frozen=True)
class RequiredOf:
    """Marks an optional argument that these roles must give."""

    roles: Roles


def one_of(values: Iterable[str]) -> Any:
    """An enum whose values are data. The step that reads loose input enforces it."""
    return Field(json_schema_extra={"enum": list(values)})


def _one_line(text: str) -> str:
    return " ".join(text.split())


Id = Annotated[str, Field(min_length=1, max_length=200)]
Name = Annotated[str, Field(min_length=1, max_length=MAX_NAME_LENGTH - 10), AfterValidator(_one_line)]
Line = Annotated[str, Field(min_length=1, max_length=MAX_LINE_LENGTH)]
Prose = Annotated[str, Field(min_length=1, max_length=MAX_PROSE_LENGTH)]
Level = Annotated[int, Field(ge=1, le=10)]
OpponentLevel = Annotated[
    Level | None,
    BeforeValidator(lambda level: level or None),
    Field(description="An opposing creature's level, for Threat Level."),
]
RefereeFlag = Annotated[bool, Only(REFEREES)]


class Part(BaseModel):
    """An object within a tool's arguments."""

    model_config = ConfigDict(extra="forbid", frozen=True)


class Arguments(Part):
    def prose(self) -> list[str]:
        """The caller's own words, which the feed shows to players unless the call is secret."""
        return []


class Rolling(Arguments):
    """For any tool that may roll a die, even by opening someone's turn."""

    faces: Annotated[Line | None, Only(GM_ONLY)] = Field(
        None, description='Dice rolled by hand, in draw order: "17,3".'
    )

    @field_validator("faces")
    @classmethod
    def _whole_numbers(cls, faces: str) -> str:
        values = re.findall(r"[^\s,]+", faces.removeprefix("[").removesuffix("]"))
        if not values or not all(value.isdecimal() and len(value) < 8 for value in values):
            raise ValueError('give whole numbers with commas between, like "17,3"')
        return ",".join(values)

    @property
    def face_values(self) -> list[int]:
        return [int(face) for face in self.faces.split(",")] if self.faces else []


class Explained(Arguments):
    reason: Line | None = Field(None, description="Players read it.")

    def prose(self) -> list[str]:
        return [self.reason] if self.reason else []


class Justified(Explained):
    reason: Annotated[Line | None, RequiredOf(MACHINES)] = Field(None, description="Players read it.")


class Edged(Arguments):
    advantage: RefereeFlag = False
    disadvantage: bool = False

    @property
    def edge(self) -> Edge:
        return Edge.of(self.advantage, self.disadvantage)


class Staked(Arguments):
    stakes_success: Annotated[Line | None, Only(REFEREES)] = None
    stakes_failure: Annotated[Line | None, Only(REFEREES)] = None
    stakes_hidden: Annotated[Line | None, Only(REFEREES)] = Field(None, description="Never shown to players.")

    @property
    def stakes(self) -> Stakes:
        return Stakes(self.stakes_success or "", self.stakes_failure or "", self.stakes_hidden or "")


class AlwaysStaked(Staked):
    stakes_success: Annotated[Line | None, Only(REFEREES), RequiredOf(MACHINES)] = None
    stakes_failure: Annotated[Line | None, Only(REFEREES), RequiredOf(MACHINES)] = None
