"""The moments at which a background, Gift or condition may change a rule.

A service fills in a hook with what the plain rule says, fires it, and carries on with whatever it then holds.
"""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.state import Character, Npc
from rules_engine.black_sword.terms import Attribute, Die, Purpose, RestType


@dataclass(slots=True)
class Hook:
    game: Game
    character: Character
    """Whose traits are asked."""


@dataclass(slots=True)
class BeforeTest(Hook):
    purpose: Purpose
    attribute: Attribute
    edge: Edge
    threat: int
    critical_up_to: int = 1


@dataclass(slots=True)
class BeforeDoomRoll(Hook):
    edge: Edge


@dataclass(slots=True)
class BeforeDamageRoll(Hook):
    target: Npc
    unarmed: bool
    critical: bool
    die: Die
    edge: Edge
    fixed: int | None = None
    """Replaces the roll."""


@dataclass(slots=True)
class AfterDamageRoll(Hook):
    target: Npc
    additions: dict[str, int] = field(default_factory=dict)
    """Extra damage, by the name of its source."""


@dataclass(slots=True)
class TakingDamage(Hook):
    amount: int
    """What is left after armour."""
    from_attack: bool


@dataclass(slots=True)
class BeforeHelplessRoll(Hook):
    edge: Edge
    die: Die = Die.D6
    extra_hp: int = 0


@dataclass(slots=True)
class BeforeRest(Hook):
    rest_type: RestType
    needs_safety: bool
    restores_doom: bool


@dataclass(slots=True)
class SessionCloses(Hook):
    pass


H = TypeVar("H", bound=Hook)


class _Effect(NamedTuple):
    order: int
    trait: str
    apply: Callable[[Any], None]


_effects: defaultdict[type[Hook], list[_Effect]] = defaultdict(list)


def effect(trait: str, *, on: type[H], order: int = 0) -> Callable[[Callable[[H], None]], Callable[[H], None]]:
    """Run a function at a hook for every character who has the trait. A lower `order` runs first."""

    def register(apply: Callable[[H], None]) -> Callable[[H], None]:
        _effects[on].append(_Effect(order, trait, apply))
        _effects[on].sort(key=lambda registered: registered.order)
        return apply

    return register


def fire(hook: H) -> H:
    traits = hook.character.traits
    for registered in _effects[type(hook)]:
        if registered.trait in traits:
            registered.apply(hook)
    return hook
