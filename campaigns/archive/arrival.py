"""A campaign that is being imported. Nobody can see it until it is published.

SQLite has one writer at a time, so its rows go in, or come out again, by short transactions with gaps between them.
"""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from django.contrib.auth.models import User
from django.db import DatabaseError
from django.utils import timezone

from campaigns.archive.format import DERIVED, TABLES, Row
from campaigns.calls import ids
from campaigns.models import Campaign
from campaigns.storage.database import writing
from campaigns.storage.vendor import ON_SQLITE
from rules_engine.refusal import Refusal

ABANDONED_AFTER = timedelta(minutes=10)

_BATCH = 200


class Arrival:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self._turns = campaign, _Turns()

    @contextmanager
    def writing(self) -> Iterator[None]:
        """Other tables wait for this, so have the rows ready beforehand."""
        with self._turns.take():
            self._update(arriving_at=timezone.now())
            yield

    def publish(self, slug: str) -> Campaign:
        with writing():
            self._update(slug=ids.free_slug(slug, Campaign.objects.all(), fallback="campaign"), arriving_at=None)
            return Campaign.objects.get(pk=self.campaign.pk)

    def _update(self, **columns: Any) -> None:
        if not Campaign.with_arriving.filter(pk=self.campaign.pk, slug=self.campaign.slug).update(**columns):
            raise Refusal("import_abandoned", "Nothing was imported: it stood still so long that it was cleared away.")


@contextmanager
def arriving(columns: Row, owner: Callable[[], User]) -> Iterator[Arrival]:
    """A failure leaves nothing. What killed imports left behind is cleared away first."""
    abandoned = Campaign.with_arriving.filter(arriving_at__lt=timezone.now() - ABANDONED_AFTER)
    for campaign_id in list(abandoned.values_list("pk", flat=True)):
        _discard(campaign_id)
    with writing():
        campaign = Campaign.with_arriving.create(
            **columns,
            slug=f"arriving/{secrets.token_hex()}",
            owner=owner(),
            imported_upto=columns["last_seq"],
            arriving_at=timezone.now(),
        )
    try:
        yield Arrival(campaign)
    except BaseException:
        # If the database is what failed, a later import clears up.
        with suppress(DatabaseError):
            _discard(campaign.pk)
        raise


class _Turns:
    """Transactions in a row that leave SQLite free half the time, since a writer who waits only tries now and then."""

    def __init__(self) -> None:
        self._rest_until = 0.0

    @contextmanager
    def take(self) -> Iterator[None]:
        if ON_SQLITE:
            time.sleep(max(0, self._rest_until - time.monotonic()))
        with writing():
            began = time.monotonic()
            yield
            held = time.monotonic() - began
        self._rest_until = time.monotonic() + held


def _discard(campaign_id: int) -> None:
    turns, unpublished = _Turns(), Campaign.with_arriving.filter(pk=campaign_id).exclude(arriving_at=None)
    with writing():
        # Under a new slug, an import that had only stalled cannot go on to publish what is left.
        if not unpublished.update(slug=f"discarded/{campaign_id}"):
            return
    for model in (*DERIVED, *(table.model for table in reversed(TABLES[1:]))):
        rows = model._base_manager.filter(campaign=campaign_id)
        while pks := list(rows.values_list("pk", flat=True)[:_BATCH]):
            with turns.take():
                model._base_manager.filter(pk__in=pks).delete()
    with writing():
        unpublished.delete()
