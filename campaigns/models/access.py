"""Who may come in. None of this is game state."""

from django.db import models
from django.utils import timezone

from campaigns.models.campaign import MAX_NAME_LENGTH, CampaignRecord
from campaigns.models.cast import Character
from campaigns.roles import Role


class Player(CampaignRecord):
    """A seat at the table, held by a browser's session or by a token."""

    name = models.CharField(max_length=MAX_NAME_LENGTH)
    character = models.OneToOneField(Character, null=True, blank=True, on_delete=models.SET_NULL)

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
    revoked_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.role} token {self.pk}"


class SignInLink(Credential):
    """Signs in its player, or with none the campaign's GM. Using it deletes it."""

    def __str__(self) -> str:
        return f"Sign-in link for {self.player or 'the GM'}"
