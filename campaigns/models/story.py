import hashlib

from django.db import models

from campaigns.models.campaign import MAX_NAME_LENGTH, CampaignRecord, Named
from campaigns.models.fields import OrderedJSONField
from rules_engine.names import text_key


class Importable(models.Model):
    imported = OrderedJSONField(
        default=dict, editable=False, help_text="What its note said when last imported, to tell edits from play."
    )

    class Meta:
        abstract = True


class Location(Named, Importable):
    """Players know of a place once a scene has been set there."""

    description = models.TextField(blank=True, help_text="What the party learns on arriving.")
    exits = OrderedJSONField(default=list)
    tags = OrderedJSONField(default=list)


class Scene(CampaignRecord):
    """One commit of the story. The latest is the current scene, and says where the party is."""

    location = models.ForeignKey(Location, on_delete=models.CASCADE)
    session_number = models.PositiveIntegerField()
    title = models.CharField(max_length=MAX_NAME_LENGTH)
    summary = models.TextField(blank=True)
    refs = OrderedJSONField(default=list, help_text="Ids of the people that this commit is about.")

    def __str__(self) -> str:
        return self.title


class Phrase(CampaignRecord):
    """Something that a call names by quoting it."""

    text = models.TextField()
    key = models.CharField(max_length=32)
    session_number = models.PositiveIntegerField()
    current = models.BooleanField(default=True)

    class Meta:
        abstract = True
        indexes = [models.Index(fields=["campaign", "key"], name="%(class)s_by_key")]

    def __str__(self) -> str:
        return self.text

    @staticmethod
    def key_for(text: str) -> str:
        return hashlib.blake2b(text_key(text).encode(), digest_size=16).hexdigest()


class Fact(Phrase):
    class Kind(models.TextChoices):
        VISIBLE = "visible"
        PARTY_SECRET = "party_secret"
        HIDDEN = "hidden"

    kind = models.CharField(max_length=20, choices=Kind.choices)
    location = models.ForeignKey(Location, on_delete=models.CASCADE, db_index=False)

    class Meta(Phrase.Meta):
        indexes = [
            *Phrase.Meta.indexes,
            models.Index(fields=["location", "kind"], name="fact_by_location"),
            models.Index(fields=["campaign", "kind"], name="fact_by_kind"),
            # A status counts the secrets of other places from this alone.
            models.Index(fields=["campaign", "kind", "current", "location"], name="fact_counted"),
        ]


class StoryHook(Phrase):
    """A thread that the party may follow."""

    class Meta(Phrase.Meta):
        indexes = [
            *Phrase.Meta.indexes,
            models.Index(fields=["campaign"], condition=models.Q(current=True), name="storyhook_open"),
        ]


class Clock(Named):
    segments = models.PositiveSmallIntegerField()
    filled = models.PositiveSmallIntegerField(default=0)
    hidden = models.BooleanField(default=False)


class Outcome(CampaignRecord):
    """A line of the ledger: what a roll made true, held until the story records it or it is waived."""

    class Status(models.TextChoices):
        OPEN = "open"
        RATIFIED = "ratified"
        WAIVED = "waived"

    seq = models.PositiveBigIntegerField()
    about = models.TextField()
    realized = models.TextField()
    hidden = models.TextField(blank=True)
    secret = models.BooleanField(default=False, help_text="Players did not see the roll.")
    status = models.CharField(max_length=10, choices=Status.choices, default=Status.OPEN)

    class Meta:
        indexes = [models.Index(fields=["campaign", "status"], name="outcome_by_status")]

    def __str__(self) -> str:
        return f"{self.about}: {self.realized}"


class GameSession(CampaignRecord):
    """A sitting that has been closed."""

    number = models.PositiveIntegerField()
    title = models.CharField(max_length=MAX_NAME_LENGTH)
    summary = models.TextField()
    next_intention = models.TextField(blank=True)
    closed_at = models.DateTimeField()
    closing_seq = models.PositiveBigIntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="session_number_unique")]

    def __str__(self) -> str:
        return f"Session {self.number}: {self.title}"
