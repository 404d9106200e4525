from fractions import Fraction

from pydantic import Field

from rules_engine.calls.arguments import Arguments
from rules_engine.dice.notation.parser import parse
from rules_engine.dice.source import Dice
from rules_engine.dice.tools.definition import Answer, Omittable, Report, dice_tool
from rules_engine.dice.tools.dice_roll import Dc, ExpressionText

UNREADABLE_DENOMINATOR = 10**20


class DiceOddsArguments(Arguments):
    expression: ExpressionText
    dc: Dc = None


class DiceOddsReport(Report):
    success: bool = True
    expression: str
    mean: float
    min: int
    max: int
    dc: Omittable[int] = None
    chance: Omittable[float] = Field(None, description="From 0 to 1.")
    chance_fraction: Omittable[str] = Field(None, description="The same, if it is short enough to read.")
    exact: bool = Field(description="False only where an exploding die was cut off.")
    notes: Omittable[list[str]] = None


@dice_tool
def dice_odds(args: DiceOddsArguments, dice: Dice) -> Answer[DiceOddsReport]:
    """The exact mean and range of any dice_roll expression, and its chance (0 to 1) of reaching dc. Rolls nothing.

    Example: 2d6 with dc 10 has mean 7, range 2 to 12 and chance 1/6.
    """
    # Imported here, so that a server which is never asked for odds does not wait for icepool as it starts.
    from rules_engine.dice.notation.odds import work_out_odds

    odds = work_out_odds(parse(args.expression), args.dc)
    report = DiceOddsReport(
        expression=args.expression,
        mean=float(odds.mean),
        min=odds.bounds.least,
        max=odds.bounds.most,
        dc=args.dc,
        chance=None if odds.chance is None else float(odds.chance),
        chance_fraction=None if odds.cutoffs else _readable(odds.chance),
        exact=not odds.cutoffs,
        notes=[
            f"Each exploding die of {cutoff.term} was cut off after {cutoff.faces} faces. It would roll on with a "
            f"chance of {float(cutoff.chance_beyond):.1e}, which these figures leave out."
            for cutoff in odds.cutoffs
        ]
        or None,
    )
    chance = "" if report.chance is None else f", and reaches {args.dc} with a chance of {report.chance:.1%}"
    return Answer(report, f"The roll averages {report.mean:g}, from {report.min} to {report.max}{chance}")


def _readable(chance: Fraction | None) -> str | None:
    return str(chance) if chance is not None and chance.denominator < UNREADABLE_DENOMINATOR else None
