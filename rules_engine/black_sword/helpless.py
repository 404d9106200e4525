from rules_engine.black_sword.game import Game
from rules_engine.black_sword.guards import require_living, require_standing
from rules_engine.black_sword.hooks import Reviving, Tending, fire, traits_with_effects
from rules_engine.black_sword.rolled_tables import Fate, TableRoll, roll_on
from rules_engine.black_sword.state import Character
from rules_engine.black_sword.terms import CharacterStatus
from rules_engine.refusal import Refusal


def require_helpless(character: Character) -> None:
    require_living(character)
    if character.status is not CharacterStatus.HELPLESS:
        raise Refusal("not_helpless", f"{character.name} is not Helpless.", "This is only for a character at 0 HP.")


def roll_helpless(game: Game, character: Character, carer: Character | None = None) -> TableRoll:
    require_helpless(character)
    sides = None
    if carer:
        _require_skill(game, carer)
        sides = fire(Tending(game, carer)).die.sides
    roll = roll_on("helpless", Fate(game, character), sides=sides)
    if character.status is not CharacterStatus.DEAD:
        revive(game, character, extra_hp=fire(Reviving(game, character)).extra_hp)
    return roll


def revive(game: Game, character: Character, extra_hp: int = 0) -> None:
    """Up again with d4 HP, but out of any fight that is still going on."""
    character.status = CharacterStatus.OK
    character.hp = min(character.hp_max, game.throw(f"{character.name}: HP regained", 4).total + extra_hp)
    game.tell(f"{character.name} comes round ({character.hp}/{character.hp_max} HP).")
    if game.fight and character.id not in game.fight.carried_clear:
        game.fight.carried_clear.append(character.id)
        game.tell(f"{character.name} is clear of this fight and takes no more part in it.")


def _require_skill(game: Game, carer: Character) -> None:
    require_standing(carer)
    skills = traits_with_effects(on=Tending)
    if skills.isdisjoint(carer.traits):
        able = [each.id for each in game.party.values() if each.standing and not skills.isdisjoint(each.traits)]
        step = f"Name one of: {', '.join(able)}." if able else "Leave carer_id out."
        raise Refusal("cannot_tend", f"{carer.name} has no skill at tending the fallen.", step)
