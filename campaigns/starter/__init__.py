"""An evening's adventure to begin with. Its places and people are notes, read like any others."""

import tomllib
from pathlib import Path
from typing import Any

from campaigns.access.callers import Caller
from campaigns.calls import ids
from campaigns.calls.call import Call
from campaigns.calls.commit import commit_edit
from campaigns.models import Campaign
from campaigns.roles import Role
from campaigns.tools.results import Result
from campaigns.tools.scenes import SceneCommitArguments, scene_commit
from campaigns.world.importing import take_notes
from campaigns.world.report import Report
from campaigns.world.vault import read_vault
from rules_engine.black_sword.creation import Concept, create_character
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.state import Resource
from rules_engine.black_sword.terms import Armour, Attribute, Die
from rules_engine.dice.source import HandRolledDice
from rules_engine.names import slugify

STARTER_TITLE = "The Drowned Bell"
NOTES = Path(__file__).with_name("notes")


def play_in_starter(campaign: Campaign) -> None:
    """Its one entry in the log is the opening scene, which cannot be undone."""
    adventure = tomllib.loads(Path(__file__).with_name("adventure.toml").read_text("utf-8"))
    notes, opening = read_vault(NOTES).notes, SceneCommitArguments(**adventure["opening"])

    def set_up(call: Call) -> Result:
        take_notes(call, notes, Report())
        for character in adventure["character"]:
            _make_ready(call, **character)
        call.stop_undo()
        call.entry.prose = opening.prose()
        return Result(summary=scene_commit(call, opening).summary)

    commit_edit(Caller(campaign.pk, Role.GM, user_id=campaign.owner_id), "scene_commit", set_up)


def _make_ready(
    call: Call, *, dice: dict[str, list[int]], armour: str, gear: list[str], supplies: dict[str, str], **concept: Any
) -> None:
    """They are made by the rules, but in a game of their own, so that their dice stay out of the feed."""
    faces = [face for attribute in Attribute for face in dice[attribute]]
    aside = Game(dice=HandRolledDice(faces, then=call.game.dice))
    character_id = ids.new_cast_id(call.campaign, concept["name"])
    character = create_character(aside, character_id, Concept(armour=Armour(armour), **concept))
    character.equipment += gear
    character.resources += [Resource(slugify(name), name, Die(die), Die(die)) for name, die in supplies.items()]
    call.game.party[character.id] = character
    call.live.add_character(call.changes, character, ready_made=True)
