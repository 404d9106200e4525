"""Whether an imported game can be played. Anyone can recompute a digest, so the real code is made to load it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import DatabaseError

from campaigns import models
from campaigns.access.callers import Caller
from campaigns.archive.container import BadExport
from campaigns.archive.rows import cause_of
from campaigns.audiences import audience_for
from campaigns.calls.call import Call
from campaigns.roles import Role
from campaigns.seats.claiming import pitch
from campaigns.tools import prompting
from campaigns.tools.guidance import next_step
from rules_engine.black_sword import state
from rules_engine.dice.source import SecureDice


def require_sound(campaign: models.Campaign) -> None:
    with _loading("the game"):
        _check_cast(campaign)
        call = Call(Caller(campaign.pk, Role.GM), campaign, SecureDice())
        _check_fight(call)
        for role in (Role.GM, Role.PLAYER):
            audience_for(role).status(call.live)
        next_step(call.live)
        prompting.review(call, passed=False)
        for ruling in call.game.rulings:
            call.character(ruling.character_id)
    for character in models.Character.objects.filter(campaign=campaign).iterator():
        with _loading(f"the character {character.slug!a}"):
            call.audience.sheet(call.live, call.live.character(character))
            pitch(character)
    for npc in models.Npc.objects.filter(campaign=campaign).iterator():
        with _loading(f"the NPC {npc.slug!a}"):
            _check_npc(call, call.live.npc(npc))


@contextmanager
def _loading(what: str) -> Iterator[None]:
    try:
        yield
    except DatabaseError:
        raise
    except Exception as error:  # The rules trust their state, so a bad one can raise anything.
        raise BadExport("invalid_export", f"{what} in it would not load ({cause_of(error)})") from error


def _check_cast(campaign: models.Campaign) -> None:
    characters, npcs = (
        each.objects.filter(campaign=campaign).values("slug") for each in (models.Character, models.Npc)
    )
    if shared := characters.filter(slug__in=npcs).first():
        raise ValueError(f"a character and an NPC share the id {shared['slug']}")


def _check_fight(call: Call) -> None:
    if fight := call.game.fight:
        if fight.turn.actor not in fight.order or not set(fight.npc_ids) <= set(fight.order):
            raise ValueError("the fight's order leaves out someone who is in it")
        if strangers := set(fight.order) - call.game.party.keys() - call.game.npcs.keys():
            raise ValueError(f"the fight names {min(strangers)}, who is not in this export")


def _check_npc(call: Call, npc: state.Npc) -> None:
    call.audience.npc(call.live, npc)
    _ = npc.traits  # Raises for a monster that the bestiary lacks.
    del call.game.npcs[npc.id], call.live.npc_rows[npc.id]
