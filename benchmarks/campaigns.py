"""Campaigns of a given age, grown from a seed."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from typing import Any

from django.db import transaction

from campaigns.access.callers import Caller
from campaigns.access.credentials import issue_token
from campaigns.calls.commit import call_tool
from campaigns.founding import create_campaign, host_account
from campaigns.models import Campaign, LogEntry
from campaigns.roles import Role
from campaigns.search import index

_BATCH = 2_000
_WORDS = "ash bell crow dusk ember fen gallows harrow iron jackal kiln lantern marsh night oath pyre".split()  # noqa: SIM905


@dataclass(frozen=True)
class Table:
    campaign: Campaign
    token: str
    """A narrator's."""


def writes() -> Iterator[dict[str, Any]]:
    """Arguments for character_update that each change a hit point, for ever."""
    return (
        {"character_id": "ysolde", "reason": "Thorns, then salve.", kind: "1"} for kind in cycle(["damage", "heal"])
    )


def grow(title: str, seed: int, *, npcs: int = 0, facts: int = 0, entries: int = 0) -> Table:
    """Four characters, and places that each hold ten NPCs, a person and their share of the facts.

    Every text is drawn from sixteen words, which is the worst case for a search. Undo stops at the end of it all.
    """
    chance, campaign = random.Random(seed), create_campaign(title, host_account())

    def call(tool: str, **arguments: Any) -> None:
        call_tool(Caller(campaign.pk, Role.GM), tool, arguments)

    def phrase(length: int) -> str:
        return " ".join(chance.choices(_WORDS, k=length))

    with transaction.atomic():
        for name in ("Ysolde", "Brannoc", "Imre", "Sable"):
            call("character_create", name=name, origin="barbarian", backgrounds=["hunter", "survivor", "wildling"])
        places = npcs // 10
        for place in range(places):
            known, hidden = ([phrase(12) for _ in range(facts // places * share // 5)] for share in (4, 1))
            move = {"location_id": f"Vale {place}", "public_summary": phrase(40)}
            person = {"name": f"Oswin{place}", "role": phrase(4)}
            call("scene_commit", **move, visible_changes=known, hidden_changes=hidden, persons=[person])
            for _ in range(10):
                call("npc_create", name=phrase(2), level=chance.randint(1, 10), motive=phrase(8))
        call("table_post", text=phrase(20))
        for wound in islice(writes(), 8):
            call("character_update", **wound)
        call("attribute_test", character_id="ysolde", attribute="STR", reason=phrase(8), faces="9")
        _repeat_last_entries(campaign, 10, until=entries)
    return Table(campaign, issue_token(campaign, Role.NARRATOR))


def _repeat_last_entries(campaign: Campaign, count: int, *, until: int) -> None:
    samples = list(LogEntry.objects.filter(campaign=campaign).order_by("-seq").values()[:count])
    head = samples[0]["seq"]
    for start in range(head + 1, until + 1, _BATCH):
        seqs = range(start, min(start + _BATCH, until + 1))
        copies = (LogEntry(**samples[seq % count] | {"id": None, "seq": seq}) for seq in seqs)
        for entry in LogEntry.objects.bulk_create(copies):
            if entry.text:
                index.follow(entry)
    head = max(until, head)
    Campaign.objects.filter(pk=campaign.pk).update(last_seq=head, imported_upto=head)
    campaign.refresh_from_db()
