"""Every role calls every tool at random, with a secret planted wherever one can be kept."""

import json
import random
from collections import Counter

import pytest
from django.apps import apps
from jsonschema import Draft202012Validator

from campaigns.commit import call_tool
from campaigns.models import Campaign, Character, Clock, Fact, LogEntry, Npc, Person, StoryHook
from campaigns.refusals import refusal_body
from campaigns.roles import Role
from campaigns.tools import TOOLS
from rules_engine.refusal import Refusal
from tests.campaigns.table import CONCEPT, Seat, Table, game_state
from tests.dice import SeededDice

CALLS = 700
SECRET = "xyzzy"
"""In everything that stays hidden for the whole game. No player ever types it."""
ATTRIBUTES = ["STR", "DEX", "CON", "INT", "WIS", "CHA"]
BANDS = ["close", "close", "nearby", "far_away", "distant"]
IN_A_FIGHT = ["combat_attack"] * 4 + ["combat_defend"] * 3 + ["combat_end_turn", "combat_move", "npc_update"] * 2
AT_PEACE = ["scene_commit"] * 3 + ["npc_create", "combat_start", "character_update", "helpless_roll"] * 2


class Play:
    def __init__(self, seed: int) -> None:
        self.table = Table()
        self.random, self.dice = random.Random(seed), SeededDice(seed)
        self.players = [Seat(self.table.campaign, Role.PLAYER) for _ in range(3)]
        self.seat = self.table.gm
        self.number = 0
        self.fight = None
        self.results: list[tuple[str, dict]] = []
        self.told_to_players: list[dict] = []
        self.tools_that_rolled: set[str] = set()
        self.refusals_that_rolled: list[str] = []

    def step(self) -> None:
        self.number += 1
        self.fight = Campaign.objects.get().fight
        name = self.pick([*TOOLS, *(IN_A_FIGHT if self.fight else AT_PEACE)])
        table = self.table
        self.seat = self.pick([table.gm, table.narrator, table.narrator, table.runtime, self.pick(self.players)])
        if name == "character_create" or (Role.PLAYER in TOOLS[name].roles and self.chance(0.3)):
            self.seat = self.pick(self.players)
        offered = TOOLS[name].schema(self.seat.caller.role)["properties"]
        arguments = {key: value for key, value in self.arguments(name).items() if key in offered}
        rolled = self.dice.rolled
        try:
            answer = call_tool(self.seat.caller, name, arguments, dice=self.dice)
            self.results.append((name, answer))
        except Refusal as refusal:
            answer = refusal_body(refusal)
            if self.dice.rolled > rolled:
                self.refusals_that_rolled.append(refusal.code)
        if self.dice.rolled > rolled:
            self.tools_that_rolled.add(name)
        if self.by_player:
            self.told_to_players.append(answer)
        elif answer["ok"] and self.chance(0.4):
            self.told_to_players.append(table.onlooker.status())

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
        foe = self.pick([*(each for each in foes if SECRET not in each), "xyz"] if self.by_player else foes)
        secret = self.chance(0.3) and tool == "attribute_test" and not self.by_player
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
        harm = self.pick([{"damage": "2d6"}, {"heal": "d4"}, {"ongoing_damage": "d4"}, {}])
        upkeep = {"set_resources": [{"name": "Torches", "die": "d6"}], "stories_delta": 1, "add_conditions": "injured"}
        particular = {
            "character_create": lambda: CONCEPT | {"name": self.pick(["Ysolde", "Bran", "काली", "🐉"]), "weapons": []},
            "character_advance": lambda: self.pick([{"attribute_increases": ["STR"]}] * 3 + [{"gift_id": "paranoid"}]),
            "character_update": lambda: harm | self.sometimes(0.5, **upkeep),
            "usage_roll": lambda: {"resource_id": "torches"},
            "doom_roll": lambda: {"mode": self.pick(["roll", "call_on_doom", "restore"])},
            "npc_create": self.new_npc,
            "npc_update": lambda: harm | self.npc_change(foe),
            "combat_start": self.foes,
            "combat_begin_turn": lambda: {"actor_id": actor or hero},
            "combat_attack": lambda: {"attack_type": self.pick(["melee", "ranged"])},
            "combat_defend": lambda: {"attacker_id": None, "method": self.pick(["dodge", "parry"])},
            "inventory_update": lambda: {"coins_delta": self.pick([-1, 3])} | self.sometimes(0.3, add_equipment="Rope"),
            "rest": lambda: {"rest_type": self.pick(["short", "long"]), "safe_environment": self.chance(0.8)},
            "helpless_roll": lambda: {"character_id": self.pick(slugs(Character.objects.filter(status="helpless")))},
            "scene_commit": lambda: self.story([each for each in npcs if "afar" not in each]),
            "session_close": lambda: self.close(hero),
        }
        return shared | particular.get(tool, dict)()

    def foes(self) -> dict:
        chosen = self.some(slugs(Npc.objects.filter(status="alive").exclude(name__contains="afar")), 3)
        return {"npc_ids": chosen, "initial_ranges": {each: self.pick(BANDS) for each in chosen}}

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
        return who | {"level": self.pick([1, 2]), "motive": f"Serves {SECRET}.", "actions": [f"{SECRET} bite"]}

    def npc_change(self, npc: str) -> dict:
        change = self.sometimes(0.2, status=self.pick(["alive", "dead", "fled", "captured"]), motive=f"{SECRET} calls.")
        if "afar" not in npc:
            change |= self.sometimes(0.2, with_party=self.chance(0.7), join_combat=bool(self.fight))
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
        )


