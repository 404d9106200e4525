"""Casting: an INT test that can tear the Veil."""

from rules_engine.black_sword.abilities.behaviour import (
    Use,
    count_use,
    prepare,
    require_held,
    require_unbarred,
    take_effect,
)
from rules_engine.black_sword.checks import Check, roll_check
from rules_engine.black_sword.combat.morale import check_surprise
from rules_engine.black_sword.combat.turns import claim_action, repeats, settle, spend_action
from rules_engine.black_sword.conditions import impose
from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.rolled_tables import Fate, TableRoll, roll_on
from rules_engine.black_sword.state import Character, Condition, Npc
from rules_engine.black_sword.terms import Action, Attribute, Category, CharacterStatus, ConditionId, Outcome
from rules_engine.refusal import Refusal


def require_sorcery(character: Character, attribute: Attribute = Attribute.INT) -> None:
    if attribute is not Attribute.INT:
        raise Refusal("sorcery_needs_int", "Sorcery is an INT test.", "Pass attribute INT.")
    if character.condition(ConditionId.CASTING_BARRED):
        raise Refusal("casting_barred", f"{character.name} can cast nothing before sunrise.", "Do something else.")


def tear_veil(game: Game, check: Check) -> TableRoll | None:
    if check.outcome is not Outcome.CRITICAL_FAILURE or check.character.status is CharacterStatus.DEAD:
        return None
    return roll_on("torn_veil", Fate(game, check.character))


def cast(use: Use, edge: Edge | None = None, *, opponent_level: int = 0, call_on_doom: bool = False) -> Check:
    game, caster, spell = use.game, use.character, use.ability
    require_held(caster, spell)
    require_sorcery(caster)
    closed = f"closed to {caster.name} until a long rest"
    require_unbarred(use, ConditionId.SPELL_LOCKED, "spell_locked", f"{spell.name} is {closed}.")
    prepare(use)
    costs_action = claim_action(game, caster, use.target)

    edge = (edge or Edge()).copy()
    edge.disadvantage += ["already cast today"] * (spell.id in caster.spent)
    use.check = roll_check(
        game,
        caster,
        Attribute.INT,
        edge,
        category=Category.SORCERY,
        opponent=use.target if isinstance(use.target, Npc) else None,
        opponent_level=opponent_level,
        call_on_doom=call_on_doom,
        repeated=costs_action and repeats(game, Action.CAST),
    )
    count_use(caster, spell.id)
    if use.check.outcome.passed:
        use.on_one = use.check.roll.selected == 1
        take_effect(use)
        check_surprise(game, use.target)
    else:
        impose(caster, Condition(ConditionId.SPELL_LOCKED, subject=spell.key))
        game.tell(f"{spell.name} fails, and is {closed}.")
        use.backlash = tear_veil(game, use.check)
    if costs_action:
        spend_action(game, Action.CAST)
    settle(game)
    return use.check
