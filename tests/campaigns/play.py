"""Every role calls every tool at random, with a secret planted wherever one can be kept."""

import random

from campaigns.calls.commit import call_tool
from campaigns.models import Campaign, Character, Clock, Fact, Npc, Person, Player, StoryHook
from campaigns.refusals import refusal_body
from campaigns.roles import Role
from campaigns.tools import TOOLS
from rules_engine.black_sword.abilities.catalogue import ABILITIES
from rules_engine.black_sword.afflictions import may_be_given
from rules_engine.black_sword.tables import BESTIARY, POWERS
from rules_engine.black_sword.terms import Personality, WeaponEffect
from rules_engine.refusal import Refusal
from tests.campaigns.examples import required_arguments
from tests.campaigns.table import Seat, Table
from tests.dice import SeededDice

SECRET = "xyzzy"
"""In everything that stays hidden for the whole game. No player ever types it."""
ATTRIBUTES = ["STR", "DEX", "CON", "INT", "WIS", "CHA"]
CONCEPTS = [
    ("decadent", "warlock", "assassin", "surgeon"),
    ("decadent", "warlock", "forbidden-knowledge", "legionnaire"),
    ("barbarian", "berserker", "shaman", "bodyguard"),
    ("civilised", "inventor", "surgeon", "changeling"),
]
BANDS = ["close", "close", "nearby", "far_away", "distant"]
IN_A_FIGHT = ["combat_attack"] * 4 + ["combat_defend"] * 3 + ["combat_end_turn", "combat_move", "npc_update"] * 2
AT_ANY_TIME = ["use_ability"] * 6 + ["roll_request", "table_post", "undo"] * 3
POWERS_TO_HAND = [
    "demon:ruin",
    "demon:envy",
    "demon:nightmare",
    "spirit:fire_spirit",
    "spell:steal_life",
    "marvel:bomb",
]
AT_PEACE = ["scene_commit"] * 3 + ["npc_create", "combat_start", "character_update", "helpless_roll"] * 2


