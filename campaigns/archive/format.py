"""What an export holds. A change here is a new `VERSION`, and every earlier version must still open."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Field, Model

from campaigns import models
from campaigns.models.log import Bookmark
from campaigns.models.search import Fingerprint

FORMAT = "doomtable-campaign"
VERSION = 1

MAX_UNPACKED_BYTES = 4 * 2**30
MAX_LINE_BYTES = 16 * 2**20
TOO_MUCH = f"unpacks to more than the limit of {MAX_UNPACKED_BYTES / 2**30:g} GiB"
TOO_LONG = f"is longer than the limit of {MAX_LINE_BYTES / 2**20:g} MiB"

GONE = 0
"""In place of a row's number, where something mentions a seat, character or place that has since been deleted."""

Row = dict[str, Any]


@dataclass(frozen=True)
class Table:
    """One file of an export. Its rows are numbered from 1 in their `id`, and refer to others by those numbers."""

    file: str
    model: type[Model]
    columns: str
    left_out: str = "campaign"
    order: str = "pk"

    @cached_property
    def fields(self) -> "dict[str, Field[Any, Any]]":
        declared = {field.name: field for field in self.model._meta.concrete_fields}
        return {name: declared[name] for name in self.columns.split()}

    @cached_property
    def references(self) -> dict[str, Any]:
        """The model that each referring column points at."""
        return {name: field.related_model for name, field in self.fields.items() if field.is_relation}


_NAMED, _NAMED_LEFT_OUT = "slug name", "campaign name_slug"
_PHRASE, _PHRASE_LEFT_OUT = "text session_number current", "campaign key"
_CREATURE = f"{_NAMED} level hp hp_max armour conditions status"
_RESIDENT = "location present met description secrets imported"

CAMPAIGN = Table(
    "campaign.jsonl",
    models.Campaign,
    "title brief show_foe_numbers slow_advancement session_number minutes fight rulings requests offers paused "
    "last_seq",
    left_out="slug owner invite_code imported_upto arriving_at epoch",
)
LOG = Table(
    "log.jsonl",
    models.LogEntry,
    "seq at session_number tool role caller visibility standing undoes summary prose facts throws effects by_hand "
    "text speaker speaker_slug whisper_to from_seat to_seat to_character answered arguments result changes",
    left_out="campaign idempotency_key",
    order="seq",
)

# A table comes after those that it refers to. The campaign is first, and the log last.
TABLES = (
    CAMPAIGN,
    Table("locations.jsonl", models.Location, f"{_NAMED} description exits tags imported", _NAMED_LEFT_OUT),
    Table("scenes.jsonl", models.Scene, "location session_number title summary refs"),
    Table(
        "characters.jsonl",
        models.Character,
        f"{_CREATURE} origin backgrounds strength dexterity constitution intelligence wisdom charisma doom_die "
        "stories story_titles gifts languages coins shield weapons equipment resources scars last_short_rest_day "
        "spent choices doses powers forsworn picks_used marvels invention_points_used rests_until_doom runic_weapon "
        "ready_made discord_user_id",
        _NAMED_LEFT_OUT,
    ),
    Table("seats.jsonl", models.Player, "name character", "campaign key"),
    Table(
        "npcs.jsonl",
        models.Npc,
        f"{_CREATURE} {_RESIDENT} damage hidden motive actions bestiary_id faerie seen_by with_party",
        _NAMED_LEFT_OUT,
    ),
    Table("people.jsonl", models.Person, f"{_NAMED} {_RESIDENT} role", _NAMED_LEFT_OUT),
    Table("facts.jsonl", models.Fact, f"{_PHRASE} kind location", _PHRASE_LEFT_OUT),
    Table("hooks.jsonl", models.StoryHook, _PHRASE, _PHRASE_LEFT_OUT),
    Table("clocks.jsonl", models.Clock, f"{_NAMED} segments filled hidden", _NAMED_LEFT_OUT),
    Table("ledger.jsonl", models.Outcome, "seq about realized hidden secret status"),
    Table("sessions.jsonl", models.GameSession, "number title summary next_intention closed_at closing_seq"),
    LOG,
)
REFERRED_TO = frozenset(model for table in TABLES for model in table.references.values())

_CREDENTIALS = (models.Token, models.SignInLink, models.Receipt, models.Revocation)
_KEPT_FOR_A_CREDENTIAL = (Bookmark, models.RefusedCall, models.NarratorLease, models.NarratorTurn)
DERIVED = (models.Passage, Fingerprint)
LEFT_OUT = (*_CREDENTIALS, *_KEPT_FOR_A_CREDENTIAL, *DERIVED, models.OwedBackup)
