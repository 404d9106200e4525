from collections.abc import Callable
from dataclasses import dataclass

from rules_engine.black_sword.conditions import gain_condition
from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.guards import require_living
from rules_engine.black_sword.health import heal
from rules_engine.black_sword.hooks import BeforeHelplessRoll, fire
from rules_engine.black_sword.inventory import destroy_random_item
from rules_engine.black_sword.state import Character
from rules_engine.black_sword.terms import Attribute, CharacterStatus, ConditionId
from rules_engine.refusal import Refusal


@dataclass(frozen=True, slots=True)
class HelplessRoll:
    face: int
    outcome: str


def roll_helpless(game: Game, character: Character) -> HelplessRoll:
    require_living(character)
    if character.standing:
        raise Refusal(
            "not_helpless", f"{character.name} is not Helpless.", "Roll this table only for a character at 0 HP."
        )
    terms = fire(BeforeHelplessRoll(game, character, Edge()))
    throw = game.throw_with_edge(f"{character.name}: Helpless table", terms.die.sides, terms.edge, low_is_good=True)
    outcome, suffer = _TABLE[throw.total]
    character.status = CharacterStatus.OK
    suffer(game, character)
    throw.judge(outcome, good=character.standing)
    if character.standing:
        heal(game, character, game.throw(f"{character.name}: HP regained", 4).total + terms.extra_hp)
        if game.fight and character.id in game.fight.order and character.id not in game.fight.carried_clear:
            game.fight.carried_clear.append(character.id)
            game.tell(f"{character.name} is clear of this fight and takes no more part in it.")
    return HelplessRoll(throw.total, outcome)


def _scratch(game: Game, character: Character) -> None:
    character.scars += 1
    game.tell(f"{character.name} will bear a new scar.")


def _butcher(game: Game, character: Character) -> None:
    throw = game.throw(f"{character.name}: lasting wound", 6)
    attribute = Attribute.STR if throw.total <= 3 else Attribute.DEX
    throw.judge(attribute, good=False)
    character.adjust(attribute, -1)
    game.tell(f"{character.name}'s {attribute} drops to {character.score(attribute)} for good.")


def _kill(game: Game, character: Character) -> None:
    character.status = CharacterStatus.DEAD
    game.tell(f"{character.name} is dead.")
    if character.level > 1:
        game.warn(
            f"A replacement returns to level {character.level}: create them, grant the Stories with character_update, "
            "then call character_advance once for each level."
        )


_TABLE: dict[int, tuple[str, Callable[[Game, Character], None]]] = {
    1: ("scratched", _scratch),
    2: ("missed", destroy_random_item),
    3: ("impaired", lambda game, character: gain_condition(game, character, ConditionId.IMPAIRED)),
    4: ("injured", lambda game, character: gain_condition(game, character, ConditionId.INJURED)),
    5: ("butchered", _butcher),
    6: ("killed", _kill),
}
