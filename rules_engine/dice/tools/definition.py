from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar, get_args, get_type_hints

from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

from rules_engine.calls.arguments import Arguments, Rolling
from rules_engine.calls.signature import Signature, describe
from rules_engine.dice.source import Dice
from rules_engine.dice.throw import Throw, shortened
from rules_engine.refusal import Refusal

T = TypeVar("T")

Label = Annotated[str | None, Field(max_length=1_000)]
Omittable = Annotated[T | None, Field(exclude_if=lambda value: value is None)]
"""A result field that is left out, where a plain optional one is sent as null."""


class DiceArguments(Rolling):
    model_config = ConfigDict(alias_generator=to_camel)


class Report(BaseModel):
    # Each is built on first use, so that the stand-alone server does not wait for every game's as it starts.
    model_config = ConfigDict(
        alias_generator=to_camel, validate_by_name=True, serialize_by_alias=True, defer_build=True
    )


R = TypeVar("R", bound=Report, covariant=True)


@dataclass(frozen=True)
class Answer(Generic[R]):
    report: R
    headline: str
    """What was rolled and how it fell, to follow "Ysolde rolls"."""
    throws: Callable[[], list[Throw]] = list
    """The dice for a feed. Only a campaign has one, so they are made on demand."""


@dataclass(frozen=True)
class DiceTool(Signature):
    result: type[Report]
    run: Callable[[Any, Dice], Answer[Report]]

    @property
    def rolls(self) -> bool:
        return issubclass(self.arguments, Rolling)


def dice_tool(run: Callable[[Any, Dice], Answer[Report]], guide: str = "") -> DiceTool:
    """Define `name(args: SomeArguments, dice) -> Answer[SomeReport]`. Its docstring is what a model reads."""
    hints = get_type_hints(run)
    arguments: type[Arguments] = hints["args"]
    return DiceTool(run.__name__, f"{describe(run)}\n{guide}".strip(), arguments, get_args(hints["return"])[0], run)


def failure(refusal: Refusal) -> dict[str, Any]:
    return {"success": False, "error": " ".join([refusal.message, *refusal.next_steps])}


def headline(what: str, label: str | None, result: str, *, target: int | None = None, success: bool = True) -> str:
    verdict = "" if target is None else f" against {target}, a {'success' if success else 'failure'}"
    aside = f" ({shortened(' '.join(label.split()))})" if label else ""
    return f"{shortened(what)}{aside}: {result}{verdict}"
