from collections.abc import Sequence
from dataclasses import dataclass

from rules_engine.black_sword.game import Game
from rules_engine.black_sword.hooks import GearChanged, fire
from rules_engine.black_sword.state import Character, RunicWeapon
from rules_engine.black_sword.terms import Armour
from rules_engine.names import text_key, unknown
from rules_engine.refusal import Refusal

MAX_COINS = 1_000_000_000
MAX_ITEMS = 5_000


@dataclass(frozen=True, slots=True, kw_only=True)
class InventoryChange:
    coins_delta: int = 0
    add_equipment: Sequence[str] = ()
    remove_equipment: Sequence[str] = ()
    add_weapons: Sequence[str] = ()
    remove_weapons: Sequence[str] = ()
    armour: Armour | None = None
    shield: bool | None = None

    def gains_for(self, character: Character) -> bool:
        return bool(
            self.coins_delta > 0
            or self.add_equipment
            or self.add_weapons
            or self.armour not in (None, Armour.NONE, character.armour)
            or (self.shield and not character.shield)
        )


def change_inventory(game: Game, character: Character, change: InventoryChange) -> None:
    """Works on the Helpless and the dead too: their companions go through their packs."""
    coins = _purse_after(character, change.coins_delta)
    equipment = [*_without(character.equipment, change.remove_equipment, "equipment"), *change.add_equipment]
    weapons, runic = _weapons_left(character, change.remove_weapons)
    weapons = [*weapons, *change.add_weapons]
    if len(equipment) + len(weapons) > MAX_ITEMS:
        raise Refusal("limit_reached", f"A sheet holds at most {MAX_ITEMS:,} items.", "Remove some first.")
    character.coins, character.equipment, character.weapons = coins, equipment, weapons
    character.runic_weapon = runic

    purse = [f"{abs(change.coins_delta)} coin{'s' * (abs(change.coins_delta) != 1)}"]
    if lost := [*change.remove_weapons, *change.remove_equipment, *purse * (change.coins_delta < 0)]:
        game.tell(f"{character.name} parts with {', '.join(lost)}.")
    if gained := [*change.add_weapons, *change.add_equipment, *purse * (change.coins_delta > 0)]:
        game.tell(f"{character.name} gains {', '.join(gained)}.")
    if change.armour not in (None, character.armour):
        character.armour = change.armour or character.armour
        game.tell(f"{character.name} now wears {'no' if change.armour is Armour.NONE else change.armour} armour.")
    if change.shield not in (None, character.shield):
        character.shield = not character.shield
        game.tell(f"{character.name} {'takes up a' if character.shield else 'gives up their'} shield.")
    fire(GearChanged(game, character))


def destroy_item(game: Game, character: Character, name: str) -> None:
    """One copy of a weapon or a piece of equipment."""
    (character.weapons if name in character.weapons else character.equipment).remove(name)
    game.tell(f"{character.name} loses {name}.")
    fire(GearChanged(game, character))


def destroy_random_item(game: Game, character: Character) -> None:
    """One copy of one thing, drawn evenly from weapons, equipment, armour and shield."""
    losses = [
        *((weapon, InventoryChange(remove_weapons=[weapon])) for weapon in character.weapons),
        *((item, InventoryChange(remove_equipment=[item])) for item in character.equipment),
        *[("armour", InventoryChange(armour=Armour.NONE))] * (character.armour is not Armour.NONE),
        *[("shield", InventoryChange(shield=False))] * character.shield,
    ]
    if not losses:
        game.tell(f"{character.name} has nothing to lose.")
        return
    name, loss = losses[game.draw(f"{character.name}: item destroyed", [name for name, _ in losses])]
    game.tell(f"{character.name}'s {name} is destroyed.")
    change_inventory(game, character, loss)


def pay_up_to(game: Game, character: Character, coins: int) -> None:
    change_inventory(game, character, InventoryChange(coins_delta=-min(coins, character.coins)))


def _weapons_left(character: Character, removed: Sequence[str]) -> tuple[list[str], RunicWeapon | None]:
    runic = character.runic_weapon
    if runic is None:
        return _without(character.weapons, removed, "weapon"), None
    # Last, so that an ordinary weapon of the same name goes first.
    left = _without([*character.weapons, runic.name], removed, "weapon")
    if left[-1:] == [runic.name]:
        return left[:-1], runic
    return left, None


def _purse_after(character: Character, delta: int) -> int:
    coins = character.coins + delta
    if coins < 0:
        raise Refusal(
            "not_enough_coins",
            f"{character.name} has {character.coins} coins and cannot part with {-delta}.",
            f"Spend at most {character.coins}.",
        )
    if coins > MAX_COINS:
        raise Refusal("limit_reached", f"A purse holds at most {MAX_COINS:,} coins.", "Add fewer.")
    return coins


def _without(held: list[str], removed: Sequence[str], kind: str) -> list[str]:
    if not removed:
        return held
    left, keys = list(held), [text_key(item) for item in held]
    for item in removed:
        if text_key(item) not in keys:
            raise unknown("item_not_held", kind, item, left, "Read what is held in character_sheet.")
        index = left.index(item) if item in left else keys.index(text_key(item))
        del left[index], keys[index]
    return left
