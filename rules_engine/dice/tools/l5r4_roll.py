from typing import Literal

from pydantic import Field

from rules_engine.calls.arguments import NUMBERS
from rules_engine.dice.numeric import Keep, KeepMode, NumericDie, roll_die
from rules_engine.dice.refusals import bad_roll
from rules_engine.dice.roll_and_keep import SIDES, Pool, exploding_faces, ten_dice_rule
from rules_engine.dice.source import Dice
from rules_engine.dice.throw import Throw
from rules_engine.dice.tools.definition import Answer, DiceArguments, Label, Omittable, Report, dice_tool, headline

RollType = Literal["skill", "trait", "ring", "unskilled", "custom"]

TN_PER_RAISE = 5


class L5r4Arguments(DiceArguments):
    trait: int | None = Field(None, ge=1, le=10)
    skill: int = Field(0, ge=0, le=10)
    rolled: int | None = Field(None, ge=1, le=50, description="A direct pool, in place of trait and skill.")
    kept: int | None = Field(None, ge=1, le=50)
    roll_type: RollType | None = None
    untrained: bool | None = None
    tn: int | None = None
    raises: int = Field(0, ge=0, le=10)
    free_raises: int = Field(0, ge=0, le=10)
    void_ring: int | None = Field(None, ge=1, le=10, description="Caps raises.")
    void_point: bool = Field(False, description="+1k1.")
    emphasis: bool = Field(False, description="Rerolls 1s once.")
    penalty: int = Field(0, description="Added to the TN.")
    roll_bonus: int = Field(0, ge=-10, le=10)
    keep_bonus: int = Field(0, ge=-10, le=10)
    total_bonus: int = 0
    keep_mode: KeepMode = "highest"
    explode_on: str | None = Field(
        None, max_length=200, description='Faces besides 10, such as "9", or "none".', json_schema_extra=NUMBERS
    )
    label: Label = None

    @property
    def trait_alone(self) -> bool:
        return self.rolled is None and self.skill == 0

    @property
    def unskilled(self) -> bool:
        if self.roll_type not in (None, "skill"):
            return self.roll_type == "unskilled"
        return self.trait_alone if self.untrained is None else self.untrained

    @property
    def effective_type(self) -> RollType:
        if self.unskilled:
            return "unskilled"
        return self.roll_type or ("trait" if self.trait_alone else "skill")

    def pool(self) -> Pool:
        if self.rolled is not None:
            base = Pool(self.rolled, self.kept or self.rolled)
        elif self.trait is not None:
            base = Pool(self.trait + (0 if self.unskilled else self.skill), self.trait)
        else:
            raise bad_roll("Give trait, or rolled for a direct pool")
        return base.adjusted(self.roll_bonus, self.keep_bonus, void_point=self.void_point)


class Totals(Report):
    kept_sum: int
    overflow_bonus: int
    total_bonus: int
    penalty: int
    total: int


class Target(Report):
    base: Omittable[int] = None
    raises: int
    effective: int | None


class Raises(Report):
    declared: int
    free: int
    total_effects: int


class L5r4Report(Report):
    success: bool
    label: Omittable[str] = None
    pool: int
    keep_count: int
    pre_cap_pool: Pool
    overflow_bonus: int
    rolled: list[NumericDie]
    kept: list[NumericDie]
    dropped: list[NumericDie]
    untrained: bool
    roll_type: RollType
    keep_mode: KeepMode
    totals: Totals
    tn: Target
    raises: Raises
    would_succeed_without_raises: Omittable[Literal[True]] = None
    notes: list[str]


