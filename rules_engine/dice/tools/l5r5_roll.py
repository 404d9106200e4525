from typing import Literal

from pydantic import Field

from rules_engine.dice import ring_and_skill as rules
from rules_engine.dice.ring_and_skill import SYSTEM, BonusDie, Conversion
from rules_engine.dice.source import Dice
from rules_engine.dice.symbols import SymbolFace
from rules_engine.dice.throw import Throw
from rules_engine.dice.tools.definition import Answer, Omittable, Report, dice_tool, headline
from rules_engine.dice.tools.l5r5_arguments import BonusMode, L5r5Arguments

Disposition = Literal["kept", "dropped", "pending"]

_DISPOSITIONS: dict[BonusMode, Disposition] = {"auto_keep": "kept", "auto_drop": "dropped", "manual": "pending"}


class Symbols(Report):
    successes: int
    opportunities: int
    strife: int
    explosive: bool

    @classmethod
    def on(cls, die: SymbolFace) -> "Symbols":
        return cls.model_validate(SYSTEM.tally([die]))


class PoolDie(Report):
    index: int = Field(description="From 0, unlike every other position.")
    type: str
    face: int
    symbols: Symbols


class ConversionReport(Report):
    index: int
    was: str = Field(serialization_alias="from")
    to: str
    old_face: int
    new_face: int


class BonusDieReport(Report):
    source_die_index: int
    type: str
    face: int
    symbols: Symbols
    chain_depth: int
    disposition: Disposition


class Tallies(Report):
    successes: int
    opportunities: int
    strife: int
    explosive: int
    bonus_pending: Omittable[int] = None


class L5r5Report(Report):
    success: bool
    label: Omittable[str] = None
    pool: list[PoolDie]
    base_count: int
    keep_max: int
    keep_count: int
    requested_keep_count: int
    kept_indices: list[int]
    kept: list[PoolDie]
    dropped: list[PoolDie]
    conversions: list[ConversionReport]
    bonus_dice: list[BonusDieReport]
    bonus_dice_mode: BonusMode
    tallies: Tallies
    total_successes: int
    explosive_triggers: int
    untrained: bool
    policy: str
    tn: Omittable[int] = None
    bonus_successes: Omittable[int] = None
    shortfall: Omittable[int] = None
    composure_exceeded: Omittable[bool] = None
    notes: list[str] = []