def slugs(rows) -> list[str]:
    return list(rows.order_by("pk").values_list("slug", flat=True))


def take_back(entry: LogEntry) -> None:
    """Undo, knowing nothing of any tool."""
    for change in reversed(entry.changes):
        rows = apps.get_model(change["model"]).objects
        if change["did"] == "create":
            rows.filter(pk=change["pk"]).delete()
        elif change["did"] == "update":
            rows.filter(pk=change["pk"]).update(**change["before"])
        else:
            rows.create(**change["before"])


def check_results_fit_the_openapi_document(play: Play, openapi: dict) -> None:
    for tool, result in play.results:
        response = openapi["paths"][f"/api/campaigns/{{slug}}/tools/{tool}/"]["post"]["responses"]["200"]
        schema = response["content"]["application/json"]["schema"]
        Draft202012Validator(schema | {"components": openapi["components"]}).validate(result)


def check_players_learn_no_secret(play: Play, client) -> None:
    url, events = f"/api/campaigns/{play.table.campaign.slug}/events/", []
    while url:
        page = client.get(url, headers={"Authorization": f"Bearer {play.table.onlooker.token}"}).json()
        url, events = page["next"], events + page["results"]
    for answer in (*play.told_to_players, *events):
        text = json.dumps(answer).lower()
        assert SECRET not in text, answer
        assert '"next_step"' not in text, answer
    heard = json.dumps([play.told_to_players, events])
    branches = Counter(number for number in range(CALLS + 1) for end in ("Won", "Lost") if f"{end} {number}." in heard)
    assert set(branches.values()) == {1}
    assert SECRET in play.table.narrator.knows()


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_random_play_keeps_every_promise_of_the_commit_path(db, client, openapi, seed):
    play = Play(seed)
    states = {0: game_state()}
    for _ in range(CALLS):
        play.step()
        if play.number % 15 == 0:
            states[Campaign.objects.get().last_seq] = game_state()

    entries = list(LogEntry.objects.order_by("seq"))
    assert {tool for tool, _ in play.results} == set(TOOLS), "Teach Play.arguments the new tool, or play longer."
    assert [entry.seq for entry in entries] == list(range(1, len(entries) + 1))
    assert [entry.result for entry in entries] == [result for _, result in play.results if "seq" in result]
    assert play.refusals_that_rolled == []
    assert all("faces" in TOOLS[tool].schema(Role.GM)["properties"] for tool in play.tools_that_rolled)
    check_results_fit_the_openapi_document(play, openapi)
    check_players_learn_no_secret(play, client)

    for entry in reversed(entries):
        take_back(entry)
        if entry.seq - 1 in states:
            assert game_state() == states[entry.seq - 1], f"after taking back {entry}"
