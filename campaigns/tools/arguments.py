"""The pieces from which tools' arguments are built."""

from collections.abc import Iterable
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from campaigns.models.campaign import MAX_TYPED_NAME_LENGTH
from campaigns.roles import MACHINES, REFEREES
from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.state import Stakes
from rules_engine.calls.arguments import SECRET, UNHEARD, Arguments, Only, RequiredOf

MAX_LINE_LENGTH = 2_000
MAX_PROSE_LENGTH = 20_000


def one_of(values: Iterable[str]) -> Any:
    """An enum whose values are data. The step that reads loose input enforces it."""
    return Field(json_schema_extra={"enum": list(values)})


def _one_line(text: str) -> str:
    return " ".join(text.split())


Id = Annotated[str, Field(min_length=1, max_length=200), UNHEARD]
"""Only ever looked up. For text that is kept, use `Name`."""
Name = Annotated[str, Field(min_length=1, max_length=MAX_TYPED_NAME_LENGTH), AfterValidator(_one_line)]
Line = Annotated[str, Field(min_length=1, max_length=MAX_LINE_LENGTH)]
Prose = Annotated[str, Field(min_length=1, max_length=MAX_PROSE_LENGTH)]
Level = Annotated[int, Field(ge=1, le=10)]
ThreatLevel = Annotated[Level | None, BeforeValidator(lambda level: level or None)]
OpponentLevel = Annotated[ThreatLevel, Field(description="An opposing creature's level, for Threat Level.")]
RefereeFlag = Annotated[bool, Only(REFEREES)]


class Explained(Arguments):
    reason: Line | None = Field(None, description="Players read it.")

    def prose(self) -> list[str]:
        return [self.reason] if self.reason else []


class Justified(Explained):
    reason: Annotated[Line | None, RequiredOf(MACHINES)] = Field(None, description="Players read it.")


class Concealable(Arguments):
    secret: RefereeFlag = Field(False, description="Hides the roll from players.")

    def behind_the_screen(self) -> bool:
        return self.secret


class Edged(Arguments):
    advantage: RefereeFlag = False
    disadvantage: bool = False

    @property
    def edge(self) -> Edge:
        return Edge.of(self.advantage, self.disadvantage)


class Staked(Arguments):
    stakes_success: Annotated[Line | None, Only(REFEREES)] = None
    stakes_failure: Annotated[Line | None, Only(REFEREES)] = None
    stakes_hidden: Annotated[Line | None, Only(REFEREES), SECRET] = Field(None, description="Never shown to players.")

    @property
    def stakes(self) -> Stakes:
        return Stakes(self.stakes_success or "", self.stakes_failure or "", self.stakes_hidden or "")


class AlwaysStaked(Staked):
    stakes_success: Annotated[Line | None, Only(REFEREES), RequiredOf(MACHINES)] = None
    stakes_failure: Annotated[Line | None, Only(REFEREES), RequiredOf(MACHINES)] = None