@dice_tool
def l5r4_roll(args: L5r4Arguments, dice: Dice) -> Answer[L5r4Report]:
    """Legend of the Five Rings 4e: roll trait + skill d10s and keep trait. 10s explode, and the Ten Dice Rule applies.
    Skill 0 is unskilled (no explosions or raises) unless rollType is trait or ring. For damage or initiative give
    rolled and kept: Insight Rank 1 with Reflexes 4 is 5k4.

    TN: 5 trivial, 10 easy, 15 average, 20 difficult, 25 very hard, 30 extreme, 40 near impossible; each raise adds 5.
    Wound penalty: Nicked 3, Grazed 5, Hurt 10, Injured 15, Crippled 20, Down 40.

    Example: Agility 3, Kenjutsu 4 and a Void Point is 8k4; at tn 20 with one raise, it needs 25.
    """
    asked, explodes_on = args.pool(), exploding_faces(args.explode_on)
    _check_raises(args)
    pool, overflow = ten_dice_rule(asked)
    if args.unskilled:
        explodes_on = frozenset()
    reroll = int(args.emphasis and not args.unskilled)
    rolled = [roll_die(dice, SIDES, reroll_up_to=reroll, explodes_on=explodes_on) for _ in range(pool.rolled)]
    ranking = Keep(args.keep_mode, pool.kept).rank(rolled)
    kept = [rolled[position] for position in ranking[: pool.kept]]
    kept_sum = sum(die.final for die in kept)
    total = kept_sum + overflow + args.total_bonus

    target = None if args.tn is None else args.tn + args.penalty + TN_PER_RAISE * args.raises
    success = target is None or total >= target
    undone_by_raises = target is not None and not success and total >= target - TN_PER_RAISE * args.raises
    free = 0 if args.unskilled else args.free_raises
    report = L5r4Report(
        success=success,
        label=args.label,
        pool=pool.rolled,
        keep_count=pool.kept,
        pre_cap_pool=asked,
        overflow_bonus=overflow,
        rolled=rolled,
        kept=kept,
        dropped=[rolled[position] for position in ranking[pool.kept :]],
        untrained=args.unskilled,
        roll_type=args.effective_type,
        keep_mode=args.keep_mode,
        totals=Totals(
            kept_sum=kept_sum, overflow_bonus=overflow, total_bonus=args.total_bonus, penalty=args.penalty, total=total
        ),
        tn=Target(base=args.tn, raises=args.raises, effective=target),
        raises=Raises(declared=args.raises, free=free, total_effects=args.raises + free),
        would_succeed_without_raises=undone_by_raises or None,
        notes=[],
    )
    report.notes = [*_what_happened(args, report, explodes_on), *_what_did_nothing(args)]

    def throws() -> list[Throw]:
        shown = [die.shown(SIDES, kept=position in ranking[: pool.kept]) for position, die in enumerate(rolled)]
        working = f"{kept_sum} {'+' if total > kept_sum else '-'} {abs(total - kept_sum)} = {total}"
        return [Throw(str(pool), shown, str(total) if total == kept_sum else working)]

    return Answer(report, headline(str(asked), args.label, str(total), target=target, success=success), throws)


def _check_raises(args: L5r4Arguments) -> None:
    if args.raises and args.unskilled:
        raise bad_roll("An unskilled roll allows no raises; for a Trait or Ring roll, set rollType")
    if args.void_ring is not None and args.raises > args.void_ring:
        raise bad_roll(f"raises is {args.raises}, but a voidRing of {args.void_ring} allows no more than that")


def _what_happened(args: L5r4Arguments, report: L5r4Report, explodes_on: frozenset[int]) -> list[str]:
    pool = Pool(report.pool, report.keep_count)
    rerolled, exploded = sum(die.rerolled for die in report.rolled), sum(bool(die.chain) for die in report.rolled)
    notes = {
        "Unskilled: no skill dice, explosions, emphasis or raises of either kind.": args.unskilled,
        "The Void Point added 1k1.": args.void_point,
        f"Ten Dice Rule: {report.pre_cap_pool} became {pool}, +{report.overflow_bonus}.": pool != report.pre_cap_pool,
        f"Emphasis rerolled {rerolled} of the dice.": args.emphasis and not args.unskilled,
        f"{exploded} of the dice exploded, on {' or '.join(map(str, sorted(explodes_on)))}.": exploded,
        f"Raises added {TN_PER_RAISE * args.raises} to the TN.": args.raises and args.tn is not None,
        f"Free raises add their effects but no TN: {report.raises.free}.": report.raises.free,
        f"The penalty moved the TN by {args.penalty:+}.": args.penalty and args.tn is not None,
        "Without the raises, the roll would have succeeded.": report.would_succeed_without_raises,
    }
    return [note for note, applies in notes.items() if applies]


def _what_did_nothing(args: L5r4Arguments) -> list[str]:
    idle = {
        "trait and skill, because rolled gives a direct pool": args.rolled and (args.trait or args.skill),
        "kept, because rolled is not given": args.kept and not args.rolled,
        "voidRing, because there are no raises": args.void_ring and not args.raises,
        "raises, because there is no tn": args.raises and args.tn is None,
        "penalty, because there is no tn": args.penalty and args.tn is None,
        "untrained, because rollType decides": args.untrained not in (None, args.unskilled),
        "explodeOn, because the roll is unskilled": args.explode_on and args.unskilled,
    }
    return [f"No effect: {what}." for what, applies in idle.items() if applies]
