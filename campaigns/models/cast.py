"""The people of a campaign, who share one set of ids. A creature's columns are named as in its rules state."""

from enum import StrEnum

from django.db import models

from campaigns.models.campaign import Named
from campaigns.models.fields import OrderedJSONField
from campaigns.models.story import Importable, Location
from rules_engine.black_sword.terms import Armour, CharacterStatus, Die, NpcStatus


def _choices(terms: type[StrEnum]) -> list[tuple[str, str]]:
    return [(term.value, term.value) for term in terms]


class Creature(Named):
    level = models.PositiveSmallIntegerField()
    hp = models.PositiveIntegerField("HP")
    hp_max = models.PositiveIntegerField("maximum HP")
    armour = models.CharField(max_length=10, choices=_choices(Armour))
    conditions = OrderedJSONField(default=list)

    class Meta(Named.Meta):
        abstract = True


class Character(Creature):
    origin = models.CharField(max_length=20)
    backgrounds = OrderedJSONField(default=list)
    strength = models.PositiveSmallIntegerField()
    dexterity = models.PositiveSmallIntegerField()
    constitution = models.PositiveSmallIntegerField()
    intelligence = models.PositiveSmallIntegerField()
    wisdom = models.PositiveSmallIntegerField()
    charisma = models.PositiveSmallIntegerField()
    status = models.CharField(max_length=10, choices=_choices(CharacterStatus))
    doom_die = models.CharField(max_length=10, choices=_choices(Die))
    stories = models.PositiveIntegerField(default=0)
    story_titles = OrderedJSONField(default=list)
    gifts = OrderedJSONField(default=list)
    languages = OrderedJSONField(default=list)
    coins = models.PositiveIntegerField(default=0)
    shield = models.BooleanField(default=False)
    weapons = OrderedJSONField(default=list)
    equipment = OrderedJSONField(default=list)
    resources = OrderedJSONField(default=list)
    scars = models.PositiveIntegerField(default=0)
    last_short_rest_day = models.PositiveIntegerField(null=True, blank=True)

    spent = OrderedJSONField(default=dict)
    choices = OrderedJSONField(default=dict)
    doses = OrderedJSONField(default=dict)
    powers = OrderedJSONField(default=list)
    forsworn = OrderedJSONField(default=list)
    picks_used = OrderedJSONField(default=dict)
    marvels = OrderedJSONField(default=list)
    invention_points_used = models.PositiveSmallIntegerField(default=0)
    rests_until_doom = models.PositiveSmallIntegerField(default=0)
    runic_weapon = OrderedJSONField(null=True, blank=True)

    ready_made = models.BooleanField(default=False, help_text="Waits outside the party until a player takes them.")
    discord_user_id = models.CharField("Discord user id", max_length=120, blank=True)


class Resident(Importable):
    location = models.ForeignKey(Location, on_delete=models.CASCADE)
    present = models.BooleanField(default=True, help_text="In the scene whenever the party is at this location.")
    met = models.BooleanField(default=False, help_text="The party has seen them, so they are in the journal.")
    description = models.TextField(blank=True, help_text="What the party learns on meeting them.")
    secrets = models.TextField(blank=True, help_text="Never shown to players.")

    class Meta:
        abstract = True


class Npc(Creature, Resident):
    damage = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=_choices(NpcStatus))
    hidden = models.BooleanField(default=False)
    motive = models.TextField(blank=True)
    actions = OrderedJSONField(default=list)
    bestiary_id = models.CharField(max_length=40, blank=True)
    faerie = models.BooleanField(default=False)
    seen_by = OrderedJSONField(default=list)

    with_party = models.BooleanField(default=False)

    class Meta(Creature.Meta):
        verbose_name = "NPC"
        indexes = [
            *Creature.Meta.indexes,
            # A status counts those who are elsewhere from this alone.
            models.Index(fields=["campaign", "present", "status", "location", "slug"], name="npc_counted"),
        ]


class Person(Named, Resident):
    """Someone whom the party only talks to, and who so has no level."""

    role = models.TextField(blank=True)

    class Meta(Named.Meta):
        verbose_name_plural = "people"
