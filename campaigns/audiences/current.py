"""The queries behind a status. Every open page repeats them after every change, so their SQL is kept."""

from django.db.models import Q, QuerySet, Subquery

from campaigns.audiences.listing import newest_rows, newest_texts, newest_values
from campaigns.models import Campaign, Clock, Fact, GameSession, Location, LogEntry, Npc, Outcome, Person, StoryHook
from campaigns.roles import Role
from campaigns.storage.compiled import compiled
from campaigns.storage.compiled_values import CompiledValues
from rules_engine.black_sword.terms import NpcStatus

IN_THE_SCENE = [NpcStatus.ALIVE, NpcStatus.CAPTURED]
_RECENT_ENTRIES = 300


@newest_rows
def npcs_standing_by(place_id: int, fighting: tuple[str, ...], shown: Q) -> QuerySet[Npc]:
    return Npc.objects.filter(_on_stage(place_id), shown).exclude(slug__in=fighting)


@newest_values("slug", "location__slug")
def npcs_elsewhere(campaign_id: int, place_id: int, fighting: tuple[str, ...]) -> QuerySet[Npc]:
    living = Npc.objects.filter(campaign=campaign_id).exclude(status=NpcStatus.DEAD)
    return living.exclude(slug__in=fighting).exclude(_on_stage(place_id))


def _on_stage(place_id: int) -> Q:
    return Q(location=place_id, present=True, status__in=IN_THE_SCENE)


@newest_rows
def persons(place_id: int) -> QuerySet[Person]:
    return Person.objects.filter(location=place_id, present=True)


@newest_rows
def clocks(campaign_id: int, shown: Q) -> QuerySet[Clock]:
    return Clock.objects.filter(shown, campaign=campaign_id)


@newest_rows
def open_outcomes(campaign_id: int) -> QuerySet[Outcome]:
    return Outcome.objects.filter(campaign=campaign_id, status=Outcome.Status.OPEN)


@newest_values("slug")
def places(campaign_id: int) -> QuerySet[Location]:
    return Location.objects.filter(campaign=campaign_id)


@newest_texts
def facts_here(place_id: int, kind: Fact.Kind) -> QuerySet[Fact]:
    return Fact.objects.filter(location=place_id, kind=kind, current=True)


@newest_texts
def hidden_facts_elsewhere(campaign_id: int, place_id: int) -> QuerySet[Fact]:
    return Fact.objects.filter(campaign=campaign_id, kind=Fact.Kind.HIDDEN, current=True).exclude(location=place_id)


@newest_texts
def party_secrets(campaign_id: int) -> QuerySet[Fact]:
    return Fact.objects.filter(campaign=campaign_id, kind=Fact.Kind.PARTY_SECRET, current=True)


@newest_texts
def open_hooks(campaign_id: int) -> QuerySet[StoryHook]:
    return StoryHook.objects.filter(campaign=campaign_id, current=True)


@compiled
def session(campaign_id: int, number: int) -> QuerySet[GameSession]:
    return GameSession.objects.filter(campaign=campaign_id, number=number)


@CompiledValues
def last_narration(campaign_id: int) -> QuerySet[LogEntry, tuple[str]]:
    head = Subquery(Campaign.objects.filter(pk=campaign_id).values("last_seq"))
    recent = LogEntry.objects.filter(campaign=campaign_id, seq__gt=head - _RECENT_ENTRIES)
    told = recent.filter(visibility=LogEntry.Visibility.OPEN).exclude(role=Role.PLAYER).exclude(text="")
    return told.order_by("-seq").values_list("text")[:1]
