"""The pools of Legend of the Five Rings, 4th edition."""

from dataclasses import dataclass

from rules_engine.dice.refusals import bad_roll

SIDES = 10
MOST_DICE = 10
BONUS_PER_SURPLUS_DIE = 2


@dataclass(frozen=True, slots=True)
class Pool:
    rolled: int
    kept: int

    def __str__(self) -> str:
        return f"{self.rolled}k{self.kept}"

    def adjusted(self, roll_bonus: int, keep_bonus: int, *, void_point: bool) -> "Pool":
        rolled, kept = self.rolled + roll_bonus + void_point, self.kept + keep_bonus + void_point
        if min(roll_bonus, keep_bonus) < 0:
            kept = min(kept, rolled)
        return Pool(max(1, rolled), max(1, kept))


def ten_dice_rule(pool: Pool) -> tuple[Pool, int]:
    """The pool cut to ten dice, and the bonus that its surplus is worth."""
    rolled, kept = min(pool.rolled, MOST_DICE), min(pool.kept, MOST_DICE)
    traded = min((pool.rolled - rolled) // 2, MOST_DICE - kept)
    surplus = pool.rolled - rolled - 2 * traded
    if rolled == MOST_DICE:
        surplus += pool.kept - kept
    return Pool(rolled, kept + traded), BONUS_PER_SURPLUS_DIE * surplus


def exploding_faces(listed: str | None) -> frozenset[int]:
    """A 10 explodes along with any face listed, unless the list is empty or "none"."""
    if listed is None:
        return frozenset({SIDES})
    if listed.lower() in ("", "none"):
        return frozenset()
    items = [item.strip() for item in listed.split(",")]
    if bad := [item for item in items if not (item.isdecimal() and 1 <= int(item) <= SIDES)]:
        raise bad_roll(f'explodeOn lists faces from 1 to {SIDES}, or is "none", and {bad[0]!r} is neither')
    faces = frozenset({SIDES, *map(int, items)})
    if len(faces) == SIDES:
        raise bad_roll("explodeOn lists every face, so the dice would never stop")
    return faces
