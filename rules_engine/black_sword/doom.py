from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.guards import require_living, require_standing
from rules_engine.black_sword.hooks import BeforeDoomRoll, fire
from rules_engine.black_sword.state import Character
from rules_engine.black_sword.usage import UsageRoll, roll_usage
from rules_engine.refusal import Refusal


def require_doom(character: Character, deed: str) -> None:
    if character.doomed:
        raise Refusal(
            "character_doomed",
            f"{character.name} is Doomed and cannot {deed}.",
            "Do something that needs no Doom roll.",
            "A long rest brings the Doom die back.",
        )


def roll_doom(
    game: Game, character: Character, why: str, edge: Edge, *, called: bool = False, power_id: str | None = None
) -> UsageRoll:
    """Roll the Doom die. One that the player `called` on steps down whatever it shows."""
    require_standing(character)
    require_doom(character, "call on Doom" if called else "roll Doom")
    edge = fire(BeforeDoomRoll(game, character, edge.copy(), power_id)).edge
    roll = roll_usage(game, f"{character.name}: Doom ({why})", character.doom_die, edge, always_shrinks=called)
    if not roll.held:
        step_doom_down(game, character)
    return roll


def step_doom_down(game: Game, character: Character) -> None:
    character.doom_die = character.doom_die.smaller()
    if character.doomed:
        game.tell(f"{character.name} is Doomed.")
    else:
        game.tell(f"{character.name}'s Doom die steps down to {character.doom_die}.")


def force_doom(game: Game, character: Character, why: str) -> list[UsageRoll]:
    """A roll that the character cannot decline, and so is skipped when there is no die to roll."""
    if character.doomed:
        game.tell(f"{character.name} is already Doomed, so no Doom die is rolled.")
        return []
    return [roll_doom(game, character, why, Edge())]


def restore_doom(game: Game, character: Character) -> None:
    require_living(character)
    character.rests_until_doom = 0
    if character.doom_die is not character.doom_max:
        character.doom_die = character.doom_max
        game.tell(f"{character.name}'s Doom die is back at {character.doom_die}.")
