"""Falls, traps and cures: what the narrator does to hit points without an attack."""

from dataclasses import dataclass
from typing import Literal

from rules_engine.black_sword.combat.turns import in_fight, settle
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.guards import require_living
from rules_engine.black_sword.health import heal, hurt, kill, require_hit_points, shrugs_off_poison
from rules_engine.black_sword.ongoing import end_ongoing, inflict_ongoing, suffer_ongoing
from rules_engine.black_sword.state import Character, Npc
from rules_engine.black_sword.terms import Die
from rules_engine.dice.notation.bounds import likely_faces, outer_bounds
from rules_engine.dice.notation.parser import MAX_DICE, parse
from rules_engine.dice.notation.tree import Expression
from rules_engine.refusal import BadArgument, Refusal

OngoingChange = Literal["d4", "d6", "d8", "d10", "d12", "d20", "roll", "end"]


@dataclass(frozen=True, slots=True)
class HealthChange:
    damage: int | None = None
    healed: int | None = None


def read_amount(text: str) -> Expression:
    amount = parse(text)
    if outer_bounds(amount.root).most < 0:
        raise BadArgument("invalid_amount", f"{text!r} is less than nothing.", "Give damage or healing as 0 or more.")
    if likely_faces(amount.root) > MAX_DICE:
        cause = f"Damage or healing takes at most {MAX_DICE:,} dice, counting those that explosions are likely to add."
        raise BadArgument("invalid_amount", cause, "Use fewer dice.")
    return amount


def change_health(
    game: Game,
    creature: Character | Npc,
    *,
    damage: Expression | None = None,
    healing: Expression | None = None,
    ongoing: OngoingChange | None = None,
    poison: bool = False,
) -> HealthChange:
    if damage is None and healing is None and ongoing is None:
        return HealthChange()
    require_hit_points(creature)
    if sum((damage is not None, healing is not None, ongoing == "roll")) > 1:
        raise BadArgument(
            "conflicting_arguments",
            "Damage, healing and a roll of ongoing damage cannot share a call, because their order matters.",
            "Send them one at a time.",
        )
    if poison and healing is None and ongoing not in ("roll", "end") and shrugs_off_poison(game, creature):
        return HealthChange(damage=0)
    if ongoing is not None:
        _change_ongoing(game, creature, ongoing)
    if damage is not None:
        dealt = hurt(game, creature, game.measure(f"Damage to {creature.known_as}", damage))
        settle(game)
        return HealthChange(damage=dealt)
    if healing is not None:
        return HealthChange(healed=heal(game, creature, game.measure(f"Healing for {creature.known_as}", healing)))
    return HealthChange()


def slay(game: Game, character: Character) -> None:
    """A death that the rules give no roll against, such as a shark's jaws or a deadly poison."""
    require_living(character)
    kill(game, character)
    settle(game)


def _change_ongoing(game: Game, victim: Character | Npc, change: OngoingChange) -> None:
    if change == "end":
        end_ongoing(game, victim)
    elif change != "roll":
        inflict_ongoing(game, victim, Die(change))
    elif in_fight(game, victim):
        raise Refusal(
            "rolled_automatically",
            f"In a fight, ongoing damage is rolled as {victim.known_as}'s turn opens.",
            "Carry on with the fight.",
        )
    else:
        suffer_ongoing(game, victim)
