"""Conditions that the narrator hands out or lifts."""

from rules_engine.black_sword.combat.morale import check_morale
from rules_engine.black_sword.combat.turns import settle
from rules_engine.black_sword.conditions import impose, use_up
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.health import shrugs_off_poison
from rules_engine.black_sword.state import Character, Condition, Npc
from rules_engine.black_sword.tables import CONDITIONS
from rules_engine.black_sword.terms import ConditionId
from rules_engine.names import fold, unknown


def may_be_given(to: str) -> list[str]:
    return [key for key, rule in CONDITIONS.items() if rule.given and rule.on in (to, "either")]


def gain_condition(game: Game, creature: Character | Npc, condition_id: ConditionId) -> None:
    """Gaining a condition twice adds nothing."""
    if creature.condition(condition_id) or (CONDITIONS[condition_id].poison and shrugs_off_poison(game, creature)):
        return
    impose(creature, Condition(condition_id))
    game.tell(f"{creature.known_as} is {condition_id.label}.")
    if isinstance(creature, Npc) and not creature.standing:
        check_morale(game, creature)
    settle(game)


def end_condition(game: Game, creature: Character | Npc, reference: str) -> None:
    held = {fold(condition.id): condition.id for condition in creature.conditions}
    if fold(reference) not in held:
        hint = (
            "Doomed ends only when the Doom die is restored." if fold(reference) == "doomed" else "Name one of those."
        )
        raise unknown("condition_not_held", f"condition of {creature.known_as}:", reference, held.values(), hint)
    game.tell(f"{creature.known_as} is free of: {held[fold(reference)].label}.")
    use_up(game, creature, held[fold(reference)])
