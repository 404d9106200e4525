import json
import secrets
from typing import Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import models

from campaigns.models.fields import OrderedJSONField
from rules_engine.names import name_key

MAX_NAME_LENGTH = 120
MAX_TYPED_NAME_LENGTH = MAX_NAME_LENGTH - 10
"""Leaves room for the number of a copy."""
MAX_BRIEF_BYTES = 1_600


def new_invite_code() -> str:
    return secrets.token_urlsafe(16)


def new_epoch() -> str:
    return secrets.token_hex(4)


def validate_brief(brief: str) -> None:
    """A narrator's digest carries the brief whole, so it is measured as it will be sent."""
    size = len(json.dumps(brief, ensure_ascii=False).encode())
    if size > MAX_BRIEF_BYTES:
        fitting = len(brief) * MAX_BRIEF_BYTES // size
        raise ValidationError(f"Shorten the brief from {len(brief):,} characters to about {fitting:,}")


class Arrived(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(arriving_at=None)


class Campaign(models.Model):
    slug = models.CharField(max_length=MAX_NAME_LENGTH, unique=True)
    title = models.CharField(max_length=MAX_NAME_LENGTH)
    owner = models.ForeignKey(settings.AUTH_USER_MODEL, on_delete=models.PROTECT, related_name="campaigns")
    invite_code = models.CharField(max_length=32, unique=True, default=new_invite_code)

    brief = models.TextField(
        blank=True,
        validators=[validate_brief],
        help_text="The premise, tone, limits and how to run it, in about 250 words. Only the GM and narrator read it.",
    )
    show_foe_numbers = models.BooleanField(default=False, help_text="Players see a foe's HP as well as a word for it.")
    slow_advancement = models.BooleanField(
        default=False, help_text="Levels take 1, 3, 6, 10... Stories in all, instead of 1, 2, 3, 4..."
    )

    session_number = models.PositiveIntegerField(default=1)
    minutes = models.PositiveBigIntegerField(default=0)
    fight = OrderedJSONField(null=True, blank=True)
    rulings = OrderedJSONField(default=list, blank=True)
    requests = OrderedJSONField(default=list, blank=True, help_text="Rolls that wait for a player.")
    offers = OrderedJSONField(default=list, blank=True, help_text="Purchases that wait for a player.")
    paused = models.BooleanField(default=False)
    last_seq = models.PositiveBigIntegerField(default=0)
    epoch = models.CharField(
        max_length=8, default=new_epoch, editable=False, help_text="A restore changes it, since each seq is used anew."
    )

    imported_upto = models.PositiveBigIntegerField(
        default=0, editable=False, help_text="The last entry that came from an export. Undo stops there."
    )
    arriving_at = models.DateTimeField(
        null=True, editable=False, help_text="When an unfinished import last wrote to it. It is hidden meanwhile."
    )

    objects = Arrived()
    with_arriving = models.Manager()  # noqa: DJ012 - a manager, not a field

    def __str__(self) -> str:
        return self.title


class CampaignRecord(models.Model):
    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE)

    class Meta:
        abstract = True


class Named(CampaignRecord):
    """Something that a call can name, by its id or by its name."""

    slug = models.CharField(max_length=MAX_NAME_LENGTH)
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    name_slug = models.CharField(max_length=MAX_NAME_LENGTH)

    class Meta:
        abstract = True
        constraints = [models.UniqueConstraint(fields=["campaign", "slug"], name="%(class)s_slug_unique")]
        indexes = [models.Index(fields=["campaign", "name_slug"], name="%(class)s_by_name")]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.name_slug = name_key(self.name)
        if "name" in (options.get("update_fields") or ()):
            options["update_fields"] = [*options["update_fields"], "name_slug"]
        super().save(**options)
