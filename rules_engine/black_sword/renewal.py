"""The passing of fights, rests, days, weeks and sessions."""

from rules_engine.black_sword.abilities.catalogue import ABILITIES
from rules_engine.black_sword.calendar import day_of, week_of
from rules_engine.black_sword.conditions import expire, lapse
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.hooks import MomentReached, fire
from rules_engine.black_sword.rulings import drop_moot_rulings
from rules_engine.black_sword.state import Character, Npc
from rules_engine.black_sword.terms import CharacterStatus, Moment, Pact


def reach(game: Game, creature: Character | Npc, moment: Moment) -> None:
    lapse(game, creature, moment)
    if isinstance(creature, Character) and creature.status is not CharacterStatus.DEAD:
        creature.spent = {key: count for key, count in creature.spent.items() if moment not in _renewals(key)}
        drop_moot_rulings(game, creature, moment)
        fire(MomentReached(game, creature, moment))


def pass_time(game: Game, minutes: int) -> None:
    """An NPC that is not loaded catches up with the clock when it next is."""
    before, game.minutes, told = game.minutes, game.minutes + minutes, len(game.facts)
    for character in game.party.values():
        expire(game, character)
        if day_of(game.minutes) > day_of(before):
            reach(game, character, Moment.DAY)
        purse = character.coins
        for _ in range(week_of(game.minutes) - week_of(before)):
            character.invention_points_used = 0
            reach(game, character, Moment.WEEK)
        if character.coins < purse:
            game.tell(f"Upkeep costs {character.name} {purse - character.coins} coins.")
    for npc in game.npcs.values():
        expire(game, npc)
    # Many weeks of the same news are worth one sentence.
    game.facts[told:] = dict.fromkeys(game.facts[told:])


def _renewals(key: str) -> tuple[Moment, ...]:
    if key in (Pact.DEMON, Pact.SPIRIT):
        return Moment.DAY, Moment.LONG_REST
    return ABILITIES[key].terms.renews or (Moment.DAY,)
