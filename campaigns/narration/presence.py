"""What pages show of the narrator."""

from dataclasses import dataclass

from campaigns.models import NarratorLease, NarratorTurn


@dataclass(frozen=True, slots=True)
class Presence:
    title: str
    here: bool
    thinking: bool
    last_ended: int | None

    @property
    def stamp(self) -> str:
        """Changes whenever a page should be drawn again."""
        return f"{self.here:d}{self.thinking:d}-{self.last_ended}"


def presence_at(**campaign: object) -> Presence | None:
    """None at a table that has never had the built-in narrator."""
    lease = next(iter(NarratorLease.objects.filter(**campaign)), None)
    if lease is None:
        return None
    ended = NarratorTurn.objects.filter(campaign=lease.campaign_id).exclude(ending="").order_by("-pk")
    return Presence(lease.title, lease.live, lease.live and lease.thinking, ended.values_list("pk", flat=True).first())