@dice_tool
def l5r5_roll(args: L5r5Arguments, dice: Dice) -> Answer[L5r5Report]:
    """Legend of the Five Rings 5e: roll ring d6s and skill d12s, and keep up to ring of them, by policy or as kept
    says. A kept explosive face is one success and brings a bonus die.

    TN, in successes: 1 easy, 2 average, 3 difficult, 4 very hard, 5 extremely hard, 6 extraordinary, 7 or more heroic.

    Example: ring 3, skill 2 rolls five dice and keeps three. Keeping two successes and an explosive whose bonus die is
    blank makes 3, which meets tn 3.
    """
    mode, chosen, changes = args.bonus_mode(), args.chosen_positions(), args.chosen_conversions()
    pool = [SYSTEM.roll(kind, dice) for kind in args.kinds]
    if not changes and args.advantage != args.disadvantage:
        changes = rules.changes_for_advantage(pool) if args.advantage else rules.changes_for_disadvantage(pool)
    conversions = list(rules.convert(pool, changes, dice))
    requested = args.keep_max if chosen else min(args.keep_count or args.keep_max, args.keep_max)
    kept = chosen or rules.rank(pool, args.policy)[:requested]
    bonus = rules.roll_bonus_dice(pool, kept, dice, chains=mode == "auto_keep")

    totals = SYSTEM.tally(
        [*(pool[position] for position in kept), *(each.die for each in bonus if mode == "auto_keep")]
    )
    tallies = Tallies(**totals, bonus_pending=len(bonus) if bonus and mode == "manual" else None)
    successes = tallies.successes + tallies.explosive
    base = [PoolDie(index=at, type=die.name, face=die.face, symbols=Symbols.on(die)) for at, die in enumerate(pool)]
    report = L5r5Report(
        success=successes >= (args.tn or 0),
        label=args.label,
        pool=base,
        base_count=len(base),
        keep_max=args.keep_max,
        keep_count=len(kept),
        requested_keep_count=requested,
        kept_indices=[position + 1 for position in kept],
        kept=[die for die in base if die.index in kept],
        dropped=[die for die in base if die.index not in kept],
        conversions=[_conversion(each) for each in conversions],
        bonus_dice=[_bonus_die(each, mode) for each in bonus],
        bonus_dice_mode=mode,
        tallies=tallies,
        total_successes=successes,
        explosive_triggers=tallies.explosive,
        untrained=args.skill == 0,
        policy="override" if chosen else args.policy,
        tn=args.tn,
        bonus_successes=args.tn and max(0, successes - args.tn),
        shortfall=args.tn and max(0, args.tn - successes),
        composure_exceeded=None if args.composure is None else tallies.strife > args.composure,
    )
    report.notes = _notes(args, report)

    def throws() -> list[Throw]:
        redrawn = {each.position: each.before.face for each in conversions}
        shown = [die.shown(kept=at in kept, replaced=redrawn.get(at)) for at, die in enumerate(pool)]
        extra = [each.die.shown(kept=mode == "auto_keep") for each in bonus]
        return [
            throw for throw in (Throw("Pool", shown), Throw(f"Bonus dice, {_DISPOSITIONS[mode]}", extra)) if throw.dice
        ]

    scored = "1 success" if successes == 1 else f"{successes} successes"
    result = f"{tallies.opportunities} opportunity, {tallies.strife} strife and {scored}"
    what = f"Ring {args.ring}, skill {args.skill}"
    return Answer(report, headline(what, args.label, result, target=args.tn, success=report.success), throws)


def _conversion(made: Conversion) -> ConversionReport:
    before, after = made.before, made.after
    return ConversionReport(
        index=made.position + 1, was=before.name, to=after.name, old_face=before.face, new_face=after.face
    )


def _bonus_die(bonus: BonusDie, mode: BonusMode) -> BonusDieReport:
    return BonusDieReport(
        source_die_index=bonus.source + 1,
        type=bonus.die.name,
        face=bonus.die.face,
        symbols=Symbols.on(bonus.die),
        chain_depth=bonus.depth,
        disposition=_DISPOSITIONS[mode],
    )


def _notes(args: L5r5Arguments, report: L5r5Report) -> list[str]:
    flags, chooser = args.advantage + args.disadvantage, "as asked" if args.kept else f"by {args.policy}"
    capped = any(die.chain_depth == rules.DEEPEST_BONUS and die.symbols.explosive for die in report.bonus_dice)
    converted = ", ".join(f"die {each.index} from {each.was} to {each.to}" for each in report.conversions)
    notes = {
        f"Assistance added {report.keep_max - args.ring} to the pool and to the keep.": report.keep_max > args.ring,
        "conversions was given, so advantage and disadvantage were ignored.": args.conversions and flags,
        "Advantage and disadvantage cancelled.": flags == 2 and not args.conversions,
        "The advantage or disadvantage found no die to convert.": flags == 1 and not converted,
        f"Converted {converted}.": converted,
        f"Kept {report.keep_count} of at most {report.keep_max}, {chooser}.": True,
        "kept was given, so keepCount was ignored.": args.kept and args.keep_count,
        f"keepCount was lowered to {report.keep_max}.": not args.kept and (args.keep_count or 0) > report.keep_max,
        f"Bonus dice {_DISPOSITIONS[report.bonus_dice_mode]}: {len(report.bonus_dice)}.": report.bonus_dice,
        f"A chain reached the cap of {rules.DEEPEST_BONUS} bonus dice and drew no more.": capped,
    }
    return [note for note, applies in notes.items() if applies]
