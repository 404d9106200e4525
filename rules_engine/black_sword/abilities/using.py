"""Calling an ability, in each of its modes."""

from typing import Literal

from rules_engine.black_sword.abilities.behaviour import Use, count_use, prepare, require_held, take_effect
from rules_engine.black_sword.abilities.catalogue import Ability
from rules_engine.black_sword.checks import pay_for_repeat
from rules_engine.black_sword.combat.turns import claim_action, repeats, settle, spend_action
from rules_engine.black_sword.conditions import use_up
from rules_engine.black_sword.doom import require_doom
from rules_engine.black_sword.guards import require_standing
from rules_engine.black_sword.pacts import binding, invocation, marvels, sorcery
from rules_engine.black_sword.terms import Action, ConditionId, Pact
from rules_engine.refusal import Refusal

Mode = Literal["use", "activate", "deactivate", "bind", "release", "bargain", "sacrifice", "build", "discard", "learn"]

_PACT_MODES: dict[Pact, tuple[Mode, ...]] = {
    Pact.DEMON: ("bind", "release"),
    Pact.SPIRIT: ("sacrifice", "bind", "bargain", "release"),
    Pact.SPELL: ("learn",),
    Pact.FAERIE: ("bind", "release"),
    Pact.MARVEL: ("build", "discard", "bind", "release"),
}


def modes_of(ability: Ability) -> tuple[Mode, ...]:
    own: tuple[Mode, ...] = ("activate", "deactivate") if ability.terms.kind == "toggle" else ("use",)
    if ability.terms.kind in ("passive", "reminder"):
        own = ()
    return own + (_PACT_MODES[ability.pact] if ability.pact else ())


def use_ability(use: Use, mode: Mode = "use") -> None:
    if mode == "use" and use.ability.terms.kind == "toggle":
        mode = "activate"
    _require_mode(use, mode)
    if mode in ("bind", "bargain", "learn"):
        binding.acquire(use, mode)
    elif mode == "release":
        require_standing(use.character)
        binding.release(use.game, use.character, use.ability.id)
    else:
        require_held(use.character, use.ability)
        {"deactivate": _deactivate, "build": marvels.build, "discard": marvels.discard, "sacrifice": _sacrifice}.get(
            mode, _call
        )(use)


def _require_mode(use: Use, mode: Mode) -> None:
    ability, modes = use.ability, modes_of(use.ability)
    if mode in modes:
        return
    if mode == "use":
        require_held(use.character, ability)
        who = "It applies by itself." if ability.terms.kind == "passive" else "The narrator applies it where it fits."
        raise Refusal("passive_ability", f"{ability.name} is never called. {who}", "Carry on with the deed itself.")
    step = f"Use one of: {', '.join(modes)}." if modes else "It needs no call."
    raise Refusal("illegal_mode", f"{ability.name} has no mode {mode}.", step)


def _call(use: Use) -> None:
    game, ability = use.game, use.ability
    if ability.pact is Pact.SPELL:
        sorcery.cast(use)
        return
    if ability.pact is Pact.MARVEL:
        marvels.require_working(use)
    prepare(use)
    if marvels.attacks_with(use):
        return
    action = ability.action if ability.action and claim_action(game, use.character, use.target) else None
    repeated = action is not None and repeats(game, action)
    if ability.pact in (Pact.DEMON, Pact.SPIRIT):
        invocation.invoke(use, repeated=repeated)
    else:
        if repeated:
            use.doom.append(pay_for_repeat(game, use.character))
        take_effect(use)
        if ability.terms.uses:
            count_use(use.character, ability.id)
    if ability.pact is Pact.MARVEL:
        marvels.wear_from_use(use)
    if action:
        spend_action(game, action)
    settle(game)


def _deactivate(use: Use) -> None:
    stance = ConditionId(use.ability.id)
    if not use.character.condition(stance):
        raise Refusal("not_active", f"{use.ability.name} is not active.", "Use mode activate.")
    use_up(use.game, use.character, stance)
    use.game.tell(f"{use.character.name} is free of: {stance.label}.")


def _sacrifice(use: Use) -> None:
    costs_action = claim_action(use.game, use.character, use.target)
    require_doom(use.character, "call a spirit")
    if costs_action and repeats(use.game, Action.SPIRIT):
        use.doom.append(pay_for_repeat(use.game, use.character))
    invocation.sacrifice(use)
    if costs_action:
        spend_action(use.game, Action.SPIRIT)
