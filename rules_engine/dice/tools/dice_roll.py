from contextlib import suppress
from typing import Annotated, Any

from pydantic import Field

from rules_engine.calls.arguments import VERBATIM
from rules_engine.dice import fate
from rules_engine.dice.notation.bounds import leaf_bounds
from rules_engine.dice.notation.errors import NotationError
from rules_engine.dice.notation.parser import parse
from rules_engine.dice.notation.rolling import Rolled, RolledTerm, roll_expression
from rules_engine.dice.numeric import Keep, NumericDie
from rules_engine.dice.source import Dice
from rules_engine.dice.tools.definition import Answer, DiceArguments, Omittable, Report, dice_tool, headline

# Offsets in an error count from the text as it was sent.
ExpressionText = Annotated[str, Field(json_schema_extra=VERBATIM)]
Dc = Annotated[int | None, Field(description="The total to reach.")]


class DiceRollArguments(DiceArguments):
    expression: ExpressionText
    dc: Dc = None


class TermReport(Report):
    notation: str
    sides: int
    count: int
    keep: Keep | None
    rolls: list[NumericDie]
    kept: list[NumericDie]
    dropped: list[NumericDie]
    subtotal: int


class FateReport(Report):
    ladder: Omittable[str] = None
    shifts: Omittable[int] = None
    outcome: Omittable[str] = None


class DiceRollReport(Report):
    success: bool
    expression: str
    label: Omittable[str] = None
    terms: list[TermReport]
    total: int
    dc: Omittable[int] = None
    fate: Omittable[FateReport] = None
    notes: Omittable[list[str]] = None


@dice_tool
def dice_roll(args: DiceRollArguments, dice: Dice) -> Answer[DiceRollReport]:
    """Roll dice notation: 2d6+3, (1d6+2)*3, d%, 4d6kh3 (keep the highest 3; also kl, dh, dl), 1d10! (explode; !9,10 on
    those faces), 3d6r1 (reroll 1s once), 6d10>=8 (count), 1d20+5 adv or dis, 4dF. Words after it are a label.

    success is total >= dc. d20 games: 10 easy, 15 medium, 20 hard, 25 very hard. Fate: 0 Mediocre, 2 Fair, 4 Great.

    Example: 2d20kh1+5 is advantage. Showing 17 and 8 it totals 22, which beats dc 15.
    """
    rolled = roll_expression(parse(args.expression), dice)
    report = DiceRollReport(
        success=args.dc is None or rolled.total >= args.dc,
        expression=args.expression,
        label=rolled.expression.label,
        terms=[_term(each) for each in rolled.terms],
        total=rolled.total,
        dc=args.dc,
        fate=_fate(rolled, args.dc),
        notes=[
            f"No die of {each.term} can count. To test the total instead, pass dc."
            for each in rolled.terms
            if each.term.threshold and not leaf_bounds(each.term).most
        ]
        or None,
    )
    reading = f" ({report.fate.ladder})" if report.fate and report.fate.ladder else ""
    line = headline(rolled.notation(), report.label, f"{rolled.total}{reading}", target=args.dc, success=report.success)
    return Answer(report, line, rolled.throws)


def label_in(arguments: dict[str, Any]) -> str:
    """The label of a logged call of any dice tool, without reading its result."""
    if "expression" in arguments:
        with suppress(NotationError):  # The entry may have been imported from another version.
            return parse(str(arguments["expression"])).label or ""
    return str(arguments.get("label", ""))


def _term(rolled: RolledTerm) -> TermReport:
    return TermReport(
        notation=str(rolled.term),
        sides=rolled.term.sides,
        count=rolled.term.count,
        keep=rolled.term.keep,
        rolls=rolled.dice,
        kept=[rolled.dice[position] for position in rolled.kept],
        dropped=[rolled.dice[position] for position in rolled.dropped],
        subtotal=rolled.subtotal,
    )


def _fate(rolled: Rolled, opposition: int | None) -> FateReport | None:
    if not any(each.term.fate for each in rolled.terms):
        return None
    rung = fate.ladder(rolled.total)
    if opposition is None:
        return FateReport(ladder=rung) if rung else None
    shifts = rolled.total - opposition
    return FateReport(ladder=rung, shifts=shifts, outcome=fate.outcome(shifts))
