"""The rows of Demon's Revenge, of the Torn Veil and of a spirit's price."""

from rules_engine.black_sword.abilities.catalogue import ABILITIES
from rules_engine.black_sword.calendar import next_sunrise
from rules_engine.black_sword.combat.areas import around
from rules_engine.black_sword.conditions import impose
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.health import change_maximum, hurt, lose_hp
from rules_engine.black_sword.inventory import destroy_item, pay_up_to
from rules_engine.black_sword.pacts.binding import release
from rules_engine.black_sword.rolled_tables import Fate, row
from rules_engine.black_sword.rulings import Question
from rules_engine.black_sword.state import Character, Condition
from rules_engine.black_sword.terms import Attribute, CharacterStatus, ConditionId, Pact


def _companions_weapons(game: Game, invoker: Character) -> list[str]:
    companions = (
        each for each in game.party.values() if each is not invoker and each.status is not CharacterStatus.DEAD
    )
    return [f"{companion.id}: {weapon}" for companion in companions for weapon in companion.weapons]


def _destroy_companions_weapon(game: Game, invoker: Character, choice: str) -> None:
    owner_id, _, weapon = choice.partition(": ")
    destroy_item(game, game.party[owner_id], weapon)


def _spirits(game: Game, character: Character) -> list[str]:
    return [power_id for power_id in character.powers if ABILITIES[power_id].pact is Pact.SPIRIT]


STOLEN = Question("demon_revenge_steal", "What does the demon take from {}?", lambda _, c: c.possessions, destroy_item)
SHATTERED = Question(
    "demon_revenge_destroy_ally_weapon",
    "Which weapon does the demon destroy, to spite {}?",
    _companions_weapons,
    _destroy_companions_weapon,
)
OLD_ALLIANCE = Question("spirit_price_alliance", "Which alliance does {} give up?", _spirits, release)
BEST_WEAPON = Question("spirit_price_weapon", "Which is {}'s best weapon?", lambda _, c: c.weapons, destroy_item)


def _asks(table: str, row_id: str, question: Question) -> None:
    row(table, row_id)(lambda fate: question.ask(fate.game, fate.character))


_asks("demon_revenge", "theft", STOLEN)
_asks("demon_revenge", "ally_weapon", SHATTERED)
_asks("spirit_price", "alliance", OLD_ALLIANCE)
_asks("spirit_price", "weapon", BEST_WEAPON)


@row("demon_revenge", "silenced")
def silenced(fate: Fate) -> None:
    demon, sunrise = ABILITIES[fate.power_id].key, next_sunrise(fate.game.minutes)
    impose(fate.character, Condition(ConditionId.DEMON_SILENCED, subject=demon, until=sunrise))


@row("demon_revenge", "blood_price")
@row("torn_veil", "ravaged")
def bleed(fate: Fate) -> None:
    lose_hp(fate.game, fate.character, fate.game.measure(f"{fate.character.name}: HP lost", "d6"))


@row("demon_revenge", "broken_pact")
def broken_pact(fate: Fate) -> None:
    release(fate.game, fate.character, fate.power_id, for_ever=True)


@row("demon_revenge", "manifestation")
def manifestation(fate: Fate) -> None:
    hurt(fate.game, fate.character, fate.game.measure(f"Damage to {fate.character.name}", "3d6"))
    broken_pact(fate)


@row("torn_veil", "spent")
def spent(fate: Fate) -> None:
    impose(fate.character, Condition(ConditionId.CASTING_BARRED, until=next_sunrise(fate.game.minutes)))


@row("torn_veil", "explosion")
def explosion(fate: Fate) -> None:
    blast = fate.game.measure("Explosion", "d6")
    for victim in around(fate.game, fate.character):
        hurt(fate.game, victim, blast)
    if fate.game.fight is None:
        fate.game.warn(f"Deal {blast} to any NPC who is nearby, with npc_update.")


@row("torn_veil", "hubris")
@row("spirit_price", "vigour")
def diminish(fate: Fate) -> None:
    change_maximum(fate.game, fate.character, -1)


@row("torn_veil", "shattered")
def shattered(fate: Fate) -> None:
    fate.character.adjust(Attribute.INT, -1)


@row("torn_veil", "taken")
def taken(fate: Fate) -> None:
    impose(fate.character, Condition(ConditionId.TAKEN))


@row("spirit_price", "alms")
def alms(fate: Fate) -> None:
    game, character = fate.game, fate.character
    price = game.measure("Coins to give away", "d6*100")
    if price > character.coins:
        game.tell(f"It comes to {price} coins, so {character.name} owes the spirit {price - character.coins}.")
    pay_up_to(game, character, price)
