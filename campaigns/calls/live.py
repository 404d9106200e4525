"""The live part of a campaign, loaded from its rows into the rules' state and saved back."""

import dataclasses
from functools import cached_property
from typing import Any, Generic, TypeVar

from django.db.models import F, Q, QuerySet
from pydantic import TypeAdapter

from campaigns import models
from campaigns.calls.changes import Changes
from campaigns.calls.prompts import Offer, Request
from campaigns.storage.compiled import compiled
from campaigns.storage.ordering import oldest_first
from rules_engine.black_sword import state
from rules_engine.black_sword.conditions import expire
from rules_engine.black_sword.game import Game
from rules_engine.black_sword.terms import CharacterStatus
from rules_engine.dice.source import Dice

S = TypeVar("S", state.Character, state.Npc)


class _Codec(Generic[S]):
    """Maps a creature to the columns of the same names; its `id` is the row's `slug`."""

    def __init__(self, state_type: type[S]) -> None:
        self._adapter: TypeAdapter[S] = TypeAdapter(state_type)
        self._columns = [field.name for field in dataclasses.fields(state_type) if field.name != "id"]

    def load(self, row: models.Named) -> S:
        return self._adapter.validate_python({"id": row.slug} | {name: getattr(row, name) for name in self._columns})

    def dump(self, creature: S) -> dict[str, Any]:
        columns: dict[str, Any] = self._adapter.dump_python(creature, mode="json")
        columns["slug"] = columns.pop("id")
        return columns


_CHARACTER = _Codec(state.Character)
_NPC = _Codec(state.Npc)
_FIGHT: TypeAdapter[state.Fight | None] = TypeAdapter(state.Fight | None)
_RULINGS = TypeAdapter(list[state.Ruling])
_REQUESTS = TypeAdapter(list[Request])
_OFFERS = TypeAdapter(list[Offer])


@compiled
def _party(campaign_id: int, fighting: tuple[str, ...]) -> QuerySet[models.Character]:
    wanted = ~Q(status=CharacterStatus.DEAD) | Q(slug__in=fighting)
    return models.Character.objects.filter(wanted, campaign_id=campaign_id).annotate(seat_id=F("player")).order_by("pk")


@compiled
def _any_seat(campaign_id: int) -> QuerySet[models.Player]:
    return models.Player.objects.filter(campaign_id=campaign_id)[:1]


class Live:
    """The living party and the fight, plus whoever a call names. Its cost does not grow with the campaign."""

    def __init__(self, campaign: models.Campaign, dice: Dice) -> None:
        self.campaign = campaign
        self.character_rows: dict[str, models.Character] = {}
        self.npc_rows: dict[str, models.Npc] = {}
        self.requests = _REQUESTS.validate_python(campaign.requests)
        self.offers = _OFFERS.validate_python(campaign.offers)
        fight = _FIGHT.validate_python(campaign.fight)
        self.game = Game(
            dice=dice,
            fight=fight,
            minutes=campaign.minutes,
            slow_advancement=campaign.slow_advancement,
            rulings=_RULINGS.validate_python(campaign.rulings),
            call_number=campaign.last_seq + 1,
        )

        if fight:
            for npc in oldest_first(models.Npc.objects.filter(campaign_id=campaign.pk, slug__in=fight.npc_ids)):
                self.npc(npc)
        self._seat_ids: dict[str, int | None] = {}
        for character in _party(campaign.pk, tuple(sorted(fight.order)) if fight else ()):
            self.character(character)
            self._seat_ids[character.slug] = vars(character).pop("seat_id")

    @cached_property
    def scene(self) -> models.Scene:
        return models.Scene.objects.filter(campaign_id=self.campaign.pk).select_related("location").latest("pk")

    @property
    def place(self) -> models.Location:
        return self.scene.location

    def character(self, row: models.Character) -> state.Character:
        if row.slug not in self.character_rows:
            self.character_rows[row.slug] = row
            self.game.party[row.slug] = _CHARACTER.load(row)
        return self.game.party[row.slug]

    def npc(self, row: models.Npc) -> state.Npc:
        if row.slug not in self.npc_rows:
            self.npc_rows[row.slug] = row
            self.game.npcs[row.slug] = _NPC.load(row)
            expire(self.game, self.game.npcs[row.slug])
        return self.game.npcs[row.slug]

    def seat_of(self, character: state.Character) -> models.Player | None:
        row = self.character_rows[character.id]
        if character.id not in self._seat_ids:
            return getattr(row, "player", None)
        seat_id = self._seat_ids[character.id]
        # Its other columns are seldom wanted, and load if they are.
        return None if seat_id is None else models.Player.from_db(row._state.db, ["id"], [seat_id])

    @cached_property
    def has_players(self) -> bool:
        """Whether anyone has a seat, with or without a character."""
        seated = any(map(self.seat_of, self.game.party.values()))
        return seated or bool(_any_seat(self.campaign.pk))

    def unclaimed(self, character: state.Character) -> bool:
        """Whether a ready-made character is still waiting for a player."""
        return self.character_rows[character.id].ready_made and self.seat_of(character) is None

    def fighting(self, npc: state.Npc) -> bool:
        """Whether the NPC has a place in the fight's order, standing or not."""
        return self.game.fight is not None and npc.id in self.game.fight.order

    def in_scene(self, npc: state.Npc) -> bool:
        row = self.npc_rows[npc.id]
        return row.present and row.location_id == self.scene.location_id

    def add_character(self, changes: Changes, character: state.Character, **columns: Any) -> models.Character:
        row = models.Character(campaign=self.campaign, **_CHARACTER.dump(character), **columns)
        self.character_rows[character.id] = changes.create(row)
        return row

    def add_npc(self, changes: Changes, npc: state.Npc, **columns: Any) -> None:
        self.npc_rows[npc.id] = changes.create(models.Npc(campaign=self.campaign, **_NPC.dump(npc), **columns))

    def save(self, changes: Changes) -> bool:
        """Write what the rules changed, and say whether that touched a sheet, the fight, the time or an offer."""
        game = self.game
        for npc_id, npc_row in self.npc_rows.items():
            changes.update(npc_row, **_NPC.dump(game.npcs[npc_id]))
        written = len(changes.records)
        for character_id, character_row in self.character_rows.items():
            changes.update(character_row, **_CHARACTER.dump(game.party[character_id]))
        changes.update(
            self.campaign,
            fight=_FIGHT.dump_python(game.fight, mode="json"),
            minutes=game.minutes,
            rulings=_RULINGS.dump_python(game.rulings, mode="json"),
            offers=_OFFERS.dump_python(self.offers, mode="json"),
        )
        noticeable = len(changes.records) > written
        # A request may be one player's secret, so `prompting.review` says when the table notices a change in them.
        changes.update(self.campaign, requests=_REQUESTS.dump_python(self.requests, mode="json"))
        return noticeable
