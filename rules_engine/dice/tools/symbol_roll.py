from functools import partial
from typing import Any

from pydantic import ConfigDict, Field, create_model

from rules_engine.dice.refusals import bad_roll
from rules_engine.dice.source import Dice
from rules_engine.dice.symbols import TABLES, SymbolSystem, load_systems
from rules_engine.dice.throw import Throw
from rules_engine.dice.tools.definition import Answer, DiceArguments, Label, Omittable, Report, dice_tool, headline

MAX_OF_ONE_KIND = 20

SYSTEMS = load_systems(TABLES / "systems")

_COUNTS: dict[str, Any] = {
    name: (int, Field(0, ge=0, le=MAX_OF_ONE_KIND, alias=name)) for system in SYSTEMS for name in system.dice
}
_Counts: Any = create_model("Counts", __base__=DiceArguments, **_COUNTS)


class SymbolRollArguments(_Counts):
    label: Label = None


class SymbolDieReport(Report):
    type: str
    face: int
    symbols: list[str]


class SymbolRollReport(Report):
    """Also holds each of the system's totals, such as netSuccesses."""

    model_config = ConfigDict(extra="allow")

    success: bool
    label: Omittable[str] = None
    system: str
    dice: list[SymbolDieReport]


@partial(dice_tool, guide="\n".join(f"{system.name}: {system.guide}" for system in SYSTEMS))
def symbol_roll(args: SymbolRollArguments, dice: Dice) -> Answer[SymbolRollReport]:
    """Roll a pool of symbol dice, given a count of each kind, and cancel the symbols."""
    pool = {name: count for name in _COUNTS if (count := getattr(args, name))}
    system = _system_of(pool)
    faces = [system.roll(name, dice) for name, count in pool.items() for _ in range(count)]
    totals = system.tally(faces)
    judged = system.is_a_check(pool)
    report = SymbolRollReport(
        success=not judged or totals[system.succeeds_on or ""] >= 1,
        label=args.label,
        system=system.name,
        dice=[SymbolDieReport(type=face.name, face=face.face, symbols=face.symbols) for face in faces],
        **totals,
    )
    result = system.read(totals)
    if judged:
        result = f"{'success' if report.success else 'failure'} ({result})"
    what = ", ".join(f"{count} {name}" for name, count in pool.items())
    return Answer(
        report, headline(what, args.label, result), lambda: [Throw(system.name, [face.shown() for face in faces])]
    )


def _system_of(pool: dict[str, int]) -> SymbolSystem:
    if not pool:
        raise bad_roll(f"The pool is empty: give a count for at least one of {', '.join(_COUNTS)}")
    for system in SYSTEMS:
        if pool.keys() <= system.dice.keys():
            return system
    raise bad_roll(f"These dice belong to different games: {', '.join(pool)}")
