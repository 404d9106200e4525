"""Long games of calls made at random, legal or not, after each of which the game must still make sense."""

import random
from collections import Counter

import pytest

from rules_engine.black_sword.advancement import advance
from rules_engine.black_sword.checks import roll_check, roll_group_check
from rules_engine.black_sword.combat.attack import Attack, resolve_attack
from rules_engine.black_sword.combat.defence import Defence, resolve_defence
from rules_engine.black_sword.combat.joining import join_fight, start_fight
from rules_engine.black_sword.combat.movement import close_in, end_turn, place
from rules_engine.black_sword.combat.turns import break_off, spend_test
from rules_engine.black_sword.creation import Concept, create_character
from rules_engine.black_sword.doom import restore_doom, roll_doom
from rules_engine.black_sword.edge import Edge
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.harm import change_health, read_amount
from rules_engine.black_sword.helpless import roll_helpless
from rules_engine.black_sword.inventory import InventoryChange, change_inventory
from rules_engine.black_sword.npcs import create_npc, set_status
from rules_engine.black_sword.rests import take_rest
from rules_engine.black_sword.sessions import close_session
from rules_engine.black_sword.state import Stakes
from rules_engine.black_sword.tables import GIFTS
from rules_engine.black_sword.terms import Armour, Attribute, Band, Die, NpcStatus, RestType
from rules_engine.black_sword.usage import find_resource, set_resource, use_resource
from rules_engine.refusal import Refusal
from tests.dice import SeededDice
from tests.rules_engine.table import snapshot

SECRET = "zagreth"
STAKES = Stakes("They win.", "They lose.", f"{SECRET} is watching.")
CALLS_PER_GAME = 500


class Monkey:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.game = game = Game(dice=SeededDice(seed))
        for name in ("Ysolde", "Bran", "Kael", "Mira"):
            concept = Concept(name=name, origin="barbarian", backgrounds=["scout", "hunter", "raider"])
            create_character(game, name.lower(), concept)
        for level, name in enumerate(("Rat", "Ghoul", SECRET.title()), start=1):
            create_npc(game, name.lower(), name=name, level=level, hidden=name.lower() == SECRET)

    def maybe(self, chance=0.2):
        return self.random.random() < chance

    def flags(self, *names):
        return {name: self.maybe() for name in names}

    def edge(self):
        return Edge.of(self.maybe(), self.maybe())

    def one(self, creatures):
        """Usually whoever has the turn, so that fights get somewhere."""
        active = self.game.fight and creatures.get(self.game.fight.turn.actor)
        return active if active and self.maybe(0.8) else self.pick(list(creatures.values()))

    def some(self, creatures):
        options = list(creatures)
        return self.random.choices(options, k=self.pick([0, 2])) if self.maybe() else self.random.sample(options, 2)

    def calls(self, hero, npc):
        """Deeds of the hero's own, and everything else."""
        game, pick, maybe, edge = self.game, self.pick, self.maybe, self.edge()
        party, anyone, die = game.party.values(), pick([hero, npc]), pick([None, *Die])
        attribute, band = pick(list(Attribute)), pick(list(Band))
        blow = self.flags("ranged", "unarmed", "two_handed", "vulnerable", "resistant", "call_on_doom")
        guard = self.flags("parry", "with_shield", "ranged", "more_victims", "call_on_doom")
        guard |= {"attacker": pick([npc, npc, None]), "damage": pick([None, None, 9])}
        kit = InventoryChange(
            coins_delta=pick([-20, 5]), add_weapons=["axe"], armour=pick(list(Armour)), shield=maybe()
        )
        deeds = {
            "test": lambda: (roll_check(game, hero, attribute, edge, call_on_doom=maybe()), spend_test(game, hero)),
            "attack": lambda: resolve_attack(game, Attack(attacker=hero, target=npc, edge=edge, **blow)),
            "defend": lambda: resolve_defence(game, Defence(defender=hero, edge=edge, **guard)),
            "move": lambda: close_in(game, hero, npc),
            "doom": lambda: roll_doom(game, hero, "dread", edge, called=maybe()),
            "use": lambda: use_resource(game, hero, find_resource(hero, "oil"), edge, STAKES),
            "rest": lambda: take_rest(game, [hero], pick(list(RestType)), safe=maybe(0.7)),
            "advance": lambda: advance(game, hero, [attribute] * maybe(0.5), pick([None, pick(list(GIFTS))])),
        }
        others = {
            "group": lambda: roll_group_check(game, [(each, edge) for each in self.some(party)], attribute),
            "start": lambda: start_fight(game, self.some(party), self.some(game.npcs.values()), {npc.id: band}, STAKES),
            "join": lambda: join_fight(game, npc, band),
            "place": lambda: place(game, npc, band),
            "end turn": lambda: end_turn(game, anyone, pick([None, None, "closer", "stay", "away"])),
            "break off": lambda: break_off(game, "A truce."),
            "hurt": lambda: change_health(
                game, anyone, damage=read_amount("3d6"), ongoing=pick([None, "d4", "end", "roll"])
            ),
            "heal": lambda: change_health(game, anyone, healing=read_amount("2d6")),
            "burn": lambda: change_health(game, anyone, ongoing=pick(["d6", "roll", "end"])),
            "status": lambda: set_status(game, npc, pick([*NpcStatus, *[NpcStatus.ALIVE] * 5])),
            "helpless": lambda: roll_helpless(game, hero),
            "restore": lambda: restore_doom(game, hero),
            "track": lambda: set_resource(game, hero, reference="oil", name=None, die=die, max_die=pick([None, *Die])),
            "kit": lambda: change_inventory(game, hero, kit),
            "close": lambda: close_session(game, "A tale", [(each, 1) for each in self.some(party)]),
        }
        return deeds, others

    def play(self):
        """Make one call. Return its name, whether it was allowed, and all that a player might read of it."""
        game = self.game
        game.throws, game.facts, game.warnings, game.debts = [], [], [], []
        hero = self.one(game.party)
        deeds, others = self.calls(hero, self.one(game.npcs))
        name = self.pick(
            [*deeds, *others, "helpless", "helpless", *(["attack", "defend"] if game.fight else ["start"]) * 6]
        )
        before, rolled, was_standing, was_dead = snapshot(game), game.dice.rolled, hero.standing, hero.status == "dead"
        try:
            (deeds | others)[name]()
        except Refusal as refusal:
            said = [refusal.message, *refusal.next_steps]
        else:
            assert was_standing or name not in deeds, f"{name} by the fallen"
            assert hero.status == "dead" or not was_dead, f"{name} raised the dead"
            return name, True, [*game.facts, *map(repr, game.throws)]
        assert game.dice.rolled == rolled, f"{name} rolled before refusing"
        assert snapshot(game) == before, f"{name} changed the game before refusing"
        return name, False, said


