"""A campaign with someone in every role, played through `call_tool`."""

import json
from typing import Any

import pytest
from django.apps import apps

from campaigns.access.callers import Caller, caller_from_token
from campaigns.access.credentials import issue_token
from campaigns.audiences import audience_for
from campaigns.backups import closing
from campaigns.calls.call import Call
from campaigns.calls.commit import call_tool
from campaigns.models import Campaign, Character, LogEntry, Passage, Receipt, RefusedCall, Revocation, SignInLink, Token
from campaigns.models.backups import OwedBackup
from campaigns.models.log import Bookmark
from campaigns.models.search import Fingerprint
from campaigns.roles import Role
from rules_engine.refusal import Refusal
from tests.dice import ScriptedDice
from tests.factories import CampaignFactory

STAKES = {"reason": "The wall is slick.", "stakes_success": "She is over.", "stakes_failure": "The watch wakes."}
CONCEPT = {"origin": "barbarian", "backgrounds": ["scout", "shaman", "storyteller"], "weapons": ["Spear"]}
WARLOCK = {"origin": "decadent", "backgrounds": ["warlock", "snake-blood", "scout"]}
AVERAGE = [3, 4] * 6
"""A 7 gives a score of 10, so `CONCEPT` has WIS 12, CHA 11, 10 in the rest and 10 HP."""
PASS, FAIL = 5, 15


class Seat:
    """One caller. `seat.rest(...)` calls the tool `rest`, and `dice` lists every face that the server will roll."""

    def __init__(self, campaign: Campaign, role: Role, character: Character | None = None) -> None:
        self.token = issue_token(campaign, role, character)
        self.caller: Caller = caller_from_token(f"Bearer {self.token}")

    def call(self, tool: str, /, *, dice=(), key: str | None = None, moment=None, **arguments: Any) -> dict[str, Any]:
        script = ScriptedDice(*dice)
        result = call_tool(self.caller, tool, arguments, idempotency_key=key, moment=moment, dice=script)
        script.assert_all_rolled()
        return result

    def __getattr__(self, tool: str):
        if tool.startswith("_"):
            raise AttributeError(tool)
        return lambda **arguments: self.call(tool, **arguments)

    def refused(self, tool: str, /, **arguments: Any) -> Refusal:
        """The refusal of a call, which must have changed nothing and must say what to do."""
        before = game_state(), LogEntry.objects.count()
        with pytest.raises(Refusal) as raised:
            self.call(tool, **arguments)
        assert (game_state(), LogEntry.objects.count()) == before
        assert raised.value.message
        assert raised.value.next_steps
        return raised.value

    def opens(self) -> Call:
        """What a page of this caller's is drawn from."""
        return Call(self.caller, Campaign.objects.get(pk=self.caller.campaign_id), ScriptedDice())

    def commits(self, **arguments: Any) -> dict[str, Any]:
        return self.scene_commit(**{"public_summary": "The story moves on."} | arguments)

    def status(self) -> dict[str, Any]:
        return self.campaign_status()

    def scene(self) -> dict[str, Any]:
        return self.status()["scene"]

    def sheet(self, character_id: str = "ysolde") -> dict[str, Any]:
        return self.character_sheet(character_id=character_id)["sheet"]

    def npcs_in_scene(self) -> list[str]:
        return [npc["id"] for npc in self.status().get("npcs", [])]

    def events(self) -> list[dict[str, Any]]:
        audience = audience_for(self.caller.role, self.caller.player_id)
        return [event.as_json() for event in audience.events(audience.log(self.caller.campaign_id).order_by("seq"))]

    def knows(self) -> str:
        """All that this caller can read, in lower case."""
        return json.dumps([self.status(), self.events()], ensure_ascii=False).lower()


class Table:
    def __init__(self, **settings: Any) -> None:
        self.campaign: Campaign = CampaignFactory(**settings)
        self.gm, self.narrator, self.runtime, self.onlooker = (
            Seat(self.campaign, role) for role in (Role.GM, Role.NARRATOR, Role.RUNTIME, Role.PLAYER)
        )

    def hero(self, name: str, **concept: Any) -> Seat:
        """A new player, who makes this character."""
        player = Seat(self.campaign, Role.PLAYER)
        player.character_create(name=name, **{"dice": AVERAGE} | CONCEPT | concept)
        return player

    def foe(self, name: str = "Ghoul", **traits: Any) -> str:
        return self.narrator.npc_create(**{"name": name, "level": 1} | traits)["npc_id"]

    def fight(self, *foes: str, initiative: int = PASS, band: str = "close", **terms: Any) -> dict[str, Any]:
        """Ysolde against these foes. A Scout rolls two dice for initiative."""
        ranges = dict.fromkeys(foes, band)
        return self.narrator.combat_start(
            pc_ids=["ysolde"], npc_ids=list(foes), initial_ranges=ranges, dice=[initiative] * 2, **terms
        )

    def kill(self, character_id: str) -> None:
        self.gm.character_update(character_id=character_id, damage="99")
        self.gm.helpless_roll(character_id=character_id, dice=[6])


def game_state() -> dict[str, list[dict[str, Any]]]:
    """Every row of every model, less the log, its counter, the pause, the search index and the credentials."""
    apart = {Bookmark, Fingerprint, LogEntry, OwedBackup, Passage, Receipt, RefusedCall, Revocation, SignInLink, Token}
    models = set(apps.get_app_config("campaigns").get_models()) - apart
    return {
        model.__name__: [row | {"last_seq": None, "paused": None} for row in model.objects.order_by("pk").values()]
        for model in models
    }


def finish_backups():
    """Wait for those that closed sessions have begun."""
    closing._thread.submit(int).result()
