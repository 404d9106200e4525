"""Conditions that the narrator hands out or lifts."""

from rules_engine.black_sword.combat.morale import check_morale
from rules_engine.black_sword.combat.turns import settle
from rules_engine.black_sword.conditions import end, impose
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
    """By its id, or as `blood_mark: rope` for just one of several that share the id."""
    names = [(each, f"{each.id}: {each.subject}" if each.subject else each.id) for each in creature.conditions]
    meant = [each for each, name in names if fold(reference) in (fold(each.id), fold(name))]
    if not meant:
        hint = (
            "Doomed ends only when the Doom die is restored." if fold(reference) == "doomed" else "Name one of those."
        )
        held = (name for _, name in names)
        raise unknown("condition_not_held", f"condition of {creature.known_as}:", reference, held, hint)
    game.tell(f"{creature.known_as} is free of: {meant[0].id.label}.")
    for condition in meant:
        end(game, creature, condition)
