"""What a sheet says of a roll before it is made."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rules_engine.black_sword.chances import Chance, chance_of
from rules_engine.black_sword.deeds import attempt
from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.state import Character
from rules_engine.black_sword.terms import Attribute, Category

KNACKS = [category for category in Category if category is not Category.SORCERY]


@dataclass(frozen=True, slots=True)
class Odds:
    plain: Chance
    with_doom: Chance | None
    """None if Doom cannot be called, or there is no test for it to aid."""

    @classmethod
    def of(cls, chance_if_called: Callable[[bool], Chance]) -> "Odds":
        plain = chance_if_called(False)
        called = chance_if_called(True) if plain.attribute else None
        return cls(plain, called if called and not called.refusal else None)


@dataclass(frozen=True, slots=True)
class AttributeTest:
    attribute: Attribute
    score: int
    odds: Odds
    knack: Odds | None
    """For sneaking and its like, if the character is better at those."""


def attribute_tests(game: Game, character: Character) -> list[AttributeTest]:
    return [_attribute_test(game, character, attribute) for attribute in Attribute]


def _attribute_test(game: Game, character: Character, attribute: Attribute) -> AttributeTest:
    def chance(category: Category | None, called: bool) -> Chance:
        return chance_of(game, attempt, character, attribute, Edge(), category=category, call_on_doom=called)

    odds = Odds.of(partial(chance, None))
    differs = chance(KNACKS[0], False).passes != odds.plain.passes
    knack = Odds.of(partial(chance, KNACKS[0])) if differs else None
    return AttributeTest(attribute, character.score(attribute), odds, knack)
