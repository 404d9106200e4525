from datetime import datetime
from typing import Any, Self

from django.core.serializers.json import DjangoJSONEncoder
from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone

from campaigns.models.access import Player
from campaigns.models.campaign import Campaign
from campaigns.models.cast import Character
from campaigns.models.fields import OrderedJSONField
from campaigns.roles import MACHINES, Role
from rules_engine.dice.tools import DICE_TOOLS


class ExactEncoder(DjangoJSONEncoder):
    """Keeps the microseconds that Django's drops, so that undo restores a time as it was."""

    def default(self, value: Any) -> Any:
        return value.isoformat() if isinstance(value, datetime) else super().default(value)


class CallRecord(models.Model):
    at = models.DateTimeField(default=timezone.now)
    tool = models.CharField(max_length=100)
    role = models.CharField(max_length=10, choices=Role.choices)
    caller = models.CharField(max_length=40, help_text="The token, player or account that made the call.")

    class Meta:
        abstract = True


class Entries(models.QuerySet["LogEntry"]):
    def in_force(self) -> Self:
        """The changes that have not been undone."""
        return self.filter(_IN_FORCE)

    def by_people(self) -> Self:
        """What players and the GM did, which is what a narrator must hear of."""
        return self.filter(_BY_PEOPLE)

    def to_show(self) -> Self:
        """Puts `shown_result` in place of `result`. A roll's lists every die, and can take a megabyte to do so."""
        return self.defer("changes", "result").annotate(shown_result=_UNLESS_DICE)

    def with_hearer(self) -> Self:
        """Adds the seat that a whisper is for. One to a character whom nobody played is for whoever takes them."""
        return self.annotate(hearer=Coalesce("to_seat", "to_character__player", output_field=models.BigIntegerField()))


# Not `standing__in`: SQLite matches a partial index to a query with parameters only by simple comparisons.
_IN_FORCE = models.Q(standing="stands") | models.Q(standing="final")
# A pause has no role.
_BY_PEOPLE = models.Q(role="player") | models.Q(role="gm") | models.Q(role="")
_UNLESS_DICE = models.Case(
    models.When(tool__in=list(DICE_TOOLS), then=models.Value("{}")), default="result", output_field=OrderedJSONField()
)


def _mention(model: type[models.Model]) -> Any:
    """A reference that outlives its row, so that removing a seat or a character rewrites no entry."""
    return models.ForeignKey(
        model, models.DO_NOTHING, null=True, blank=True, related_name="+", db_constraint=False, db_index=False
    )


class LogEntry(CallRecord):
    """One call that wrote to the campaign. Entries are appended, and only their `standing` ever changes."""

    class Standing(models.TextChoices):
        ASIDE = "aside", "Nothing to undo"
        STANDS = "stands"
        UNDONE = "undone"
        FINAL = "final", "Final: undo stops here"

    class Visibility(models.TextChoices):
        OPEN = "open"
        VEILED = "veiled", "Veiled: players learn only that something changed"
        WHISPER = "whisper"
        HIDDEN = "hidden"

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, db_index=False)
    seq = models.PositiveBigIntegerField()
    session_number = models.PositiveIntegerField()
    visibility = models.CharField(max_length=10, choices=Visibility.choices)

    summary = models.TextField()
    prose = OrderedJSONField(default=list, help_text="The caller's own words to the table.")
    facts = OrderedJSONField(default=list)
    throws = OrderedJSONField(default=list)
    effects = OrderedJSONField(default=list, help_text="Those that no one throw shows.")
    by_hand = models.BooleanField(default=False)
    standing = models.CharField(max_length=10, choices=Standing.choices)
    undoes = models.PositiveBigIntegerField(null=True, blank=True, help_text="The entry that this one takes back.")

    text = models.TextField(blank=True, help_text="What was said, in Markdown.")
    speaker = models.TextField(blank=True)
    speaker_slug = models.TextField(blank=True, help_text="The character's id, if one spoke.")
    whisper_to = models.TextField(blank=True)
    from_seat = _mention(Player)
    to_seat = _mention(Player)
    to_character = _mention(Character)
    answered = OrderedJSONField(null=True, blank=True, help_text="All that is answered, if this entry added to that.")

    arguments = OrderedJSONField()
    result = OrderedJSONField()
    changes = OrderedJSONField(encoder=ExactEncoder, help_text="The earlier value of all that the call changed.")
    idempotency_key = models.CharField(max_length=255, null=True, blank=True)  # noqa: DJ001 - nulls never collide

    objects = Entries.as_manager()
    hearer: int | None
    shown_result: dict[str, Any]

    class Meta:
        verbose_name_plural = "log entries"
        constraints = [
            models.UniqueConstraint(fields=["campaign", "seq"], name="logentry_seq_unique"),
            models.UniqueConstraint(fields=["campaign", "caller", "idempotency_key"], name="logentry_key_unique"),
        ]
        indexes = [
            models.Index(fields=["campaign", "seq"], condition=_IN_FORCE, name="logentry_in_force"),
            models.Index(fields=["campaign", "seq"], condition=_BY_PEOPLE, name="logentry_by_people"),
            models.Index(
                fields=["campaign", "seq"], condition=models.Q(answered__isnull=False), name="logentry_answering"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.seq}. {self.summary}"

    @property
    def by_a_person(self) -> bool:
        return self.role not in MACHINES

    @property
    def confidants(self) -> set[int]:
        """The seats that may read a whisper, in an entry loaded `with_hearer`."""
        return {seat for seat in (self.from_seat_id, self.hearer) if seat}


class Bookmark(models.Model):
    """What `table_read` has handed to one caller. It is no game state."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, db_index=False)
    caller = models.CharField(max_length=40)
    handed = OrderedJSONField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "caller"], name="bookmark_caller_unique")]

    def __str__(self) -> str:
        return f"Bookmark of {self.caller}"


class RefusedCall(CallRecord):
    """One of the narrator's latest refusals, kept outside the log so that the GM can see where it stumbles."""

    KEPT = 20

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE)
    error = models.CharField(max_length=40)
    message = models.TextField()

    def __str__(self) -> str:
        return f"{self.tool}: {self.error}"