def assert_sound(game):
    for hero in game.party.values():
        assert 0 <= hero.hp <= hero.hp_max
        assert (hero.hp > 0) == (hero.status == "ok")
        assert ("doomed" in hero.traits) == (hero.doom_die is Die.DEPLETED)
        assert hero.doom_die.sides <= (8 if hero.level == 10 else 6)
        assert hero.coins >= 0
    for npc in game.npcs.values():
        assert 0 <= npc.hp <= npc.hp_max
        assert (npc.hp == 0) == (npc.status == "dead")
    if fight := game.fight:
        able = {key for key in fight.order if game.creature(key).standing} - set(fight.carried_clear)
        assert len(set(fight.order)) == len(fight.order)
        assert able & game.party.keys()
        assert able & game.npcs.keys()
        assert fight.turn.actor in able
        assert fight.turn.actions_left > 0


@pytest.fixture(scope="module")
def plays():
    """Every call of twenty games, each checked as it is made."""
    record = []
    for seed in range(20):
        monkey = Monkey(seed)
        for _ in range(CALLS_PER_GAME):
            record.append(monkey.play())
            assert_sound(monkey.game)
    return record


def test_the_game_stays_sound_through_every_kind_of_call_both_allowed_and_refused(plays):
    counts = Counter((name, allowed) for name, allowed, _ in plays)

    assert {name for name, _ in counts if not counts[name, True]} == set()
    assert {name for name, _ in counts if not counts[name, False]} == {"status"}
    assert sum("Make a new character" in line for _, _, said in plays for line in said) > 50
    assert min(counts["attack", True], counts["defend", True]) > 50


def test_nothing_that_players_read_names_a_hidden_foe_or_hidden_stakes(plays):
    lines = [line for _, _, said in plays for line in said]

    assert any("Unseen foe" in line for line in lines)
    assert [line for line in lines if SECRET in line.lower()] == []