class Play:
    def __init__(self, seed: int) -> None:
        self.table = Table()
        self.random, self.dice = random.Random(seed), SeededDice(seed)
        self.players = [Seat(self.table.campaign, Role.PLAYER) for _ in range(3)]
        self.seat = self.table.gm
        self.number = 0
        self.look()
        self.results: list[tuple[str, dict]] = []
        self.told_to_players: list[dict] = []
        self.tools_that_rolled: set[str] = set()
        self.refusals_that_rolled: list[str] = []
        self.refused_options: list[str] = []
        self.whispers: dict[str, set[int | None]] = {}

    def step(self, *, staged: bool = True) -> None:
        """One call. A `staged` one may follow others that give a rare tool its occasion."""
        self.number += 1
        self.look()
        due = ["ability_apply_ruling"] * 12 * bool(self.rulings) + ["table_pause"] * 30 * self.paused
        due += ["roll_answer"] * 12 * bool(self.requests) + ["trade_confirm"] * 6 * bool(self.offers)
        untried = self.untried * staged
        name = self.pick([*TOOLS, *untried * 2, *due, *AT_ANY_TIME, *(IN_A_FIGHT if self.fight else AT_PEACE)])
        table = self.table
        if name in untried or (staged and self.chance(0.1)):
            self.set_the_stage(name)
        self.seat = self.pick([table.gm, table.narrator, table.narrator, table.runtime, self.pick(self.players)])
        if name == "character_create" or (Role.PLAYER in TOOLS[name].roles and self.chance(0.3)):
            self.seat = self.pick(self.players)
        offered = TOOLS[name].schema(self.seat.caller.role)["properties"]
        self.call(name, {key: value for key, value in self.arguments(name).items() if key in offered})

    def set_the_stage(self, tool: str) -> None:
        """For the tools whose occasion seldom comes by chance."""
        self.seat, hero = self.table.gm, {"character_id": self.pick(slugs(Character.objects.filter(status="ok")))}
        if tool == "helpless_roll":
            self.call("character_update", hero | {"damage": "99"})
        elif tool == "usage_roll":
            self.call("character_update", hero | {"set_resources": {"name": "Torches", "die": "d6"}})
        elif tool == "combat_move":
            wolf = self.call("npc_create", {"name": "Wolf", "level": 1}).get("npc_id")
            self.call("combat_start", {"pc_ids": hero["character_id"], "npc_ids": wolf, "faces": "2,2"})
        elif tool == "ability_apply_ruling":
            self.call("character_update", hero | {"add_powers": "demon:ruin"})
            self.call("use_ability", hero | {"ability_id": "demon:ruin", "faces": "1"})
        self.look()

    def look(self) -> None:
        live = Campaign.objects.values_list("fight", "rulings", "requests", "offers", "paused")
        self.fight, self.rulings, self.requests, self.offers, self.paused = live.get()

    def call(self, name: str, arguments: dict) -> dict:
        rolled = self.dice.rolled
        try:
            answer = call_tool(self.seat.caller, name, arguments, dice=self.dice)
            self.results.append((name, answer))
            if name == "table_post" and "to" in arguments:
                hearer = Player.objects.filter(character__slug=arguments["to"]).values_list("pk", flat=True).first()
                self.whispers[arguments["text"]] = {self.seat.caller.player_id, hearer}
        except Refusal as refusal:
            answer = refusal_body(refusal, name)
            if name == "roll_answer" and self.requests and refusal.code not in ("not_your_character", "table_paused"):
                self.refused_options.append(refusal.message)
            if self.dice.rolled > rolled:
                self.refusals_that_rolled.append(refusal.code)
        if self.dice.rolled > rolled:
            self.tools_that_rolled.add(name)
        if self.by_player:
            self.told_to_players.append(answer)
        elif answer["ok"] and self.chance(0.4):
            self.told_to_players.append(self.table.onlooker.status())
        return answer

    @property
    def untried(self) -> list[str]:
        return sorted(TOOLS.keys() - {tool for tool, _ in self.results})

    @property
    def by_player(self) -> bool:
        return self.seat.caller.role is Role.PLAYER

    def pick(self, options):
        return self.random.choice(list(options) or ["nobody"])

    def some(self, options, most: int = 2) -> list:
        options = list(options)
        return self.random.sample(options, min(len(options), self.random.randint(1, most)))

    def chance(self, odds: float) -> bool:
        return self.random.random() < odds

    def sometimes(self, odds: float, **arguments) -> dict:
        return {name: value for name, value in arguments.items() if self.chance(odds)}

    def arguments(self, tool: str) -> dict:
        """More than the tool takes: each call keeps those that its caller is offered."""
        heroes = slugs(Character.objects.exclude(status="dead"))
        npcs = slugs(Npc.objects.exclude(status="dead"))
        actor = self.fight["turn"]["actor"] if self.fight else None
        own = slugs(Character.objects.filter(player=self.seat.caller.player_id)) if self.by_player else []
        hero = self.pick(own or ([actor] if actor in heroes and self.chance(0.8) else heroes))
        foes = list(self.fight["ranges"]) if self.fight and self.chance(0.8) else npcs
        guesses = [*(each for each in foes if SECRET not in each), "xyz", f"unseen#{self.random.randint(1, 4)}"]
        foe = self.pick(guesses if self.by_player else foes)
        # To aim a power at an NPC before the party is to name it.
        mark_for_a_power = self.pick([foe, foe, self.pick(heroes), "Clerk"]) if "afar" not in foe else None
        secret = self.chance(0.3) and tool in ("attribute_test", "dice_roll") and not self.by_player
        mark = f" {SECRET}" * secret
        shared = {
            **dict.fromkeys(["character_id", "owner_id", "defender_id", "attacker_id"], hero),
            **dict.fromkeys(["character_ids", "pc_ids"], self.some(heroes, 3)),
            "target_id": foe,
            "attribute": self.pick(ATTRIBUTES),
            "secret": secret,
            "reason": f"Because{mark}.",
            "stakes_success": f"Won {self.number}{mark}.",
            "stakes_failure": f"Lost {self.number}{mark}.",
            "stakes_hidden": f"The {SECRET} stirs.",
            "public_summary": f"Summary {self.number}.",
            **self.sometimes(0.1, advantage=True, disadvantage=True, call_on_doom=True),
        }
        torchbearers = slugs(Character.objects.filter(status="ok").exclude(resources=[]))
        harm = self.pick([{"damage": "2d6"}, {"damage": "4d6"}, {"heal": "d4"}, {"ongoing_damage": "d4"}, {}])
        upkeep = {"set_resources": [{"name": "Torches", "die": "d6"}], "stories_delta": 1, "add_conditions": "injured"}
        particular = {
            "character_create": self.concept,
            "character_advance": lambda: self.pick([{"attribute_increases": ["STR"]}] * 3 + [{"gift_id": "paranoid"}]),
            "character_update": lambda: self.pick(
                [
                    harm,
                    harm | self.sometimes(0.5, **upkeep),
                    self.sometimes(0.8, **upkeep),
                    {"add_powers": self.some(POWERS_TO_HAND, 1)},
                    {"add_powers": self.some(POWERS, 2)},
                    {"join_combat": True} if self.fight else {"remove_powers": self.some(POWERS_TO_HAND, 1)},
                ]
            ),
            "use_ability": lambda: self.ability(hero) | {"target_id": mark_for_a_power},
            "attribute_test": lambda: self.spell(hero, mark_for_a_power) if self.chance(0.2) else {},
            "grant_runic_weapon": lambda: {"name": "Mourn", "personality": self.pick(Personality)},
            "ability_apply_ruling": self.ruling,
            "rules_lookup": lambda: {"query": self.pick([*ABILITIES, *BESTIARY, "xyz"])},
            **dict.fromkeys(["dice_roll", "dice_odds"], lambda: {"expression": "2d6+1", "dc": 8}),
            "l5r4_roll": lambda: {"rolled": 4, "kept": 2, "tn": 15},
            "l5r5_roll": lambda: {"ring": 2, "skill": 1},
            "symbol_roll": lambda: {"ability": 2, "difficulty": 1},
            "usage_roll": lambda: {"resource_id": "torches", "owner_id": self.pick(own or torchbearers)},
            "doom_roll": lambda: {"mode": self.pick(["roll", "call_on_doom", "restore"])},
            "npc_create": self.new_npc,
            "npc_update": lambda: harm | self.npc_change(foe),
            "combat_start": self.foes,
            "combat_begin_turn": lambda: {"actor_id": actor or hero},
            "combat_attack": lambda: self.blow(actor),
            "combat_defend": lambda: (
                {"attacker_id": None, "method": self.pick(["dodge", "parry"])}
                | self.sometimes(0.2, action="Bite", ignores_armour=True)
            ),
            "inventory_update": lambda: (
                {"coins_delta": self.pick([-1, 300])} | self.sometimes(0.3, add_equipment="Rope")
            ),
            "rest": lambda: {"rest_type": self.pick(["short", "long"]), "safe_environment": self.chance(0.8)},
            "helpless_roll": lambda: (
                {"character_id": self.pick(slugs(Character.objects.filter(status="helpless")))}
                | self.sometimes(0.3, carer_id=hero)
            ),
            "scene_commit": lambda: self.story([each for each in npcs if "afar" not in each]),
            "session_close": lambda: self.close(hero),
            "recall": lambda: {"query": self.pick(["fact", "rumour", "lurker", "stalker", "serves"])},
            "table_post": lambda: self.post(heroes),
            "table_read": lambda: self.sometimes(0.3, since=self.random.randint(0, self.number)),
            "table_pause": lambda: {"paused": not self.paused},
            "roll_request": lambda: self.request(hero, actor, mark_for_a_power),
            "roll_answer": self.answer,
            "trade_offer": lambda: {
                "seller": "Clerk",
                "item": self.pick(["Rope", "Axe", "Mail", "Shield"]),
                "price": 9,
            },
            "trade_confirm": lambda: {"offer_id": self.pick(ids(self.offers)), "accept": self.chance(0.8)},
        }
        if tool not in particular:
            return required_arguments(tool, self.seat.caller.role, hero, foe) | shared
        return shared | particular[tool]()

    def post(self, heroes: list[str]) -> dict:
        if self.chance(0.3):
            return {"text": f"Aloud {self.number}."}
        return {"text": f"Psst {self.number}: {SECRET}.", "to": self.pick(["gm", *heroes])}

    def request(self, hero: str, actor: str | None, target: str | None) -> dict:
        if self.fight and actor in self.fight["ranges"]:
            extras = self.sometimes(0.3, ranged=True, more_victims=True)
            return {"attribute": None, "target_id": None, "attacker_id": actor} | extras
        return {"attacker_id": None} | (self.spell(hero, target) if self.chance(0.3) else {})

    def answer(self) -> dict:
        """One of the options that a player is shown, every one of which must work."""
        if not self.requests:
            return {"request_id": "request-1"}
        request = self.pick(self.table.onlooker.status()["requests"])
        option = self.pick(request["options"])
        doom = "chance_with_doom" in option and self.chance(0.2)
        choice = {"request_id": request["id"], "method": option.get("method"), "call_on_doom": doom}
        return choice | self.sometimes(0.1, withdraw=True)

    def concept(self) -> dict:
        origin, *backgrounds = self.pick(CONCEPTS)
        powers = ["demon:ruin", "demon:envy"] * ("warlock" in backgrounds)
        name = self.pick(["Ysolde", "Bran", "काली", "🐉"])
        return {"name": name, "origin": origin, "backgrounds": backgrounds, "powers": powers}

    def abilities_of(self, hero: str) -> list[dict]:
        if not Character.objects.filter(slug=hero).exists():
            return []
        sheet = self.table.onlooker.sheet(hero)
        self.told_to_players.append(sheet)
        return sheet.get("abilities", [])

    def ability(self, hero: str) -> dict:
        usable = [each for each in self.abilities_of(hero) if each["kind"] not in ("passive", "reminder")]
        if not usable or self.chance(0.15):
            return {"ability_id": self.pick(POWERS), "mode": self.pick(["bind", "bargain", "learn", "release"])}
        ability = self.pick(usable)
        mode = self.pick(["use", "use", "use", *ability.get("modes", [])])
        # A GM's own 1 brings on the side effects, and with them the rulings.
        extras = self.sometimes(0.5, choice=self.pick(ability.get("choices", [None])), faces="1")
        return {"ability_id": ability["id"], "mode": mode} | extras

    def spell(self, hero: str, target: str | None) -> dict:
        spell = self.pick(each["id"] for each in self.abilities_of(hero) if each["kind"] == "spell")
        return {"attribute": "INT", "spell_id": spell, "target_id": target}

    def ruling(self) -> dict:
        ruling = self.pick(self.rulings or [{"id": "none", "options": []}])
        return {
            "ruling_id": ruling["id"],
            "choice": self.pick([*ruling["options"], "xyz"]),
            "source": f"{SECRET} said.",
        }

    def blow(self, actor: str | None) -> dict:
        if self.fight and actor in self.fight["allies"] and not self.by_player:
            return {"attacker_id": actor}
        extras = self.sometimes(0.2, weapon_effect=self.pick(WeaponEffect), runic=True, target_unaware=True)
        return {"attack_type": self.pick(["melee", "ranged"])} | extras

    def foes(self) -> dict:
        chosen = self.some(slugs(Npc.objects.filter(status="alive").exclude(name__contains="afar")), 3)
        allies = [chosen.pop()] if len(chosen) > 1 and self.chance(0.5) else []
        return {"npc_ids": chosen, "ally_ids": allies, "initial_ranges": {each: self.pick(BANDS) for each in chosen}}

    def close(self, hero: str) -> dict:
        extras = self.sometimes(0.7, accept_uncommitted=True, open_hooks=[f"Lead {self.number}"])
        return {"session_title": "A night", "character_stories_awarded": {hero: 1}} | extras

    def new_npc(self) -> dict:
        who = self.pick(
            [
                {"name": self.pick(["Ghoul", "Clerk", "Ysolde"]), "count": self.pick([1, 1, 2])},
                {"name": "Lurker", "hidden": True},
                {"name": f"{SECRET} stalker", "hidden": True},
                {"name": f"{SECRET} afar", "location_id": f"{SECRET} lair"},
            ]
        )
        kind = self.pick([{"level": 1}, {"level": 2}, {"bestiary_id": self.pick(BESTIARY)}])
        return who | kind | {"motive": f"Serves {SECRET}.", "actions": [f"{SECRET} bite"]}

    def npc_change(self, npc: str) -> dict:
        change = self.sometimes(0.2, status=self.pick(["alive", "dead", "fled", "captured"]), motive=f"{SECRET} calls.")
        if "afar" not in npc:
            change |= self.sometimes(0.2, with_party=self.chance(0.7), join_combat=bool(self.fight))
            change |= self.sometimes(0.15, ally=bool(self.fight), add_conditions=self.pick(may_be_given("npc")))
        if "stalker" not in npc:
            change |= self.sometimes(0.3, hidden=self.chance(0.5))
        return change | {"npc_id": npc, "reason": f"For {SECRET}."}

    def story(self, npcs: list[str]) -> dict:
        number = self.number
        clocks = slugs(Clock.objects.all())
        return self.sometimes(
            0.35,
            location_id=self.pick(["docks", "crypt", "tower"]),
            in_game_time_delta_minutes=700,
            visible_changes=[f"Fact {number}.", f"Rumour {number % 3}."],
            hidden_changes=[f"{SECRET} {number}.", f"Rumour {(number + 1) % 3}."],
            party_secrets=[f"Plan {number}."],
            retire_facts=self.some(Fact.objects.filter(current=True).values_list("text", flat=True), 1),
            new_clocks=[
                {"name": f"Tide {number}", "segments": 4},
                {"name": f"{SECRET} {number}", "segments": 2, "hidden": True},
            ],
            clock_updates=dict.fromkeys(self.some(clocks[1:]), 1),
            remove_clocks=clocks[:1],
            new_hooks=[f"Lead {number}"],
            resolved_hooks=self.some(StoryHook.objects.filter(current=True).values_list("text", flat=True), 1),
            present_npcs=self.some(npcs, 4),
            persons=[{"name": self.pick(["Clerk", f"Fisher {number}"]), "role": f"Role {number}"}],
            departed_persons=self.some(slugs(Person.objects.all()), 1),
            exits=[f"Door {number}"],
            environment_tags=["urban"],
            refs=self.some(npcs),
            public_summary=None if self.seat is self.table.gm else f"Summary {number}.",
        )


def ids(prompts: list[dict]) -> list[str]:
    return [prompt["id"] for prompt in prompts]


def slugs(rows) -> list[str]:
    return list(rows.order_by("pk").values_list("slug", flat=True))
