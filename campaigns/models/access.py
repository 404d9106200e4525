"""Who may come in. None of this is game state."""

import secrets

from django.db import models
from django.utils import timezone

from campaigns.models.campaign import MAX_NAME_LENGTH, CampaignRecord
from campaigns.models.cast import Character
from campaigns.roles import Role

MAX_LABEL_LENGTH = 60


def new_seat_key() -> str:
    return secrets.token_hex(8)


class Player(CampaignRecord):
    """A seat at the table, held by a browser's session or by a token."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    character = models.OneToOneField(Character, null=True, blank=True, on_delete=models.SET_NULL)
    key = models.CharField(
        max_length=16, default=new_seat_key, editable=False, help_text="Unlike its id, never reused after a restore."
    )

    def __str__(self) -> str:
        return self.name


class Credential(CampaignRecord):
    digest = models.CharField(max_length=64, unique=True)
    player = models.ForeignKey(Player, null=True, blank=True, on_delete=models.CASCADE)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        abstract = True


class Token(Credential):
    role = models.CharField(max_length=10, choices=Role.choices)
    label = models.CharField(max_length=MAX_LABEL_LENGTH, blank=True, default="", help_text="Who or what holds it.")
    revoked_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return self.label or f"{self.get_role_display()} token {self.pk}"


class SignInLink(Credential):
    """Signs in its player, or with none the campaign's GM. Using it deletes it."""

    def __str__(self) -> str:
        return f"Sign-in link for {self.player or 'the GM'}"


class Revocation(models.Model):
    """A way in that has been closed. It outlives its campaign, and a restore, which would otherwise open it again."""

    class Kind(models.TextChoices):
        TOKEN = "token"
        LINK = "link"
        SEAT = "seat"
        SESSION = "session"
        INVITE = "invite"
        PASSWORD = "password"

    kind = models.CharField(max_length=10, choices=Kind.choices)
    digest = models.CharField(max_length=64, unique=True)
    successor = models.CharField(max_length=128, blank=True, help_text="The invite or password hash now in its place.")

    def __str__(self) -> str:
        return f"Revoked {self.kind} {self.pk}"


class Receipt(CampaignRecord):
    """Marks a form as dealt with when it leaves no log entry, so that sending it again does nothing."""

    digest = models.CharField(max_length=64, unique=True)

    def __str__(self) -> str:
        return f"Receipt {self.pk}"
