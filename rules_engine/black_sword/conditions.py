from rules_engine.black_sword.game import Game
from rules_engine.black_sword.state import Character, Condition
from rules_engine.black_sword.terms import ConditionId
from rules_engine.refusal import Refusal


def gain_condition(game: Game, character: Character, condition_id: ConditionId) -> None:
    """Gaining a condition twice adds nothing."""
    if character.condition(condition_id) is None:
        character.conditions.append(Condition(condition_id))
        game.tell(f"{character.name} is {condition_id}.")


def end_condition(game: Game, character: Character, condition_id: ConditionId) -> None:
    if character.condition(condition_id) is None:
        raise Refusal(
            "condition_not_held", f"{character.name} is not {condition_id}.", "Read the conditions in character_sheet."
        )
    character.shed(condition_id)
    game.tell(f"{character.name} is no longer {condition_id}.")
