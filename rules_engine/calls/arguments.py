import re
from collections.abc import Set
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, field_validator

GM = "gm"
"""The role that may pass every argument."""

# Hints for the step that reads loose input. They are not advertised.
VERBATIM: dict[str, Any] = {"x-verbatim": True}
"""Text that is neither trimmed nor, when blank, taken as left out."""
NUMBERS: dict[str, Any] = {"x-numbers": True}
"""Numbers with commas between, which may also come as a list."""

MAX_FACES_LENGTH = 20_000


@dataclass(frozen=True)
class Only:
    """Marks an argument that no other role is offered or allowed."""

    roles: Set[str]


@dataclass(frozen=True)
class RequiredOf:
    """Marks an optional argument that these roles must give."""

    roles: Set[str]


@dataclass(frozen=True)
class Unheard:
    """Marks text that never reaches players. Any other text of a narrator's must not quote a secret."""

    secret: bool = False


UNHEARD = Unheard()
SECRET = Unheard(secret=True)
"""Text that becomes a secret itself."""


@dataclass(frozen=True)
class Reveals:
    """Marks text that makes a secret known by repeating it."""


class Part(BaseModel):
    """An object within a tool's arguments."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    def behind_the_screen(self) -> bool:
        """Whether players are told none of this."""
        return False


class Arguments(Part):
    def prose(self) -> list[str]:
        """The caller's own words, which a campaign's feed shows to players unless the call is secret."""
        return []

    @property
    def face_values(self) -> list[int]:
        """The dice that the caller rolled by hand."""
        return []


class Rolling(Arguments):
    """For any tool that may roll a die, even by opening someone's turn."""

    faces: Annotated[str | None, Only(frozenset({GM}))] = Field(
        None,
        max_length=MAX_FACES_LENGTH,
        description='Dice rolled by hand, in draw order: "17,3".',
        json_schema_extra=NUMBERS,
    )

    @field_validator("faces")
    @classmethod
    def _whole_numbers(cls, faces: str) -> str:
        values = re.findall(r"[^\s,]+", faces)
        if not all(value.isdecimal() and len(value) < 8 for value in values):
            raise ValueError('give whole numbers with commas between, like "17,3"')
        return ",".join(values)

    @property
    def face_values(self) -> list[int]:
        return [int(face) for face in self.faces.split(",")] if self.faces else []
