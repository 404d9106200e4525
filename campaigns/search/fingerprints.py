"""An index of secrets by their wording, so that looking for a quote costs the same however many there are."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from typing import Any

from django.db import connection
from django.db.models import Model, QuerySet

from campaigns.models import Fact, LogEntry, Npc, Outcome, Person
from campaigns.models.search import Fingerprint
from campaigns.search.wording import Secret, mark
from campaigns.storage.bulk import batched, in_batches

_BATCH = 5_000
_ROOM_FOR_KEEPERS = 16


@dataclass(frozen=True)
class Keeper:
    """A table whose rows hold secrets, in these columns, while they meet these conditions."""

    model: type[Model]
    columns: tuple[str, ...]
    conditions: dict[str, Any]

    def rows(self, **within: Any) -> QuerySet[Any]:
        return self.model._default_manager.filter(**within, **self.conditions)

    def secrets(self, row: Model) -> list[Secret]:
        return [Secret(text) for column in self.columns if (text := getattr(row, column))]

    def id_of(self, pk: int) -> int:
        return pk * _ROOM_FOR_KEEPERS + _KEEPERS.index(self)


# The order is part of each fingerprint, so a new keeper goes last.
_KEEPERS = [
    Keeper(Fact, ("text",), {"kind": Fact.Kind.HIDDEN}),
    Keeper(Person, ("secrets",), {}),
    Keeper(Npc, ("secrets", "motive"), {}),
    Keeper(Outcome, ("hidden",), {"status": Outcome.Status.OPEN}),
]
_BY_MODEL = {keeper.model._meta.label_lower: keeper for keeper in _KEEPERS}


def follow(entry: LogEntry) -> None:
    touched: defaultdict[str, set[int]] = defaultdict(set)
    stale = []
    for change in entry.changes:
        keeper = _BY_MODEL.get(change["model"])
        if keeper and (change["did"] != "update" or change["before"].keys() & {*keeper.columns, *keeper.conditions}):
            touched[change["model"]].add(change["pk"])
            if change["did"] != "create":
                stale.append(keeper.id_of(change["pk"]))
    if stale:
        Fingerprint.objects.filter(secret__in=stale).delete()
    for model, pks in touched.items():
        keeper = _BY_MODEL[model]
        for batch in batched(_fingerprints(entry.campaign_id, keeper, keeper.rows(pk__in=pks).iterator()), _BATCH):
            Fingerprint.objects.bulk_create(batch)


def derive(campaign_id: int) -> Iterator[Fingerprint]:
    for keeper in _KEEPERS:
        for rows in in_batches(keeper.rows, campaign_id):
            yield from _fingerprints(campaign_id, keeper, rows)


def secrets_with(campaign_id: int, stretches: Collection[str]) -> Iterator[tuple[Model, Secret]]:
    """For each stretch that is on file, the secrets of the first row that holds it."""
    found = defaultdict[int, set[int]](set)
    for batch in batched(map(mark, stretches), _BATCH):
        for secret_id in _first_holders(campaign_id, batch):
            pk, keeper = divmod(secret_id, _ROOM_FOR_KEEPERS)
            found[keeper].add(pk)
    for keeper, pks in sorted(found.items()):
        for row in _KEEPERS[keeper].rows(pk__in=pks).order_by("pk"):
            yield from ((row, secret) for secret in _KEEPERS[keeper].secrets(row))


def _first_holders(campaign_id: int, marks: list[int]) -> list[int]:
    """In SQL, because a narrator's every write asks this, and building it with the ORM took a tenth of the write."""
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT MIN(secret) FROM campaigns_fingerprint "
            f"WHERE campaign_id = %s AND mark IN ({', '.join(['%s'] * len(marks))}) GROUP BY mark",
            [campaign_id, *marks],
        )
        return [secret_id for (secret_id,) in cursor.fetchall()]


def _fingerprints(campaign_id: int, keeper: Keeper, rows: Iterable[Model]) -> Iterator[Fingerprint]:
    return (
        Fingerprint(campaign_id=campaign_id, mark=mark(stretch), secret=keeper.id_of(row.pk))
        for row in rows
        for secret in keeper.secrets(row)
        for stretch in secret.wholes.union(telltale for _, telltale in secret.telltales())
    )
