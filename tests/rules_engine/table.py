"""A table at which a test can play.

Dice are keyword arguments, in the order they are drawn: `ysolde.attacks(ghoul, doom=2, d20=5, damage=4)`. A tuple is
several dice of one kind. The name fixes the size: see SIDES, or end it with one, as in `damage_d4`. A bare `doom` is
the hero's Doom die as the call begins.
"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields

import pytest

from rules_engine.black_sword.abilities.behaviour import Use
from rules_engine.black_sword.abilities.catalogue import find_ability
from rules_engine.black_sword.abilities.using import use_ability
from rules_engine.black_sword.combat.attack import Attack, resolve_attack
from rules_engine.black_sword.combat.defence import Defence, resolve_defence
from rules_engine.black_sword.combat.joining import start_fight
from rules_engine.black_sword.combat.movement import close_in, end_turn
from rules_engine.black_sword.combat.turns import active_actor, break_off
from rules_engine.black_sword.deeds import attempt
from rules_engine.black_sword.doom import roll_doom
from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.harm import change_health, read_amount
from rules_engine.black_sword.helpless import roll_helpless
from rules_engine.black_sword.npcs import create_monster
from rules_engine.black_sword.renewal import pass_time
from rules_engine.black_sword.rests import take_rest
from rules_engine.black_sword.sessions import close_session
from rules_engine.black_sword.state import Character, Npc, Stakes
from rules_engine.black_sword.terms import Attribute, Band, RestType
from rules_engine.names import slugify
from rules_engine.refusal import Refusal
from tests.dice import ScriptedDice

SIDES = {"damage": 6, "initiative": 20, "helpless": 6, "hp": 4, "wound": 6, "scores": 6, "weapons": 10}
PASS, FAIL = 5, 15
NO_STAKES = Stakes()


def snapshot(game: Game) -> str:
    return repr([getattr(game, field.name) for field in fields(game) if field.name != "dice"])


def _take_options(given: dict, kind: type) -> dict:
    """Remove and return the keywords that are fields of `kind`, leaving the dice."""
    return {field.name: given.pop(field.name) for field in fields(kind) if field.name in given}


class Seated:
    table: "Table"

    @property
    def game(self) -> Game:
        return self.table.game

    def takes(self, damage: int, **dice):
        with self.table.rolling(**dice):
            return change_health(self.game, self, damage=read_amount(str(damage))).damage

    def is_healed(self, healing: int):
        return change_health(self.game, self, healing=read_amount(str(healing))).healed

    def burns(self, change: str, **dice):
        with self.table.rolling(**dice):
            change_health(self.game, self, ongoing=change)

    def ends_turn(self, npc_move=None, **dice):
        with self.table.rolling(**dice):
            end_turn(self.game, self, npc_move)


class Foe(Seated, Npc):
    @property
    def band(self) -> Band:
        return self.game.fight.ranges[self.id]


class Hero(Seated, Character):
    def tests(self, attribute=Attribute.STR, *, edge=None, opponent_level=0, call_on_doom=False, category=None, **dice):
        with self.table.rolling(self, **dice):
            terms = {"opponent_level": opponent_level, "call_on_doom": call_on_doom, "category": category}
            return attempt(self.game, self, attribute, edge or Edge(), **terms).check

    def rolls_doom(self, *, edge=None, called=False, **dice):
        with self.table.rolling(self, **dice):
            return roll_doom(self.game, self, "a dreadful sight", edge or Edge(), called=called)

    def attacks(self, target: Foe, **given):
        attack = Attack(attacker=self, target=target, **_take_options(given, Attack))
        with self.table.rolling(self, **given):
            return resolve_attack(self.game, attack)

    def shoots(self, target: Foe, **given):
        return self.attacks(target, ranged=True, **given)

    def dodges(self, attacker: Foe | None = None, **given):
        defence = Defence(defender=self, attacker=attacker, **_take_options(given, Defence))
        with self.table.rolling(self, **given):
            return resolve_defence(self.game, defence)

    def parries(self, attacker: Foe | None = None, **given):
        return self.dodges(attacker, parry=True, **given)

    def closes_on(self, target: Foe, **dice):
        with self.table.rolling(self, **dice):
            return close_in(self.game, self, target)

    def uses(self, ability: str, target=None, *, choice=None, mode="use", by_narrator=True, **dice) -> Use:
        """Any ability or power, a spell included."""
        with self.table.rolling(self, **dice):
            use = Use(self.game, self, find_ability(ability, self), target, choice=choice, by_narrator=by_narrator)
            use_ability(use, mode)
            return use

    def falls(self):
        self.takes(self.hp)

    def dies(self):
        self.falls()
        self.rolls_helpless(helpless=6)

    def rolls_helpless(self, carer=None, **dice):
        with self.table.rolling(**dice):
            return roll_helpless(self.game, self, carer)


class Table:
    def __init__(self) -> None:
        self.dice = ScriptedDice()
        self.game = Game(dice=self.dice)

    def hero(self, name: str, **sheet) -> Hero:
        """Level 1, 10 in everything, a sword, no armour, and no background to bend a rule."""
        plain = {attribute.full_name: 10 for attribute in Attribute}
        plain |= {"hp": 10, "hp_max": 10, "origin": "barbarian", "backgrounds": [], "weapons": ["sword"]}
        hero = self.game.party[slugify(name)] = Hero(id=slugify(name), name=name, **plain | sheet)
        hero.table = self
        return hero

    def foe(self, name: str, *, hp: int = 20, damage: int = 4, **sheet) -> Foe:
        """Level 1, so no Threat Level, yet tough enough to outlast a few blows."""
        foe = self.game.npcs[slugify(name)] = Foe(id=slugify(name), name=name, hp=hp, hp_max=hp, damage=damage, **sheet)
        foe.table = self
        return foe

    def monster(self, bestiary_id: str, *, name: str | None = None, **details) -> Foe:
        name = name or bestiary_id.replace("_", " ").capitalize()
        made = create_monster(self.game, slugify(name), bestiary_id, name=name, **details)
        foe = self.game.npcs[made.id] = Foe(**{field.name: getattr(made, field.name) for field in fields(made)})
        foe.table = self
        return foe

    def starts_fight(self, heroes, foes, *, ranges=None, stakes=NO_STAKES, allies=(), **dice):
        with self.rolling(**dice):
            return start_fight(self.game, heroes, foes, ranges or {}, stakes, allies)

    def ends_fight(self, **dice) -> None:
        with self.rolling(**dice):
            break_off(self.game, "A truce.")

    def closes_session(self, **dice) -> None:
        with self.rolling(**dice):
            close_session(self.game, "The barrow", [])

    def fight(self, *order: Hero | Foe, at: Band = Band.CLOSE, stakes: Stakes = NO_STAKES) -> None:
        """Open a fight in which initiative falls so as to give this order."""
        heroes = [each for each in order if isinstance(each, Hero)]
        foes = [each for each in order if isinstance(each, Foe)]
        faces = tuple(PASS if order.index(hero) < order.index(foes[0]) else FAIL for hero in heroes)
        self.starts_fight(heroes, foes, ranges={foe.id: at for foe in foes}, stakes=stakes, initiative=faces)

    def short_rest(self, *heroes: Hero):
        return take_rest(self.game, heroes, RestType.SHORT, safe=False)

    def long_rest(self, *heroes: Hero, safe: bool = True, in_nature: bool = False, **dice):
        with self.rolling(**dice):
            return take_rest(self.game, heroes, RestType.LONG, safe=safe, in_nature=in_nature)

    def waits(self, minutes: int = 0, *, days: int = 0) -> None:
        pass_time(self.game, minutes + days * 24 * 60)

    @property
    def active(self) -> Hero | Foe:
        return active_actor(self.game)

    @property
    def actions_left(self) -> int:
        return self.game.fight.turn.actions_left

    def told(self, words: str) -> bool:
        return any(words in fact for fact in self.game.facts)

    def credited(self, words: str) -> bool:
        """An effect said that it applied, either outright or as a reason for an edge."""
        effects = [*self.game.effects, *(effect for throw in self.game.throws for effect in throw.effects)]
        return any(words in effect for effect in effects)

    def warned(self, words: str) -> bool:
        return any(words in warning for warning in self.game.warnings)

    @contextmanager
    def rolling(self, hero: Hero | None = None, /, **dice: int | tuple[int, ...]) -> Iterator[None]:
        for name, faces in dice.items():
            size = re.search(r"(?:^|_)d(\d+)$", name)
            sides = int(size[1]) if size else hero.doom_die.sides if name == "doom" else SIDES[name]
            self.dice.script(*faces if isinstance(faces, tuple) else [faces], sides=sides, name=name)
        try:
            yield
        except Refusal:
            self.dice.assert_all_rolled()
            raise
        self.dice.assert_all_rolled()

    @contextmanager
    def refuses(self, code: str) -> Iterator[pytest.ExceptionInfo[Refusal]]:
        """The block is refused with this code, rolls nothing, changes nothing and is shown a way forward."""
        before = snapshot(self.game)
        with pytest.raises(Refusal) as refused:
            yield refused
        assert refused.value.code == code, f"Refused as {refused.value.code}: {refused.value.message}"
        assert refused.value.next_steps, "The refusal offers no way forward."
        assert snapshot(self.game) == before, "The refused call changed the game."
