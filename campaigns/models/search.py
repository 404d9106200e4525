from django.db import models

from campaigns.models.campaign import Campaign, CampaignRecord


class Passage(CampaignRecord):
    """The searchable words of one record. It is derived from game state, and can be built again at any time."""

    id = models.BigIntegerField(primary_key=True, help_text="Made from the record's campaign, kind and primary key.")
    readers = models.TextField(help_text="Those who may find it, or nothing if everyone may.")
    name = models.TextField(blank=True)
    body = models.TextField(blank=True)
    place = models.TextField(blank=True)
    secret = models.TextField(blank=True, help_text="Only a referee's search looks here.")
    weight = models.FloatField(help_text="What a match is worth. Nothing in `secret` bears on it.")

    def __str__(self) -> str:
        return f"Passage {self.pk}"


class Fingerprint(models.Model):
    """A stretch of a secret's wording that would count as quoting it. Like a passage, it can be built again."""

    campaign = models.ForeignKey(Campaign, on_delete=models.CASCADE, db_index=False)
    mark = models.BigIntegerField(help_text="A hash of the stretch's letters.")
    secret = models.BigIntegerField(db_index=True, help_text="Made from the kind and primary key of its row.")

    class Meta:
        indexes = [models.Index(fields=["campaign", "mark", "secret"], name="fingerprint_by_mark")]

    def __str__(self) -> str:
        return f"Fingerprint {self.pk}"
